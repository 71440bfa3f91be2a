"""Suites written in YAML."""

import itertools
import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from tgbench.contracts.calls import call_text, parse_call
from tgbench.contracts.model import ModelSpec
from tgbench.contracts.strict_yaml import read_yaml
from tgbench.contracts.suite import Suite
from tgbench.errors import InputError, unknown

MAX_ENTRIES = 10_000  # of tasks, and of models, once the grids are written out


class _KnownKeys(BaseModel):
    model_config = ConfigDict(strict=True)

    @model_validator(mode="before")
    @classmethod
    def _refuse_others(cls, given: object) -> object:
        if not isinstance(given, dict):
            raise InputError(f"Expected the keys {', '.join(cls.model_fields)}")
        for key in given:
            if key not in cls.model_fields:
                raise unknown("key", key, cls.model_fields)
        return given


class _Entry(_KnownKeys):
    name: str
    params: dict[str, object] = {}
    grid: dict[str, Annotated[list[object], Field(min_length=1)]] = {}

    @model_validator(mode="after")
    def _refuse_overlap(self) -> "_Entry":
        if both := self.params.keys() & self.grid.keys():
            raise InputError(f"{min(both)!r} is in both params and grid.")
        parse_call(self.name)
        return self

    def points(self) -> Iterator[dict[str, object]]:
        for values in itertools.product(*self.grid.values()):
            yield dict(zip(self.grid, values, strict=True))


class _ModelEntry(_Entry):
    label: str | None = None


def _as_entries(given: object) -> object:
    """A bare name stands for an entry, and for a list of one."""
    listed = [given] if isinstance(given, str) else given
    if not isinstance(listed, list):
        return given
    return [{"name": each} if isinstance(each, str) else each for each in listed]


class _File(_KnownKeys):
    description: str = ""
    tasks: Annotated[list[_Entry], Field(min_length=1), BeforeValidator(_as_entries)] = []
    models: Annotated[list[_ModelEntry], Field(min_length=1), BeforeValidator(_as_entries)] = []
    seeds: Annotated[int, Field(ge=1)] = 5


def load_suite(path: str | Path) -> Suite:
    """Read a suite file, to look at it or to register it.

    Parameters
    ----------
    path : str or Path
        A YAML file with any of the keys `description`, `tasks`, `models` and `seeds`. The suite
        is named after it.

    Examples
    --------
    >>> import pathlib, tgbench
    >>> text = "tasks: [{name: laps, grid: {noise: [0.1, 0.2]}}]"
    >>> _ = pathlib.Path("noisy.yaml").write_text(text)
    >>> tgbench.load_suite("noisy.yaml").tasks
    ['laps(noise=0.1)', 'laps(noise=0.2)']
    """
    path = Path(path)
    try:
        file = _File.model_validate(read_yaml(path))
    except ValidationError as error:
        raise InputError(f"{path}: {_first_mistake(error)}") from None
    _refuse_large_grids(file.tasks, path, "tasks")
    _refuse_large_grids(file.models, path, "models")
    origins = dict(_tasks(file.tasks, path))
    models = list(_models(file.models, path))
    return Suite(path.stem, list(origins), models, file.seeds, file.description, origins=origins)


def _first_mistake(error: ValidationError) -> str:
    first = error.errors()[0]
    place = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in first["loc"])
    message = first["msg"].removeprefix("Value error, ")
    return f"{place.removeprefix('.')}: {message}" if place else message


def _refuse_large_grids(entries: Sequence[_Entry], path: Path, key: str) -> None:
    count = sum(math.prod(map(len, entry.grid.values())) for entry in entries)
    if count > MAX_ENTRIES:
        raise InputError(f"{path}: {key}: the grids give more than {MAX_ENTRIES:,} {key}.")


def _tasks(entries: Sequence[_Entry], path: Path) -> Iterator[tuple[str, str]]:
    """Each task as `-t` would name it, and its place in the file."""
    for index, entry in enumerate(entries):
        name, params = parse_call(entry.name)
        for point in entry.points():
            yield call_text(name, params | entry.params | point), f"{path}: tasks[{index}]: "


def _models(entries: Sequence[_ModelEntry], path: Path) -> Iterator[ModelSpec]:
    for index, entry in enumerate(entries):
        origin = f"{path}: models[{index}]: "
        for point in entry.points():
            label = None if entry.label is None else call_text(entry.label, point)
            yield ModelSpec(entry.name, entry.params | point, label, path.parent, origin)
