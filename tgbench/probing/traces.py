"""The ways in which two items can show that they come from the same frames."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

LEVELS = 32  # of a bend, on each side of 0
LEAST_SHARE = 1 / 4  # of the shorter item; a few smooth frames fit each other by chance
TOLERANCE = 0.003  # of the shared frames' standard deviation
SAME_SCALE = 0.001  # of the items' mean range


class Trace(NamedTuple):
    """What is compared of an item, as (steps, channels), and the frame of each step."""

    values: np.ndarray
    frames: Sequence[int]


class Tracer(NamedTuple):
    """A run of `width` steps is worth looking for if `variety` different values come and go in it.
    Key presses, symbols and silence are alike in many recordings by chance. `agree` has the last
    word, on two items' frames where they would overlap and the shorter item's length."""

    trace: Callable[[np.ndarray], Trace]
    width: int
    variety: int
    agree: Callable[[np.ndarray, np.ndarray, int], bool]


def tracers(X: Sequence[np.ndarray], waveforms: bool) -> list[Tracer]:
    width = 1 + max(2, math.ceil(7 / X[0].shape[1]))
    found = [Tracer(_values, width, 6, _equal)]
    # Any two steady tones are alike but for their scale, and sound has no values that are held.
    if not waveforms:
        found.append(Tracer(_durations, 10, 4, _equal))
        if _are_normalised(X):
            found.append(Tracer(_bends, width, 4, _equal_but_for_scale))
    return found


def _values(item: np.ndarray) -> Trace:
    return Trace(item, range(len(item)))


def _durations(item: np.ndarray) -> Trace:
    """From each change to the next, for signals with few values, such as events."""
    changes = np.flatnonzero((item[1:] != item[:-1]).any(axis=1))
    return Trace(np.diff(changes)[:, None], changes.tolist())


def _bends(item: np.ndarray) -> Trace:
    """Each move against the next, which no shift or scale changes."""
    moves = np.diff(item, axis=0)
    sizes = np.abs(moves[1:]) + np.abs(moves[:-1])
    bends = np.divide(moves[1:], sizes, out=np.zeros(sizes.shape), where=sizes > 0)
    # An irrational offset keeps the ratios of rounded readings off the edges between levels.
    return Trace(np.floor(LEVELS * bends + math.sqrt(0.2)), range(len(item)))


def _are_normalised(X: Sequence[np.ndarray]) -> bool:
    """Whether each item was centred or scaled by itself, as a whole or channel by channel."""
    sample = X[:: 1 + len(X) // 50]
    unit = np.mean([np.ptp(item) for item in sample])
    measures = [
        [[part.mean(), part.std(), np.ptp(part), np.abs(part).max()] for part in (item, item[:, 0])]
        for item in sample
    ]
    return bool(np.ptp(measures, axis=0).min() < SAME_SCALE * unit)


def _equal(first: np.ndarray, second: np.ndarray, shorter: int) -> bool:
    return np.array_equal(first, second)


def _equal_but_for_scale(first: np.ndarray, second: np.ndarray, shorter: int) -> bool:
    if len(first) < LEAST_SHARE * shorter:
        return False
    return bool(np.abs(_standardised(first) - _standardised(second)).max() < TOLERANCE)


def _standardised(frames: np.ndarray) -> np.ndarray:
    moving = np.ptp(frames, axis=0) > 0
    return (frames - frames.mean(axis=0)) / np.where(moving, frames.std(axis=0), np.inf)
