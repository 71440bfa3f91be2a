"""A task's parameters, and the levels that other values make of it."""

import inspect
import json
import typing
from collections.abc import Mapping
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from tgbench.contracts.task import Level, Task
from tgbench.errors import InputError, describe, unknown

AnyTask = TypeVar("AnyTask", bound=Task)

# These say which task it is, so no level may change them.
IDENTITY = frozenset({"name", "version", "cue", "kind", "description", "conditions"})


def declared_attributes(cls: type[Task]) -> set[str]:
    """The public attributes that the class annotates or gives a plain value."""
    names = set()
    for base in cls.__mro__:
        names |= vars(base).keys() | inspect.get_annotations(base).keys()
    public = [name for name in names if not name.startswith("_")]
    # Methods and properties are descriptors.
    return {n for n in public if not hasattr(inspect.getattr_static(cls, n, None), "__get__")}


def parameter_names(task: Task) -> set[str]:
    """The arguments of its constructor and the attributes of its class, but for CONSTANTS."""
    names = _constructor_arguments(task) | declared_attributes(type(task))
    return {name for name in names - IDENTITY if not name.isupper()}


def level(task: AnyTask, params: Mapping[str, object]) -> AnyTask:
    """The task built anew with other parameters, so that all it derives from them follows."""
    known = parameter_names(task)
    for name in params:
        if name in IDENTITY:
            raise InputError(
                f"The {name} of {task.name} is no parameter: it says which task it is."
            )
        if name not in known:
            raise unknown(f"parameter of {task.name}:", name, known)
    plain = {name: _as_json(task, name, value) for name, value in params.items()}
    typed = {name: _as_annotated(task, name, value) for name, value in plain.items()}
    try:
        made = _rebuilt(task, typed)
    except Exception as error:
        raise InputError(f"Cannot make a level of {task.name}: {describe(error)}") from None
    origin, earlier = task._tgbench_level or Level(task, {})
    # Sorted, and 1 for 1.0, so that a level has one label however it was typed.
    every = json.loads(json.dumps({**earlier, **plain}, sort_keys=True), parse_float=_shortest)
    vars(made)["_tgbench_level"] = Level(origin, every)
    return made


def _constructor_arguments(task: Task) -> set[str]:
    given = inspect.signature(type(task)).parameters.values()
    return {each.name for each in given if each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)}


def _rebuilt(task: AnyTask, changes: Mapping[str, object]) -> AnyTask:
    names = _constructor_arguments(task)
    for name in names:
        if not hasattr(task, name):
            raise InputError(f"its constructor must keep the argument {name!r} as self.{name}.")
    arguments = {name: changes.get(name, getattr(task, name)) for name in names}
    own = {name: vars(task)[name] for name in declared_attributes(type(task)) & vars(task).keys()}

    # The attributes come first, since the constructor may read them.
    made = object.__new__(type(task))
    vars(made).update(own | dict(changes))
    type(task).__init__(made, **arguments)
    vars(made).update({name: own[name] for name in own.keys() & IDENTITY - {"conditions"}})

    for name, value in (arguments | dict(changes)).items():
        kept = getattr(made, name)
        if kept is not value and not np.array_equal(kept, typing.cast(ArrayLike, value)):
            raise InputError(f"its constructor changes {name!r}. Keep it as it is given.")
    return made


def _shortest(number: str) -> float:
    value = float(number)
    return int(value) if value.is_integer() and abs(value) < 1e15 else value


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
