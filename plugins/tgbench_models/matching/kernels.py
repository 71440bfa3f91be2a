"""The compiled loops of dynamic time warping."""

from typing import NamedTuple

import numpy as np

import tgbench
from tgbench_models.lanes import LANES, any_at_most, filled, load, store

FAR = np.float32(np.inf)


class Block(NamedTuple):
    """Templates that are aligned with a query at once, one in each lane."""

    members: np.ndarray  # their places in the training set
    lengths: np.ndarray
    frames: np.ndarray  # (time, channels, lanes)


@tgbench.compiled(nogil=True)
def accumulate(
    query: np.ndarray, block: np.ndarray, table: np.ndarray, limit: np.float32
) -> np.ndarray:
    """Align the query with a block of templates, (time, channels, lanes), one in each lane.

    `table` is (rows, 1 + time, lanes), and its rows are reused in turn: two give the distances,
    1 + len(query) keep the whole alignment. Returns the last row.

    Costs only grow along a path, so only the columns `first` to `last` of a row, where some lane
    is within the limit, are followed. A cost above the limit may come out too high.
    """
    length, channels, _ = block.shape
    table[0] = FAR
    table[0, 0] = 0
    first = last = 0
    for i in range(len(query)):
        above, row = table[i % len(table)], table[(i + 1) % len(table)]
        left = filled(FAR)
        diagonal = load(above, 0) if first == 0 else left
        first = max(first, 1)
        store(row, 0, left)
        for column in range(first, length + 1):
            cost = filled(0)
            for channel in range(channels):
                gap = query[i, channel] - load(block, ((column - 1) * channels + channel) * LANES)
                cost = cost + gap * gap
            up = load(above, column * LANES) if column <= last else filled(FAR)
            left, diagonal = cost + min(min(up, diagonal), left), up
            store(row, column * LANES, left)
            if column > last and not any_at_most(left, limit):
                break
        last = column
        while first <= last and not any_at_most(load(row, first * LANES), limit):
            first += 1
        if first > last:
            break
        while not any_at_most(load(row, last * LANES), limit):
            last -= 1
    row = table[len(query) % len(table)]
    row[:first], row[last + 1 :] = FAR, FAR
    return row


@tgbench.compiled(nogil=True)
def update_nearest(
    queries: np.ndarray,
    bounds: np.ndarray,
    block: Block,
    table: np.ndarray,
    least: np.ndarray,
    nearest: np.ndarray,
) -> None:
    """Where a template of the block is nearer to a query than `least`, or as near and earlier in
    the training set, note it. Query i is the rows bounds[i]:bounds[i + 1]."""
    for i in range(len(least)):
        row = accumulate(queries[bounds[i] : bounds[i + 1]], block.frames, table, least[i])
        for lane, member in enumerate(block.members):
            distance = row[block.lengths[lane], lane]
            if (distance, member) < (least[i], nearest[i]):
                least[i], nearest[i] = distance, member
