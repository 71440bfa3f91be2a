"""What a script has set in its model's modules, which a worker's fresh import would lose."""

import importlib
import inspect
import pickle
import sys
from collections.abc import Iterable, Iterator
from types import ModuleType
from typing import NamedTuple

import cloudpickle

from tgbench.errors import InputError


class Variable(NamedTuple):
    """A module's global or, with `owner`, an attribute of one of its classes. `value` is a
    pickle, or None for something that has none, such as a lock."""

    module: str
    owner: str | None
    name: str
    value: bytes | None


def capture(modules: Iterable[str]) -> tuple[Variable, ...]:
    """The variables of those of the modules that this process has imported."""
    variables = []
    for module in sorted(sys.modules.keys() & set(modules)):
        for name, value in _members(sys.modules[module]):
            variables.append(Variable(module, None, name, _pickled(value)))
            if isinstance(value, type) and (value.__module__, value.__name__) == (module, name):
                variables += [Variable(module, name, k, _pickled(v)) for k, v in _members(value)]
    return tuple(variables)


def restore(variables: Iterable[Variable]) -> None:
    """Import the modules, and set what differs. The rest stays the very object that the import
    made, which other code may already hold."""
    for module, owner, name, value in variables:
        holder: object = importlib.import_module(module)
        if owner is not None:
            holder = getattr(holder, owner)
        present, current = name in vars(holder), vars(holder).get(name)
        if present and _pickled(current) == value:
            continue
        if value is None:
            place = ".".join(filter(None, [module, owner, name]))
            raise InputError(f"{place} was set after its import, to something that has no pickle")
        wanted = pickle.loads(value)
        if type(current) is type(wanted) is dict:
            current.clear()  # in place, since a default argument may refer to it
            current.update(wanted)
        elif type(current) is type(wanted) is list:
            current[:] = wanted
        else:
            setattr(holder, name, wanted)


def _members(holder: ModuleType | type) -> Iterator[tuple[str, object]]:
    for name, value in list(vars(holder).items()):
        is_pythons = name.startswith("__") and name.endswith("__") and not inspect.isfunction(value)
        if not is_pythons and not isinstance(value, ModuleType):
            yield name, value


def _pickled(value: object) -> bytes | None:
    try:
        return cloudpickle.dumps(value)
    except Exception:
        return None
