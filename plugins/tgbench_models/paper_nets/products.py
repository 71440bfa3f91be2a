"""Matrix products for layers of a few dozen units, for numba kernels.

At that size BLAS spends as long on rearranging the matrices as on multiplying them. After an edit
here, delete `__pycache__`: the cache of a kernel that calls this does not see it.
"""

from collections.abc import Callable

import numpy as np
from llvmlite import binding
from numba import carray, types
from numba.extending import overload

import tgbench
from tgbench_models.lanes import LANES, filled, load, on_stack, store

# A tile of the result is summed in registers, and AVX-512 has room for a wider one. Each sum is
# taken in the same order either way.
ROWS = 6
VECTORS = 2 if binding.get_host_cpu_features().get("avx512f") else 1
TILE = ROWS * VECTORS * LANES
WIDEST = 96  # columns; beyond, rearranging for the cache pays


def product(A: np.ndarray, B: np.ndarray, C: np.ndarray) -> None:
    """Write A @ B into C. B and C are contiguous."""
    np.dot(A, B, C)


@overload(product, strict=False)
def _compiled_product(A: types.Array, B: types.Array, C: types.Array) -> Callable[..., None]:
    return _in_single_precision if C.dtype == types.float32 else product


def _in_single_precision(A: np.ndarray, B: np.ndarray, C: np.ndarray) -> None:
    rows, columns = C.shape
    if rows >= ROWS and LANES <= columns <= WIDEST:
        _by_tiles(A, B, C)
    else:
        np.dot(A, B, C)


@tgbench.compiled(nogil=True)
def _by_tiles(A: np.ndarray, B: np.ndarray, C: np.ndarray) -> None:
    """A tile that would cross an edge moves back, and so works out some entries twice."""
    rows, columns = C.shape
    sums = carray(on_stack(TILE), TILE)
    for first_row in range(0, rows, ROWS):
        top = min(first_row, rows - ROWS)
        for first_column in range(0, columns, VECTORS * LANES):
            for at in range(0, TILE, LANES):
                store(sums, at, filled(0))
            for k in range(len(B)):
                for vector in range(VECTORS):
                    left = min(first_column + vector * LANES, columns - LANES)
                    b = load(B, k * columns + left)
                    for row in range(ROWS):
                        at = (row * VECTORS + vector) * LANES
                        # Unsigned, so that numba does not check for an index from the end.
                        store(sums, at, load(sums, at) + A[np.uintp(top + row), k] * b)
            for vector in range(VECTORS):
                left = min(first_column + vector * LANES, columns - LANES)
                for row in range(ROWS):
                    at = (row * VECTORS + vector) * LANES
                    store(C, (top + row) * columns + left, load(sums, at))
