"""Splits a signal into its shape and its timing.

An event is placed each time the signal has moved one `step` from the last event. The events'
places trace the path whatever its pace, so no change of durations alters them. Their times carry
the rhythm, and ratios of those survive any stretch.
"""

from typing import NamedTuple

import numpy as np

import tgbench

# Each timing feature compares the time that the last w steps took with that of the w before.
WINDOWS = np.array([1, 2, 3, 5, 8, 12, 18])
MAX_EVENTS_A_FRAME = 32  # so that a wild outlier cannot take unbounded time


class Events(NamedTuple):
    places: np.ndarray  # (events, channels)
    times: np.ndarray  # (events,), in frames
    latest: np.ndarray  # (frames,): each frame's latest event


@tgbench.compiled()
def find_events(frames: np.ndarray, step: float) -> Events:
    """The signal is taken to move in straight lines between frames, so one jump may hold several
    events."""
    length, channels = frames.shape
    places = np.empty((length + MAX_EVENTS_A_FRAME, channels))
    times = np.empty(length + MAX_EVENTS_A_FRAME)
    latest = np.zeros(length, np.int64)
    places[0], times[0] = frames[0], -0.5
    count = 1
    for t in range(1, length):
        if count + MAX_EVENTS_A_FRAME > len(times):
            places, times = np.concatenate((places, places)), np.concatenate((times, times))
        for _ in range(MAX_EVENTS_A_FRAME):
            # Where the line from the last frame leaves the sphere round the last event.
            a, b, c = 0.0, 0.0, -(step**2)
            for channel in range(channels):
                move = frames[t, channel] - frames[t - 1, channel]
                offset = frames[t - 1, channel] - places[count - 1, channel]
                a += move * move
                b += move * offset
                c += offset * offset
            if a == 0 or a + 2 * b + c < 0:
                break
            share = min(max((np.sqrt(max(b * b - a * c, 0.0)) - b) / a, 0.0), 1.0)
            for channel in range(channels):
                before, after = frames[t - 1, channel], frames[t, channel]
                places[count, channel] = (1 - share) * before + share * after
            times[count] = t - 1 + share
            count += 1
        latest[t] = count - 1
    return Events(places[:count], times[:count], latest)


def shape_features(places: np.ndarray, step: float) -> np.ndarray:
    """Each event's place, and the direction from which it was reached."""
    return np.hstack([places, np.diff(places, axis=0, prepend=places[:1]) / step])


def timing_features(times: np.ndarray, events: np.ndarray, now: np.ndarray) -> np.ndarray:
    """For the moments `now`, at which `events` are the latest: shares between -1 and 1."""
    middle = times[np.maximum(events[:, None] + 1 - WINDOWS, 0)]
    start = times[np.maximum(events[:, None] + 1 - 2 * WINDOWS, 0)]
    recent, earlier = now[:, None] - middle, middle - start
    return (recent - earlier) / np.maximum(recent + earlier, 1e-9)
