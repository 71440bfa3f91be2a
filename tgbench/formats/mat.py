"""MATLAB's .mat files. Version 7.3 needs the extra `mat`."""

import math
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from scipy.io import loadmat, whosmat
from scipy.io.matlab import MatReadError, matfile_version

from tgbench.contracts.reader import Labelled, Layout
from tgbench.errors import InputError, describe
from tgbench.formats.arrays import from_arrays
from tgbench.formats.limits import check_padded_bytes
from tgbench.formats.named_arrays import Names, read_named

_DAMAGE = (MatReadError, ValueError, TypeError, IndexError, OSError, zlib.error)

Shapes = dict[str, tuple[int, ...]]
Load = Callable[[str], np.ndarray]


def read_mat(path: Path, layout: Layout) -> Labelled:
    try:
        with path.open("rb") as file:
            is_hdf5 = matfile_version(file)[0] == 2
            shapes, load = (_open_hdf5 if is_hdf5 else _open_classic)(file)

            def checked_load(name: str) -> np.ndarray:
                check_padded_bytes(f"{path}: {name}", 8 * math.prod(shapes[name]))
                return load(name)

            read = partial(_read, path, checked_load, layout)
            return read_named(path, shapes, layout, checked_load, read)
    except (InputError, PermissionError):
        raise
    except _DAMAGE as error:
        raise InputError(f"{path} is not a readable .mat file: {describe(error)}.") from None


def _open_classic(file: BinaryIO) -> tuple[Shapes, Load]:
    shapes = {name: shape for name, shape, _ in whosmat(file)}
    return shapes, lambda name: loadmat(file, variable_names=[name])[name]


def _open_hdf5(file: BinaryIO) -> tuple[Shapes, Load]:
    """The arrays come as `loadmat` would give them."""
    try:
        import h5py
    except ImportError:
        raise InputError("A .mat file of version 7.3 needs tgbench[mat]: install it.") from None
    root = h5py.File(file)

    def load(dataset: Any) -> np.ndarray:
        array = dataset[()].T
        if dataset.attrs.get("MATLAB_class") == b"char":
            return np.array([row.astype("<u2").tobytes().decode("utf-16-le") for row in array])
        if array.dtype.hasobject:  # a cell array, of references
            for index, reference in np.ndenumerate(array):
                array[index] = load(root[reference])
        return array

    shapes = {name: each.shape for name, each in root.items() if isinstance(each, h5py.Dataset)}
    return shapes, lambda name: load(root[name])


def _read(path: Path, load: Load, layout: Layout, names: Names) -> Labelled:
    X: Any = load(names.X)
    y = _entries(load(names.y))
    if X.dtype.kind == "c":
        raise InputError(f"{path}: {names.X} holds complex numbers.")
    if X.dtype.hasobject:
        X = [item.ravel() if 1 in item.shape else item for item in X.ravel()]  # a cell array
    elif len(X) != len(y) and X.shape[-1] == len(y):
        X = np.moveaxis(X, -1, 0)  # as MATLAB's toolboxes keep their trials
    if names.lengths:
        lengths = [int(length) for length in _entries(load(names.lengths))]
        pairs = zip(X, lengths, strict=True)
        X = [item[..., :n] if layout.channels_first else item[:n] for item, n in pairs]
    groups = _entries(load(names.groups)) if names.groups else None
    return from_arrays(X, y, groups, layout.channels_first, f"{path}: {names.X}")


def _entries(array: np.ndarray) -> list[Any]:
    """Of a vector, a cell array or a matrix of characters. MATLAB's whole numbers are floats."""
    cells = [np.ravel(cell) for cell in array.ravel()]
    entries: list[Any] = [cell.item() if cell.size == 1 else None for cell in cells]
    if all(isinstance(entry, float) and entry.is_integer() for entry in entries):
        return [int(entry) for entry in entries]
    return entries
