"""Reads a paper's claims.yaml. The file holds what is claimed; code is referred to by name."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

import yaml

import tgbench

Readings = Mapping[str, Sequence[tgbench.Experiment]]


def read(
    paper: str,
    folder: Path,
    readings: Callable[..., Readings],
    measures: ModuleType,
    figures: ModuleType,
) -> Iterator[tgbench.Claim]:
    """`readings` turns an entry's `runs` into experiments. A `measure` or a figure is a function's
    name, or a list of that and its first arguments."""
    for name, entry in _entries(folder / "claims.yaml"):
        yield tgbench.Claim(
            id=f"{paper}-{name}",
            paper=paper,
            where=entry["where"],
            statement=entry["statement"],
            paper_value=entry["paper"],
            readings=readings(*entry["runs"]),
            measure=_function(measures, entry["measure"]),
            criterion=entry["criterion"],
            figures={
                f"{paper}-{k}": _function(figures, v) for k, v in entry.get("figures", {}).items()
            },
        )


def _entries(file: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    """An entry with `rows` stands for one claim a row, whose values fill in its {0}, {1}, ..."""
    for name, entry in yaml.safe_load(file.read_bytes()).items():
        for row in entry.pop("rows", [[]]):
            yield name.format(*row).lower(), _filled(entry, row)


def _filled(value: Any, row: list[Any]) -> Any:
    if isinstance(value, dict):
        return {key: _filled(each, row) for key, each in value.items()}
    if isinstance(value, list):
        return [_filled(each, row) for each in value]
    return value.format(*row) if isinstance(value, str) else value


def _function(module: ModuleType, named: str | list[Any]) -> Callable[..., Any]:
    name, *arguments = [named] if isinstance(named, str) else named
    return partial(getattr(module, name), *arguments)
