"""A task's parameters, and the levels that other values make of it."""

import inspect
import json
import typing
from collections.abc import Mapping
from typing import TypeVar

import numpy as np

from tgbench.contracts.task import Task
from tgbench.errors import InputError, describe, unknown

AnyTask = TypeVar("AnyTask", bound=Task)

# These say which task it is, so no level may change them.
IDENTITY = frozenset({"name", "version", "cue", "kind", "description"})


def declared_attributes(cls: type[Task]) -> set[str]:
    """The public attributes that the class annotates or gives a plain value."""
    names = set()
    for base in cls.__mro__:
        names |= vars(base).keys() | inspect.get_annotations(base).keys()
    public = [name for name in names if not name.startswith("_")]
    # Methods and properties are descriptors.
    return {name for name in public if not hasattr(getattr(cls, name, None), "__get__")}


def parameter_names(task: Task) -> set[str]:
    """What `load_task` may set."""
    return {name for name in _arguments(type(task)) - IDENTITY if not name.isupper()}


def level(task: AnyTask, params: Mapping[str, object]) -> AnyTask:
    """The task built anew with other parameters, so that all it derives from them follows."""
    known = parameter_names(task)
    for name in params:
        if name not in known:
            raise unknown(f"parameter of {task.name}:", name, known)
    plain = {name: _as_json(task, name, params[name]) for name in sorted(params)}
    typed = {name: _as_annotated(task, name, value) for name, value in plain.items()}
    try:
        made = type(task)(**(_current_arguments(task) | typed))
    except Exception as error:
        raise InputError(f"Cannot make a level of {task.name}: {describe(error)}") from None
    for name in IDENTITY & vars(task).keys():
        vars(made)[name] = vars(task)[name]
    vars(made).update(_origin=task, _level=plain)
    return made


def _named_arguments(cls: type[Task]) -> set[str]:
    given = inspect.signature(cls).parameters.values()
    return {each.name for each in given if each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)}


def _arguments(cls: type[Task]) -> set[str]:
    """The constructor's. One that takes any keyword, as `GeneratedTask` does, sets attributes."""
    given = inspect.signature(cls).parameters.values()
    if any(each.kind == each.VAR_KEYWORD for each in given):
        return _named_arguments(cls) | declared_attributes(cls)
    return _named_arguments(cls)


def _current_arguments(task: Task) -> dict[str, object]:
    cls = type(task)
    for name in _named_arguments(cls):
        if not hasattr(task, name):
            raise InputError(f"its constructor must keep the argument {name!r} as self.{name}.")
    names = _named_arguments(cls) | (_arguments(cls) & vars(task).keys())
    return {name: getattr(task, name) for name in names}


def _as_json(task: Task, name: str, value: object) -> object:
    def plain(array: object) -> object:
        if isinstance(array, np.ndarray | np.generic):
            return array.tolist()
        raise TypeError

    try:
        return json.loads(json.dumps(value, allow_nan=False, default=plain))
    except (TypeError, ValueError):
        raise InputError(
            f"{task.name}: {name} cannot be {value!r}. A task's parameters are finite numbers, "
            "text, and lists or mappings of those."
        ) from None


def _as_annotated(task: Task, name: str, value: object) -> object:
    from pydantic import PydanticUserError, TypeAdapter, ValidationError

    try:
        hints = typing.get_type_hints(type(task)) | typing.get_type_hints(type(task).__init__)
        adapter = TypeAdapter(hints[name])
    except (KeyError, NameError, PydanticUserError):
        return value  # there is no type to hold it to
    try:
        return adapter.validate_json(json.dumps(value), strict=True)
    except ValidationError as error:
        problem = error.errors()[0]["msg"]
        raise InputError(f"{task.name}: {name} cannot be {value!r}. {problem}.") from None
