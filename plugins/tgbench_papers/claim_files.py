"""Reads a paper's claims.yaml. The file holds what is claimed; code is referred to by name."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

import yaml
from numpy.typing import ArrayLike

import tgbench

Outcome = dict[str, ArrayLike]  # what an experiment returns
Readings = Mapping[str, Sequence[tgbench.Experiment]]
# A function's name, or a list of that and its first arguments.
Reference = str | list[Any]


@dataclass(frozen=True)
class _Entry:
    """One claim as the file gives it. `paper` is the value that the paper reports."""

    where: str
    statement: str
    paper: str
    runs: list[str]
    measure: Reference
    criterion: dict[str, str]
    figures: dict[str, Reference] = field(default_factory=dict)


def read(
    paper: str,
    folder: Path,
    readings: Callable[..., Readings],
    measures: ModuleType,
    figures: ModuleType,
) -> Iterator[tgbench.Claim]:
    """`readings` turns an entry's `runs` into experiments. The modules hold the functions."""
    for name, entry in _entries(folder / "claims.yaml").items():
        drawings = {
            f"{paper}-{figure}": _function(figures, reference)
            for figure, reference in entry.figures.items()
        }
        yield tgbench.Claim(
            id=f"{paper}-{name}",
            paper=paper,
            where=entry.where,
            statement=entry.statement,
            paper_value=entry.paper,
            readings=readings(*entry.runs),
            measure=_function(measures, entry.measure),
            criterion=entry.criterion,
            figures=drawings,
        )


def best_first(readings: Readings, best: str | None) -> Readings:
    """The first reading is the one that a plain run uses."""
    if best is None or best not in readings:
        return readings
    others = {name: experiments for name, experiments in readings.items() if name != best}
    return {best: readings[best]} | others


def _entries(file: Path) -> dict[str, _Entry]:
    """An entry with `rows` stands for one claim a row, whose values fill in its {0}, {1}, ..."""
    entries = {}
    for name, template in yaml.safe_load(file.read_bytes()).items():
        rows = template.pop("rows", [[]])
        for row in rows:
            entries[name.format(*row).lower()] = _Entry(**_filled(template, row))
    return entries


def _filled(value: Any, row: list[str | int]) -> Any:
    if isinstance(value, dict):
        return {key: _filled(each, row) for key, each in value.items()}
    if isinstance(value, list):
        return [_filled(each, row) for each in value]
    if isinstance(value, str):
        return value.format(*row)
    return value


def _function(module: ModuleType, reference: Reference) -> Callable[..., Any]:
    if isinstance(reference, str):
        return getattr(module, reference)
    name, *arguments = reference
    return partial(getattr(module, name), *arguments)
