"""Stretches and warps of recorded frames, of shape (time, channels) or (time,).

A frame stands for the middle of its share of the time. Beyond the ends, the end frames hold.
"""

import numpy as np

from tgbench.time.components import stretch, warp

# Where frames are dropped, the filter's width grows with the step. From this step on, it is run
# only at the frames that are read, or its cost would grow with the square of the length.
SPARSE_STEP = 32


def sample_at(frames: np.ndarray, positions: np.ndarray) -> np.ndarray:
    """Read a signal between its frames, by linear interpolation.

    Parameters
    ----------
    frames : array of shape (time, channels) or (time,)
        The recording.
    positions : array of shape (samples,)
        Frame numbers, which need not be whole. Beyond the ends, the end frames hold.

    Returns
    -------
    array of shape (samples, channels)

    Examples
    --------
    >>> import numpy as np
    >>> import tgbench
    >>> tgbench.sample_at(np.array([[0.0], [10.0]]), np.array([0.25, 7])).tolist()
    [[2.5], [10.0]]
    """
    positions = np.minimum(np.maximum(positions, 0), len(frames) - 1)
    below = positions.astype(np.intp)
    above = np.minimum(below + 1, len(frames) - 1)
    frames = np.asarray(frames)
    if frames.dtype.kind != "f":  # a difference of small integers would wrap round
        frames = frames.astype(float)
    left, shares = frames.take(below, axis=0), positions - below
    if frames.ndim > 1:
        shares = shares[:, None]
    return left + shares * (frames.take(above, axis=0) - left)


def resample(frames: np.ndarray, length: int) -> np.ndarray:
    """Play a recording in a given number of frames. Speeding up is anti-aliased.

    Parameters
    ----------
    frames : array of shape (time, channels) or (time,)
        The recording.
    length : int
        The number of frames wanted.

    Returns
    -------
    array of shape (length, channels)

    Examples
    --------
    >>> import numpy as np
    >>> import tgbench
    >>> tgbench.resample(np.array([[0.0], [4.0]]), 4).tolist()
    [[0.0], [1.0], [3.0], [4.0]]
    """
    return _retime(frames, np.array([len(frames)]), np.array([length]))


def stretch_frames(frames: np.ndarray, factor: float) -> np.ndarray:
    """Change a recording's tempo, and keep its rhythm.

    Parameters
    ----------
    frames : array of shape (time, channels) or (time,)
        The recording.
    factor : float
        Positive; 2 is twice as long.

    Returns
    -------
    array of shape (round(time * factor), channels)
        At least one frame.

    Examples
    --------
    >>> import numpy as np
    >>> import tgbench
    >>> tgbench.stretch_frames(np.zeros((10, 3)), 2.5).shape
    (25, 3)
    """
    length = float(stretch(len(frames), factor))
    return resample(frames, max(1, round(length)))


def warp_frames(
    frames: np.ndarray, factor: float, rng: np.random.Generator, segments: int = 4
) -> np.ndarray:
    """Change a recording's rhythm, and keep its order and its length.

    Parameters
    ----------
    frames : array of shape (time, channels) or (time,)
        The recording.
    factor : float
        A random half of the segments become this many times longer than the rest.
    rng : numpy.random.Generator
        Chooses the half.
    segments : int
        The number of equal parts that the recording is cut into.

    Returns
    -------
    array of shape (time, channels)

    Examples
    --------
    >>> import numpy as np
    >>> import tgbench
    >>> step = tgbench.render([[0], [1]], [20, 20])
    >>> warped = tgbench.warp_frames(step, 3, np.random.default_rng(0), segments=2)
    >>> sorted(tgbench.runs(warped > 0.5)[1].tolist())
    [10, 30]
    """
    before = np.full(segments, len(frames) / segments)
    return _retime(frames, before, warp(before, factor, rng))


def pad(frames: np.ndarray, length: int) -> np.ndarray:
    """Bring a recording to a given length without a change of tempo.

    Parameters
    ----------
    frames : array of shape (time, channels) or (time,)
        The recording.
    length : int
        Zeros are added at the end, or the end is cut.

    Returns
    -------
    array of shape (length, channels)

    Examples
    --------
    >>> import numpy as np
    >>> import tgbench
    >>> tgbench.pad(np.ones((2, 1)), 3).tolist()
    [[1.0], [1.0], [0.0]]
    """
    padded = np.zeros((length, *np.shape(frames)[1:]))
    padded[: len(frames)] = frames[:length]
    return padded


def _retime(frames: np.ndarray, before: np.ndarray, after: np.ndarray) -> np.ndarray:
    """Play segments that last `before` frames so that they last `after`."""
    pieces = []
    old_start = new_start = 0.0
    for old_length, new_length in zip(before.tolist(), after.tolist(), strict=True):
        step = old_length / new_length
        middles = np.arange(round(new_start), round(new_start + new_length)) + 0.5
        positions = old_start + (middles - new_start) * step - 0.5
        pieces.append(_sample_low_passed(np.asarray(frames), positions, step))
        old_start += old_length
        new_start += new_length
    return np.concatenate(pieces)


def _sample_low_passed(frames: np.ndarray, positions: np.ndarray, step: float) -> np.ndarray:
    """Without what would alias, since only every `step`th frame is kept."""
    if step <= 1 or not len(positions):
        return sample_at(frames, positions)
    from scipy.ndimage import gaussian_filter1d  # slow to import, and most tasks never need it

    # A frame is taken to be blurred over half its width already; this adds what is missing.
    sigma = 0.5 * (step**2 - 1) ** 0.5
    if step < SPARSE_STEP:
        blurred = gaussian_filter1d(frames, sigma, axis=0, mode="nearest", output=float)
        return sample_at(blurred, positions)
    radius = round(4 * sigma)  # as scipy has it
    weights = np.exp(-0.5 * (np.arange(-radius, radius + 1) / sigma) ** 2)
    weights /= weights.sum()
    held = frames.take(np.arange(-radius, len(frames) + radius), axis=0, mode="clip")
    blurred = np.zeros(frames.shape)
    below = positions.clip(0, len(frames) - 1).astype(np.intp)
    for frame in np.minimum([*below, *(below + 1)], len(frames) - 1):
        blurred[frame] = weights @ held[frame : frame + len(weights)]
    return sample_at(blurred, positions)
