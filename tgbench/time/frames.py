"""Stretches and warps of recorded frames, of shape (time, channels).

A frame stands for the middle of its share of the time. Beyond the ends, the end frames hold.
"""

import numpy as np

from tgbench.time.components import stretch, warp


def sample_at(frames: np.ndarray, positions: np.ndarray) -> np.ndarray:
    """Linear interpolation at fractional frame numbers."""
    positions = np.minimum(np.maximum(positions, 0), len(frames) - 1)
    below = positions.astype(np.intp)
    above = np.minimum(below + 1, len(frames) - 1)
    left = frames.take(below, axis=0)
    return left + (positions - below)[:, None] * (frames.take(above, axis=0) - left)


def resample(frames: np.ndarray, length: int) -> np.ndarray:
    """The same signal in `length` frames."""
    return _retime(frames, np.array([len(frames)]), np.array([length]))


def stretch_frames(frames: np.ndarray, factor: float) -> np.ndarray:
    """The same signal, `factor` times as long."""
    return resample(frames, max(1, round(float(stretch(len(frames), factor)))))


def warp_frames(
    frames: np.ndarray, factor: float, rng: np.random.Generator, segments: int = 4
) -> np.ndarray:
    """Cut into equal segments, and make a random half `factor` times longer than the rest."""
    before = np.full(segments, len(frames) / segments)
    return _retime(frames, before, warp(before, factor, rng))


def pad(frames: np.ndarray, length: int) -> np.ndarray:
    """Exactly `length` frames: zeros are added at the end, or the end is cut."""
    padded = np.zeros((length, frames.shape[1]))
    padded[: len(frames)] = frames[:length]
    return padded


def _retime(frames: np.ndarray, before: np.ndarray, after: np.ndarray) -> np.ndarray:
    """Play segments that last `before` frames so that they last `after`."""
    pieces = []
    source = target = 0.0
    for old, new in zip(before.tolist(), after.tolist(), strict=True):
        step = old / new
        middles = np.arange(round(target), round(target + new)) + 0.5
        pieces.append(sample_at(_low_pass(frames, step), source + (middles - target) * step - 0.5))
        source, target = source + old, target + new
    return np.concatenate(pieces)


def _low_pass(frames: np.ndarray, step: float) -> np.ndarray:
    """Remove what would alias when only every `step`th frame is kept."""
    if step <= 1:
        return frames
    from scipy.ndimage import gaussian_filter1d  # slow to import, and most tasks never need it

    # A frame is taken to be blurred over half its width already; this adds what is missing.
    sigma = 0.5 * (step**2 - 1) ** 0.5
    return gaussian_filter1d(frames, sigma, axis=0, mode="nearest", output=float)
