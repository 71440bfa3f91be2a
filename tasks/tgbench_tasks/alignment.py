"""Forced alignment of frames with a known curve, for the solver of the path tasks."""

import numpy as np
from numba import njit


@njit(cache=True)
def align(
    frames: np.ndarray, curve: np.ndarray, reach: int, limit: float
) -> tuple[float, np.ndarray]:
    """The least summed squared distance, and each frame's point on the curve.

    The curve is passed from end to end, by at most `reach` points a frame. A frame before or
    after it costs `limit`, and gets the point -1 or len(curve).
    """
    after = len(curve) + 1
    totals = np.full(after + 1, np.inf)
    totals[0] = 0
    came_from = np.empty((len(frames), after + 1), np.int16)
    for t in range(len(frames)):
        for state in range(after, -1, -1):
            best = state
            for earlier in range(max(0, state - reach), state):
                if totals[earlier] < totals[best]:
                    best = earlier
            cost = limit
            if 0 < state < after:
                cost = 0.0
                for channel in range(frames.shape[1]):
                    cost += (frames[t, channel] - curve[state - 1, channel]) ** 2
            totals[state], came_from[t, state] = totals[best] + cost, best
    state = after - reach + int(totals[after - reach :].argmin())
    total, points = totals[state], np.empty(len(frames), np.int64)
    for t in range(len(frames) - 1, -1, -1):
        points[t] = state - 1
        state = came_from[t, state]
    return total, points
