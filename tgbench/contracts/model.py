"""A model, and the ways to ask for one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal, Protocol

from tgbench.errors import InputError

Role = Literal["classifier", "regressor"]


class Estimator(Protocol):
    """The least that tgbench needs. What X and y hold depends on the kind of task."""

    def fit(self, X: Any, y: Any, /) -> object: ...

    def predict(self, X: Any, /) -> Any: ...


# An estimator, its class, or the import string of either.
EstimatorSource = Estimator | type | str


@dataclass(frozen=True)
class Model:
    """One row of the boards: a name for a classifier, a regressor or both.

    Parameters
    ----------
    name : str
        What `-m` calls it.
    classifier, regressor : estimator, class or "package.module:Name"
        For classification tasks, and for trajectory tasks. An import string keeps
        `tgbench list` quick.
    online : bool
        Declares that `predict_steps` never depends on later frames.
    description : str
        One line, for `tgbench list`.
    requires : mapping
        From each optional module that the model imports to what one must install for it.
    note : str
        Shown beside the model's scores.
    self_contained : bool
        Declares that its result depends on its code and parameters alone: on no file, checkpoint
        or environment variable. Only then are its stored jobs reused without being asked.

    Examples
    --------
    >>> import tgbench
    >>> model = tgbench.Model("nearest", "tgbench_models:DTWClassifier", self_contained=True)
    >>> model.estimators
    {'classifier': 'tgbench_models:DTWClassifier'}
    """

    name: str
    classifier: EstimatorSource | None = None
    regressor: EstimatorSource | None = None
    online: bool = False
    description: str = ""
    requires: Mapping[str, str] = field(default_factory=dict)
    note: str = ""
    self_contained: bool = False

    def __post_init__(self) -> None:
        if not self.estimators:
            raise InputError(f"The model {self.name!r} needs a classifier or a regressor.")

    @property
    def estimators(self) -> dict[Role, EstimatorSource]:
        """Those that it has, by role."""
        found: dict[Role, EstimatorSource] = {}
        if self.classifier is not None:
            found["classifier"] = self.classifier
        if self.regressor is not None:
            found["regressor"] = self.regressor
        return found

    def to_install(self) -> list[str]:
        """What `requires` names for the modules that are missing."""
        return [package for module, package in self.requires.items() if not find_spec(module)]


# What `-m` accepts, an estimator or its class, or a Model.
ModelSource = EstimatorSource | Model


@dataclass(frozen=True)
class ModelSpec:
    """A model as someone asked for it.

    A relative file in `source` is taken from `folder`, and `origin` opens any message about it.
    A `control` is fitted like any model, but never ranked. A `trained` model is taken as it is;
    None leaves that to what the model turns out to be.
    """

    source: ModelSource
    params: Mapping[str, object] = field(default_factory=dict)
    label: str | None = None
    folder: Path = Path()
    origin: str = ""
    control: bool = False
    trained: bool | None = False
