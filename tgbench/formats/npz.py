"""An .npz file. Compression can hide a huge array in it, so each is judged before it is loaded."""

import io
import math
import tokenize
import zipfile
import zlib
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

import numpy as np
from numpy.lib import format as npy

from tgbench.contracts.reader import Labelled, Layout
from tgbench.errors import InputError
from tgbench.formats.arrays import check_labels, from_arrays, not_numbers
from tgbench.formats.limits import (
    MAX_VALUES,
    check_items,
    check_padded_bytes,
    check_shape,
    check_values,
)
from tgbench.formats.named_arrays import Names, read_named

MAX_NUMBER_BYTES = 256  # enough for a number that is written as text
MAX_HEADER_BYTES = 10_000
BLOCK_VALUES = 1_000_000

_DAMAGE = (zipfile.BadZipFile, zlib.error, tokenize.TokenError, ValueError, EOFError, RuntimeError)


@dataclass(frozen=True)
class _Stored:
    """An array that is not loaded yet. Its values begin `offset` bytes into its member."""

    archive: zipfile.ZipFile
    member: str
    shape: tuple[int, ...]
    dtype: np.dtype
    offset: int

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    def load(self) -> np.ndarray:
        with self.archive.open(self.member) as stream:
            return npy.read_array(stream, allow_pickle=False)

    def count_unpadded(self) -> int:
        """The values that are not NaN, with no more than a block of them in memory."""
        if self.dtype.kind != "f":
            return self.size
        count = 0
        with self.archive.open(self.member) as stream:
            stream.seek(self.offset)
            for _ in range(math.ceil(self.size / BLOCK_VALUES)):
                block = np.frombuffer(stream.read(BLOCK_VALUES * self.dtype.itemsize), self.dtype)
                count += int(np.count_nonzero(~np.isnan(block)))
        return count


def read_npz(path: Path, layout: Layout) -> Labelled:
    try:
        with zipfile.ZipFile(path) as archive:
            read = partial(_read_arrays, path, archive, layout)
            return read_named(path, _members(archive), layout, partial(_load, path, archive), read)
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(f"{path} is not a readable .npz file: {error}.") from None


def _read_arrays(path: Path, archive: zipfile.ZipFile, layout: Layout, names: Names) -> Labelled:
    name = f"{path}: {names.X}"
    X, y = _find(path, archive, names.X), _find(path, archive, names.y)
    groups = _find(path, archive, names.groups) if names.groups else None
    _check_items(X, name)
    check_labels(y.shape, y.dtype, X.shape[0], name, "labels")
    if groups:
        check_labels(groups.shape, groups.dtype, X.shape[0], name, "groups")

    channels_first = layout.channels_first
    if names.lengths:
        channels_first = bool(channels_first)  # the lengths must fit the axis taken for time
        items = _cut_items(path, X, _find(path, archive, names.lengths), channels_first)
    else:
        if X.size > MAX_VALUES:
            check_values(name, X.count_unpadded())
        items = list(X.load())
    return from_arrays(items, y.load(), groups.load() if groups else None, channels_first, name)


def _load(path: Path, archive: zipfile.ZipFile, key: str) -> np.ndarray:
    stored = _find(path, archive, key)
    check_values(f"{path}: {key}", stored.size)
    check_padded_bytes(f"{path}: {key}", stored.size * stored.dtype.itemsize)
    return stored.load()


def _members(archive: zipfile.ZipFile) -> dict[str, str]:
    return {member.removesuffix(".npy"): member for member in archive.namelist()}


def _find(path: Path, archive: zipfile.ZipFile, key: str) -> _Stored:
    members = _members(archive)
    with archive.open(members[key]) as stream:
        start = io.BytesIO(stream.read(MAX_HEADER_BYTES))
    shape, dtype = _read_header(start)
    if dtype.hasobject:
        raise InputError(
            f"{path}: {key} holds Python objects. Pad ragged items with NaN; pickles are not read."
        )
    return _Stored(archive, members[key], shape, dtype, offset=start.tell())


def _read_header(stream: IO[bytes]) -> tuple[tuple[int, ...], np.dtype]:
    if npy.read_magic(stream) == (1, 0):
        shape, _, dtype = npy.read_array_header_1_0(stream)
    else:
        shape, _, dtype = npy.read_array_header_2_0(stream)
    if any(length < 0 for length in shape):
        raise ValueError(f"an array has the shape {shape}")
    return shape, dtype


def _check_items(X: _Stored, name: str) -> None:
    if not X.shape or X.dtype.kind == "V" or X.dtype.itemsize > MAX_NUMBER_BYTES:
        raise not_numbers(name)
    if len(X.shape) > 3:
        raise InputError(f"{name}[0] has shape {X.shape[1:]}, not (time,) or (time, channels).")
    check_items(name, X.shape[0])
    check_values(name, math.prod(X.shape[1:]))
    check_padded_bytes(name, X.size * X.dtype.itemsize)


def _cut_items(path: Path, X: _Stored, stored: _Stored, channels_first: bool) -> list[np.ndarray]:
    """Each item up to its length."""
    time_axis = -1 if channels_first else 1
    frames = X.shape[time_axis] if len(X.shape) > 1 else 0
    misfit = InputError(f"{path}: `lengths` must give each item a length from 1 to {frames}.")
    if stored.shape != X.shape[:1] or stored.dtype.kind not in "iu":
        raise misfit
    lengths = stored.load().tolist()
    if not all(1 <= length <= frames for length in lengths):
        raise misfit
    if not lengths:
        return []
    channels = math.prod(X.shape[1:]) // frames
    check_shape(f"{path}: X", max(lengths), channels)
    check_values(f"{path}: X", sum(lengths) * channels)
    if channels_first:
        return [item[..., :length] for item, length in zip(X.load(), lengths, strict=True)]
    return [item[:length] for item, length in zip(X.load(), lengths, strict=True)]
