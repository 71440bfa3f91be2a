"""Sequences that come as arrays: from Python, or in an .npz file."""

import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from tgbench.errors import InputError
from tgbench.formats.labelled import MAX_VALUES, Budget, Labelled, Layout, without_padding


def from_arrays(
    X: Any, y: Any, groups: Any = None, channels_first: bool | None = None, name: str = "X"
) -> Labelled:
    """Each item is (time,) or (time, channels); NaN at its end is padding."""
    rows = X.to_numpy() if hasattr(X, "to_numpy") else X
    try:
        items = [np.array(item, dtype=float) for item in rows]
    except (TypeError, ValueError):
        raise InputError(f"{name} must hold one array of numbers for each item.") from None
    places, budget = [f"{name}[{index}]" for index in range(len(items))], Budget()
    for place, item in zip(places, items, strict=True):
        if item.ndim not in (1, 2):
            raise InputError(f"{place} has shape {item.shape}, not (time,) or (time, channels).")
    wide = [item.ndim == 2 and item.shape[1] > item.shape[0] for item in items]
    if channels_first is None and items and all(wide):
        raise InputError(
            f"{places[0]} has shape {items[0].shape}: more channels than frames. Say which axis "
            "is time: --channels-first or --time-first, in Python channels_first=True or False."
        )
    items = [x[:, None] if x.ndim == 1 else x.T if channels_first else x for x in items]
    items = list(map(without_padding, items))
    for place, item in zip(places, items, strict=True):
        budget.spend(place, item.size, len(item))
    members = None if groups is None else _one_for_each(groups, len(items), name, "groups")
    return Labelled(items, _one_for_each(y, len(items), name, "labels"), places, members)


def _one_for_each(given: Any, items: int, name: str, what: str) -> np.ndarray:
    values = np.asarray(given, dtype=object)
    if values.shape != (items,):
        raise InputError(f"{name} has {items} items, but the {what} have shape {values.shape}.")
    plain = np.array(values.tolist())
    if plain.dtype.hasobject or (values != values).any():
        raise InputError(f"{name}: some of its {what} are missing.")
    return np.char.decode(plain, "utf-8", "replace") if plain.dtype.kind == "S" else plain


def read_npz(path: Path, layout: Layout) -> Labelled:
    """The arrays X and y, and optionally `lengths` and one for the groups."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > 32 * MAX_VALUES:
                raise InputError(f"{path}: the data may hold at most {MAX_VALUES:,} values.")
        with np.load(path, allow_pickle=False) as file:
            wanted = ["X", "y", *filter(None, [layout.group])]
            if missing := [key for key in wanted if key not in file]:
                raise InputError(f"{path} has no array {missing[0]!r}, only {', '.join(file)}.")
            X, y, *groups = (file[key] for key in wanted)
            lengths = file.get("lengths")
    except InputError:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        ValueError,
        EOFError,
        MemoryError,
        RuntimeError,
    ) as error:
        hint = " Pad ragged items with NaN; pickles are not read." * ("pickle" in str(error))
        raise InputError(f"{path} is not a readable .npz file: {error}.{hint}") from None
    first = layout.channels_first
    if lengths is not None:
        frames = X.shape[-1 if first else 1] if X.ndim > 1 else 0
        if (
            lengths.shape != X.shape[:1]
            or lengths.dtype.kind not in "iu"
            or not np.all((lengths > 0) & (lengths <= frames))
        ):
            raise InputError(f"{path}: `lengths` must give each item a length from 1 to {frames}.")
        first = bool(first)  # the lengths fit that axis
        X = [x[..., :n] if first else x[:n] for x, n in zip(X, lengths, strict=True)]
    return from_arrays(X, y, groups[0] if groups else None, first, f"{path}: X")
