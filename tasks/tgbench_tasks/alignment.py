"""Forced alignment of frames with a known curve, for the solver of the path tasks."""

import numpy as np

import tgbench


@tgbench.compiled()
def align(frames: np.ndarray, curve: np.ndarray, reach: int, limit: float) -> np.ndarray:
    """Each frame's point on the curve, for the least summed squared distance.

    The curve is passed from end to end, by at most `reach` points a frame. A frame before or
    after it costs `limit`, and gets the point -1 or len(curve).
    """
    # State 0 is before the curve, state n is at its point n - 1, and the last is after it.
    after = len(curve) + 1
    totals = np.full(after + 1, np.inf)
    totals[0] = 0
    came_from = np.empty((len(frames), after + 1), np.int16)
    for time in range(len(frames)):
        # Backwards, so that the earlier states still hold the totals of the frame before.
        for state in range(after, -1, -1):
            best = state
            for earlier in range(max(0, state - reach), state):
                if totals[earlier] < totals[best]:
                    best = earlier
            cost = limit
            if 0 < state < after:
                cost = 0.0
                for channel in range(frames.shape[1]):
                    cost += (frames[time, channel] - curve[state - 1, channel]) ** 2
            totals[state] = totals[best] + cost
            came_from[time, state] = best

    first_end = max(0, after - reach)
    state = first_end + int(totals[first_end:].argmin())
    points = np.empty(len(frames), np.int64)
    for time in range(len(frames) - 1, -1, -1):
        points[time] = state - 1
        state = came_from[time, state]
    return points
