"""The kinds of task. Each module here that defines `KIND` is one, named after the module."""

import importlib
import pkgutil
from functools import cache

from tgbench.contracts.headers import ModelHeader
from tgbench.errors import unknown
from tgbench.kinds.base import Kind


@cache
def all_kinds() -> dict[str, Kind]:
    found = {}
    for entry in pkgutil.iter_modules(__path__):
        module = importlib.import_module(f"{__name__}.{entry.name}")
        if hasattr(module, "KIND"):
            found[entry.name] = module.KIND
    return found


def kind_named(name: str) -> Kind:
    if name not in all_kinds():
        raise unknown("kind of task", name, all_kinds())
    return all_kinds()[name]


def can_answer(model: ModelHeader, kind: str) -> bool:
    """Whether the model has the estimator that tasks of this kind need."""
    return kind_named(kind).role in model.params
