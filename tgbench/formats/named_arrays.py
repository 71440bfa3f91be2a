"""What .npz and .mat files share: arrays that are found by their names."""

from collections.abc import Callable, Collection
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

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


def read_named(
    path: Path,
    present: Collection[str],
    layout: Layout,
    load: Callable[[str], np.ndarray],
    read: Callable[[Names], Labelled],
) -> Labelled:
    """X and y, or X_train and y_train with any X_test and y_test, in any case.

    `load` gives one array, unless it is too large. `read` makes items of a set's arrays.
    """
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
        rates = load(name) if (name := find(_RATES, "")) else np.empty(0)
        rate = float(rates.item()) if rates.size == 1 and rates.dtype.kind in "iuf" else None
        if layout.wide is False:
            keys = {"label": load(y)} | ({"group": load(groups)} if groups else {})
            return _read_stream(path, load(X), keys, rate or layout.rate, layout)
        data = read(Names(X, y, groups, find(["lengths"], part)))
        return mended(path, replace(data, y=in_one_spelling(path, data.y), rate=rate))

    if find(items, "") or not find(items, "train"):
        return read_part("")
    return replace(read_part("train"), test=read_part("test") if find(items, "test") else None)


def _read_stream(
    path: Path, X: np.ndarray, keys: dict[str, np.ndarray], rate: float | None, layout: Layout
) -> Labelled:
    """X is one recording, with a label for each of its frames."""
    import polars as pl  # other arrays are read without it

    from tgbench.formats.tables.layouts import read_table
    from tgbench.formats.tables.table import Table, numbered

    frames = keys["label"].size
    X = X.T if X.ndim == 2 and len(X) != frames else X
    is_shaped = X.ndim in (1, 2) and all(each.size == len(X) for each in keys.values())
    if not is_shaped or any(each.dtype.kind not in "biufU" for each in (X, *keys.values())):
        raise InputError(f"{path}: with --long, the items' array needs a label for each frame.")
    channels = X.reshape(frames, -1).T.astype(float)
    columns = [pl.Series(each) for each in (*channels, *map(np.ravel, keys.values()))]
    names = [*numbered(len(channels)), *keys]
    table = Table(path, names, columns, np.arange(frames) + 1, has_header=False, row_word="frame")
    group = "group" if "group" in keys else None
    as_table = replace(layout, label="label", group=group, channels=(), time="none", rate=rate)
    return read_table(table, as_table)


def _key(name: str) -> str:
    return name.replace("_", "").casefold()
