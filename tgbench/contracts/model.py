"""A model: a name for a classifier, a regressor or both."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from tgbench.errors import InputError


@dataclass(frozen=True)
class Model:
    """Each estimator is a class, an instance or a lazy import string, "package.module:Class".

    `online` declares that `predict_steps` never depends on later frames. `requires` maps each
    optional module that the model imports to what one must install for it. `note` is shown
    beside the model's scores.
    """

    name: str
    classifier: Any = None
    regressor: Any = None
    online: bool = False
    description: str = ""
    requires: Mapping[str, str] = field(default_factory=dict)
    note: str = ""
    self_contained: bool = False

    def __post_init__(self) -> None:
        if self.classifier is None and self.regressor is None:
            raise InputError(f"The model {self.name!r} needs a classifier or a regressor.")

    def to_install(self) -> list[str]:
        from importlib.util import find_spec

        return [package for module, package in self.requires.items() if not find_spec(module)]
