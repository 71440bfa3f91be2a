"""MATLAB's .mat files, up to version 7."""

import math
import zlib
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from scipy.io import loadmat, whosmat
from scipy.io.matlab import MatReadError

from tgbench.contracts.reader import Labelled, Layout
from tgbench.errors import InputError, describe
from tgbench.formats.arrays import from_arrays
from tgbench.formats.limits import check_padded_bytes
from tgbench.formats.named_arrays import Names, read_named

_DAMAGE = (MatReadError, ValueError, TypeError, IndexError, OSError, zlib.error)


def read_mat(path: Path, layout: Layout) -> Labelled:
    try:
        with path.open("rb") as file:
            shapes = {name: shape for name, shape, _ in whosmat(file)}
        return read_named(path, shapes, layout, lambda names: _read(path, names, shapes, layout))
    except NotImplementedError:
        raise InputError(f"{path} is of version 7.3. Save it with save(..., '-v7').") from None
    except (InputError, PermissionError):
        raise
    except _DAMAGE as error:
        raise InputError(f"{path} is not a readable .mat file: {describe(error)}.") from None


def _read(path: Path, names: Names, shapes: dict[str, tuple[int, ...]], layout: Layout) -> Labelled:
    wanted = [name for name in names if name]
    for name in wanted:
        check_padded_bytes(f"{path}: {name}", 8 * math.prod(shapes[name]))
    arrays = loadmat(path, variable_names=wanted)
    X, y = arrays[names.X], _entries(arrays[names.y])
    if X.dtype.kind == "c":
        raise InputError(f"{path}: {names.X} holds complex numbers.")
    if X.dtype.hasobject:
        X = [item.ravel() if 1 in item.shape else item for item in X.ravel()]  # a cell array
    elif len(X) != len(y) and X.shape[-1] == len(y):
        X = np.moveaxis(X, -1, 0)  # as MATLAB's toolboxes keep their trials
    if names.lengths:
        lengths = [int(length) for length in _entries(arrays[names.lengths])]
        pairs = zip(X, lengths, strict=True)
        X = [item[..., :n] if layout.channels_first else item[:n] for item, n in pairs]
    groups = _entries(arrays[names.groups]) if names.groups else None
    data = from_arrays(X, y, groups, layout.channels_first, f"{path}: {names.X}")
    rate = arrays[names.rate] if names.rate else np.empty(0)
    return replace(data, rate=float(rate.item())) if rate.size == 1 else data


def _entries(array: np.ndarray) -> list[Any]:
    """Of a vector, a cell array or a matrix of characters. MATLAB's whole numbers are floats."""
    cells = [np.ravel(cell) for cell in array.ravel()]
    entries = [cell.item() if cell.size == 1 else None for cell in cells]
    if all(isinstance(entry, float) and entry.is_integer() for entry in entries):
        return [int(entry) for entry in entries]  # type: ignore[arg-type]
    return entries
