"""What .npz and .mat files share: arrays that are found by their names."""

from collections.abc import Callable, Collection
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from tgbench.contracts.reader import Labelled, Layout
from tgbench.errors import InputError
from tgbench.formats.gaps import mended
from tgbench.formats.labels import in_one_spelling
from tgbench.formats.summary import listed

_ITEMS = ["X", "data"]
_LABELS = ["y", "labels", "label"]
_RATES = ["rate", "fs", "sample_rate", "sampling_rate", "srate"]


class Names(NamedTuple):
    """Those of one set's arrays."""

    X: str
    y: str
    groups: str | None
    lengths: str | None
    rate: str | None


def read_named(
    path: Path, present: Collection[str], layout: Layout, read: Callable[[Names], Labelled]
) -> Labelled:
    """X and y, or X_train and y_train with any X_test and y_test, in any case."""
    if len(layout.channels) > 1:
        raise InputError(f"{path}: for this format, --channel names the one array of the items.")
    items = list(layout.channels) or _ITEMS
    labels = _LABELS if layout.label == Layout.label else [layout.label]

    def find(wanted: list[str], part: str) -> str | None:
        spellings = [each for name in wanted for each in (name + part, part + name)]
        found = [name for each in spellings for name in present if _key(name) == _key(each)]
        return next((name for name in found if name in spellings), found[0] if found else None)

    def need(wanted: list[str], part: str, flag: str) -> str:
        if name := find(wanted, part):
            return name
        missing = f"{wanted[0]}_{part}" if part else wanted[0]
        raise InputError(
            f"{path} has no array {missing!r}, only {listed(list(present))}. Name one with {flag}."
        )

    def read_part(part: str) -> Labelled:
        X, y = need(items, part, "--channel"), need(labels, part, "--label")
        groups = need([layout.group], part, "--group") if layout.group else None
        data = read(Names(X, y, groups, find(["lengths"], part), find(_RATES, "")))
        return mended(path, replace(data, y=in_one_spelling(path, data.y)))

    if find(items, "") or not find(items, "train"):
        return read_part("")
    return replace(read_part("train"), test=read_part("test") if find(items, "test") else None)


def _key(name: str) -> str:
    return name.replace("_", "").casefold()
