"""Sequences as components with durations: change the durations, then render them as frames."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from tgbench.errors import InputError


def stretch(durations: ArrayLike, factor: float) -> np.ndarray:
    """Every duration times one factor: 2 is twice as long."""
    if not 0 < factor < np.inf:
        raise InputError(f"A stretch must be a positive number, not {factor}.")
    return np.asarray(durations, dtype=float) * factor


def warp(durations: ArrayLike, factor: float, rng: np.random.Generator) -> np.ndarray:
    """Make a random half of the components `factor` times longer than the rest.

    The total stays as it was, so that a warp is no stretch in disguise.
    """
    before = np.asarray(durations, dtype=float)
    count = len(before)
    half = (count + rng.integers(2)) // 2
    after = np.where(rng.permutation(count) < half, stretch(before, factor), before)
    return after * (before.sum() / after.sum())


@dataclass(frozen=True)
class Tempo:
    """How one item is to be played: a stretch and, if `warp` is set, a warp of that strength."""

    stretch: float = 1.0
    warp: float | None = None

    def apply(self, durations: ArrayLike, rng: np.random.Generator) -> np.ndarray:
        stretched = stretch(durations, self.stretch)
        return stretched if self.warp is None else warp(stretched, self.warp, rng)


def frame_counts(durations: ArrayLike) -> np.ndarray:
    """The frames that each component gets. Boundaries are rounded, so errors do not add up."""
    counts = (np.asarray(durations, dtype=float).cumsum() + 0.5).astype(np.intp)
    counts[1:] -= counts[:-1].copy()
    if counts.min() < 1:
        shown = np.round(np.asarray(durations), 2).tolist()
        raise InputError(f"This tempo would drop a component: the durations are {shown} frames.")
    return counts


def render(components: ArrayLike, durations: ArrayLike) -> np.ndarray:
    """Hold each row of `components` (components, channels) for its duration."""
    return np.asarray(components, dtype=float).repeat(frame_counts(durations), axis=0)


def frame_positions(durations: ArrayLike) -> np.ndarray:
    """Where the middle of each frame falls, for smooth signals: 2.5 is halfway through the third
    component."""
    length = frame_counts(durations).sum()
    edges = np.concatenate([[0], np.asarray(durations, dtype=float).cumsum()])
    middles = (np.arange(length) + 0.5) * (edges[-1] / length)
    return np.interp(middles, edges, np.arange(len(edges)))


def runs(symbols: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """The inverse of `render`: (A, A, B) gives (A, B) and (2, 1). A symbol may be a row."""
    values = np.asarray(symbols)
    changed = (values[1:] != values[:-1]).any(axis=tuple(range(1, values.ndim)))
    starts = np.concatenate([[0], np.flatnonzero(changed) + 1])
    return values[starts], np.diff(starts, append=len(values))
