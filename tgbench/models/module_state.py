"""A script's local modules as they stand in its memory.

A worker imports them anew, from files that may have been edited since. That would lose whatever
the script has set, so each variable travels along, down to the code and defaults of functions.
"""

import importlib
import inspect
import pickle
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import FunctionType, ModuleType
from typing import NamedTuple

import cloudpickle

from tgbench.errors import InputError
from tgbench.models.fingerprint import Fingerprinter

MAX_DEPTH = 5  # of attributes within a module


class Variable(NamedTuple):
    """`path` leads from the module through attributes or keys. `fingerprint` and `pickled` are
    None for something that has no pickle, such as a lock. Variables that are one object have one
    `address`."""

    module: str
    path: tuple[str, ...]
    fingerprint: str | None
    pickled: bytes | None
    address: int


def capture(modules: Iterable[str]) -> tuple[Variable, ...]:
    """The variables of those of the modules that this process has imported."""
    imported = sorted(sys.modules.keys() & set(modules))
    return tuple(each for name in imported for each in _variables(name, (), sys.modules[name]))


def restore(variables: Sequence[Variable]) -> None:
    """Import the modules, and set what differs. The rest stays the very object that the import
    made, which other code may already hold."""
    modules = {each.module: importlib.import_module(each.module) for each in variables}
    by_address: dict[int, object] = {}
    for module, path, fingerprint, pickled, address in variables:
        holder: object = modules[module]
        for name in path[:-1]:
            holder = _members(holder)[name]
        name, members = path[-1], _members(holder)
        if name in members and _fingerprint(members[name]) == fingerprint:
            continue
        if pickled is None:
            raise InputError(
                f"{'.'.join([module, *path])} was set after its import, to something that cannot "
                "be pickled for a job. Set it in fit, or name the model as 'module:Class', which "
                "imports it as its file has it."
            )
        if address not in by_address:
            by_address[address] = pickle.loads(pickled)
        _set(holder, name, by_address[address])


def _variables(module: str, path: tuple[str, ...], holder: object) -> Iterator[Variable]:
    for name, value in _members(holder).items():
        own_path, fingerprint = (*path, name), _fingerprint(value)
        pickled = None if fingerprint is None else cloudpickle.dumps(value)
        yield Variable(module, own_path, fingerprint, pickled, id(value))
        # A pickle holds only the name of a class or a function, so its parts count one by one.
        is_code = isinstance(value, type | staticmethod) or inspect.isroutine(value)
        is_defined_here = is_code and getattr(value, "__module__", None) == module
        if (is_defined_here or pickled is None) and len(own_path) < MAX_DEPTH:
            yield from _variables(module, own_path, value)


def _members(holder: object) -> Mapping[str, object]:
    if isinstance(holder, dict):
        return {key: value for key, value in holder.items() if isinstance(key, str)}
    members: dict[str, object] = {}
    if hasattr(holder, "__wrapped__") and not isinstance(holder, type | ModuleType):
        members["__wrapped__"] = holder.__wrapped__
    if isinstance(holder, FunctionType):
        members |= {n: getattr(holder, n) for n in ("__code__", "__defaults__", "__kwdefaults__")}
    if inspect.isroutine(holder):
        return members
    for name, value in getattr(holder, "__dict__", {}).items():
        is_pythons = name.startswith("__") and name.endswith("__") and not inspect.isfunction(value)
        is_submodule = isinstance(value, ModuleType) and value.__name__.endswith(f".{name}")
        if not is_pythons and not is_submodule:
            members[name] = value
    return members


def _set(holder: object, name: str, value: object) -> None:
    if isinstance(holder, dict):
        holder[name] = value
        return
    current = getattr(holder, name, None)
    if name == "__defaults__" and isinstance(value, tuple) and len(value) == len(current or ()):
        # One that is unchanged may be a sentinel, which is known by its identity.
        pairs = zip(current or (), value, strict=True)
        value = tuple(old if _fingerprint(old) == _fingerprint(new) else new for old, new in pairs)
    setattr(holder, name, value)


def _fingerprint(value: object) -> str | None:
    try:
        return Fingerprinter().fingerprint(value)
    except Exception:
        return None
