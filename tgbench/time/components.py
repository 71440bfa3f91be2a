"""Sequences as components with durations: change the durations, then render them as frames."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from tgbench.errors import InputError


def stretch(durations: ArrayLike, factor: float) -> np.ndarray:
    """Change the tempo and keep the rhythm: multiply every duration by one factor.

    Parameters
    ----------
    durations : array of shape (components,)
        In frames. They need not be whole.
    factor : float
        Positive; 2 is twice as long.

    Returns
    -------
    array of shape (components,)

    Examples
    --------
    >>> import tgbench
    >>> tgbench.stretch([4, 12], 0.5).tolist()
    [2.0, 6.0]
    """
    if not 0 < factor < np.inf:
        raise InputError(f"A stretch must be a positive number, not {factor}.")
    return np.asarray(durations, dtype=float) * factor


def warp(durations: ArrayLike, factor: float, rng: np.random.Generator) -> np.ndarray:
    """Change the rhythm and keep the order: lengthen a random half of the components.

    The total stays as it was, so that a warp is no stretch in disguise.

    Parameters
    ----------
    durations : array of shape (components,)
        In frames.
    factor : float
        How many times longer that half becomes, against the rest.
    rng : numpy.random.Generator
        Chooses the half.

    Returns
    -------
    array of shape (components,)

    Examples
    --------
    >>> import numpy as np
    >>> import tgbench
    >>> warped = tgbench.warp([4, 4, 4, 4], 3, np.random.default_rng(0))
    >>> sorted(warped.tolist())
    [2.0, 2.0, 6.0, 6.0]
    """
    before = np.asarray(durations, dtype=float)
    count = len(before)
    half = (count + rng.integers(2)) // 2  # an odd count is rounded up or down by chance
    lengthened = rng.permutation(count) < half
    after = np.where(lengthened, stretch(before, factor), before)
    return after * (before.sum() / after.sum())


@dataclass(frozen=True)
class Tempo:
    """How one item is to be played. A `GeneratedTask` is given one with each item to draw.

    Parameters
    ----------
    stretch : float
        The factor on every duration.
    warp : float, optional
        The factor of a warp that follows the stretch.

    Examples
    --------
    >>> import numpy as np
    >>> import tgbench
    >>> tgbench.Tempo(stretch=2).apply([4, 12], np.random.default_rng(0)).tolist()
    [8.0, 24.0]
    """

    stretch: float = 1.0
    warp: float | None = None

    def apply(self, durations: ArrayLike, rng: np.random.Generator) -> np.ndarray:
        """The `durations`, of shape (components,), at this tempo. Only a warp uses `rng`."""
        stretched = stretch(durations, self.stretch)
        return stretched if self.warp is None else warp(stretched, self.warp, rng)


def frame_counts(durations: ArrayLike) -> np.ndarray:
    """Give each component a whole number of frames.

    The boundaries are rounded and not the durations, so that errors do not add up.

    Parameters
    ----------
    durations : array of shape (components,)
        In frames. `InputError` is raised if a component would get none.

    Returns
    -------
    integer array of shape (components,)

    Examples
    --------
    >>> import tgbench
    >>> tgbench.frame_counts([1.4, 1.4, 1.4]).tolist()
    [1, 2, 1]
    """
    ends = (np.asarray(durations, dtype=float).cumsum() + 0.5).astype(np.intp)
    counts = ends.copy()
    counts[1:] -= ends[:-1]
    if counts.min() < 1:
        shortest = float(np.min(np.asarray(durations)))
        raise InputError(
            f"This tempo would drop a component: the shortest lasts {shortest:.2g} frames. "
            "Make the durations longer, or less unequal."
        )
    return counts


def render(components: ArrayLike, durations: ArrayLike) -> np.ndarray:
    """Make the frames of a signal that moves in steps: hold each component for its duration.

    Parameters
    ----------
    components : array of shape (components, channels)
        The value of each.
    durations : array of shape (components,)
        In frames, rounded by `frame_counts`.

    Returns
    -------
    array of shape (time, channels)

    Examples
    --------
    >>> import tgbench
    >>> tgbench.render([[1, 0], [0, 1]], [2, 1]).tolist()
    [[1.0, 0.0], [1.0, 0.0], [0.0, 1.0]]
    """
    return np.asarray(components, dtype=float).repeat(frame_counts(durations), axis=0)


def frame_positions(durations: ArrayLike) -> np.ndarray:
    """Find where to sample a smooth signal: the place of each frame's middle in the components.

    Parameters
    ----------
    durations : array of shape (components,)
        In frames.

    Returns
    -------
    array of shape (time,)
        2.5 is halfway through the third component.

    Examples
    --------
    >>> import tgbench
    >>> tgbench.frame_positions([2, 1]).tolist()
    [0.25, 0.75, 1.5]
    """
    length = frame_counts(durations).sum()
    edges = np.concatenate([[0], np.asarray(durations, dtype=float).cumsum()])
    middles = (np.arange(length) + 0.5) * (edges[-1] / length)
    return np.interp(middles, edges, np.arange(len(edges)))


def runs(symbols: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """Get components and durations back from frames: the inverse of `render`.

    Parameters
    ----------
    symbols : array of shape (time,) or (time, channels)
        Equal neighbours make one run.

    Returns
    -------
    components : array of shape (runs,) or (runs, channels)
    counts : integer array of shape (runs,)

    Examples
    --------
    >>> import tgbench
    >>> components, counts = tgbench.runs(["A", "A", "B"])
    >>> components.tolist(), counts.tolist()
    (['A', 'B'], [2, 1])
    """
    values = np.asarray(symbols)
    channel_axes = tuple(range(1, values.ndim))
    changed = (values[1:] != values[:-1]).any(axis=channel_axes)
    starts = np.concatenate([[0], np.flatnonzero(changed) + 1])
    return values[starts], np.diff(starts, append=len(values))
