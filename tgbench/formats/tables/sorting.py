"""The stable order of a table's rows.

numpy sorts numbers several times as fast as it finds their order. So each row's number is packed
into the low bits of its key, and is taken from there after sorting.
"""

import numpy as np
import polars as pl

# One is left for the sign, since an empty cell has the code -1.
_KEY_BITS = 63


def by_code(codes: np.ndarray) -> np.ndarray:
    row_bits = len(codes).bit_length()
    keys = codes.astype(np.int64)
    keys <<= row_bits
    keys |= np.arange(len(codes))
    keys.sort()
    keys &= (1 << row_bits) - 1
    return keys


def by_code_and_time(codes: np.ndarray, times: np.ndarray) -> np.ndarray:
    """NaN comes last. The times are rounded to fit the keys, and so the result is checked."""
    time_bits = _KEY_BITS - int(codes.max()).bit_length() - len(codes).bit_length()
    earliest, span = times.min(), np.ptp(times)
    if time_bits > 1 and 0 < span < np.inf:
        keys = codes.astype(np.int64)
        keys <<= time_bits
        keys |= ((times - earliest) / span * 2.0 ** (time_bits - 1)).astype(np.int64)
        order = by_code(keys)
        ordered = times[order]
        goes_back = np.flatnonzero(ordered[1:] < ordered[:-1])
        if (codes[order[goes_back]] != codes[order[goes_back + 1]]).all():
            return order
    frame = pl.DataFrame({"code": codes, "time": times})
    exact = frame.select(pl.arg_sort_by(frame.columns, maintain_order=True)).to_series()
    return exact.to_numpy().astype(np.intp)
