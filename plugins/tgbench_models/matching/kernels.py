"""The compiled loop of dynamic time warping."""

import numpy as np

import tgbench
from tgbench_models.lanes import LANES, filled, load, store

FAR = np.float32(1e30)


@tgbench.compiled(nogil=True)
def accumulate(query: np.ndarray, block: np.ndarray, table: np.ndarray) -> np.ndarray:
    """Align the query with a block of templates, (time, channels, lanes), one in each lane.

    `table` is (rows, 1 + time, lanes), and its rows are reused in turn: two give the distances,
    1 + len(query) keep the whole alignment. Returns the last row.
    """
    length, channels, _ = block.shape
    table[0] = FAR
    table[0, 0] = 0
    for i in range(len(query)):
        above, row = table[i % len(table)], table[(i + 1) % len(table)]
        left, diagonal = filled(FAR), load(above, 0)
        store(row, 0, left)
        for j in range(length):
            cost = filled(0)
            for channel in range(channels):
                gap = query[i, channel] - load(block, (j * channels + channel) * LANES)
                cost = cost + gap * gap
            up = load(above, (j + 1) * LANES)
            left, diagonal = cost + min(min(up, diagonal), left), up
            store(row, (j + 1) * LANES, left)
    return table[len(query) % len(table)]
