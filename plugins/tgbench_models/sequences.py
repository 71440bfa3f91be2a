"""Lists of (time, channels) arrays: checking them, and scaling their channels."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

Sequences = list[np.ndarray]
SequencesLike = Sequence[ArrayLike] | np.ndarray


def as_sequences(X: SequencesLike, name: str = "X", channels: int | None = None) -> Sequences:
    """Float arrays of shape (time, channels). A one-dimensional item has one channel."""
    items = []
    for index, given in enumerate(X):
        item = np.asarray(given, dtype=float)
        if item.ndim == 1:
            item = item[:, None]
        if item.ndim != 2 or item.size == 0:
            raise ValueError(f"{name}[{index}] has shape {item.shape}, not (time, channels).")
        if channels is None:
            channels = item.shape[1]
        if item.shape[1] != channels:
            raise ValueError(f"{name}[{index}] has {item.shape[1]} channels, not {channels}.")
        if not np.isfinite(item).all():
            raise ValueError(f"{name}[{index}] holds NaN or infinity.")
        items.append(item)
    if not items:
        raise ValueError(f"{name} holds no sequences.")
    return items


def lengths_of(X: Sequences) -> np.ndarray:
    """Each sequence's number of frames."""
    return np.array([len(frames) for frames in X])


def bounds_of(X: Sequences) -> np.ndarray:
    """Once the sequences are joined, number i is the rows bounds[i]:bounds[i + 1]."""
    return np.concatenate([[0], lengths_of(X).cumsum()])


def spread(frames: np.ndarray) -> np.ndarray:
    """Each channel's standard deviation, or 1 for a constant channel."""
    return np.where(np.ptp(frames, axis=0) > 0, frames.std(axis=0), 1)


class Scaling(NamedTuple):
    """A linear map for each channel. The default changes nothing."""

    offset: np.ndarray | float = 0.0
    gain: np.ndarray | float = 1.0

    @classmethod
    def onto(cls, low: float, high: float, X: Sequences) -> Self:
        """The map that takes each channel's least value to `low`, and its greatest to `high`."""
        frames = np.concatenate(X)
        extent = np.ptp(frames, axis=0)
        gain = (high - low) / np.where(extent > 0, extent, 1)
        return cls(low - gain * frames.min(axis=0), gain)

    def apply(self, X: Sequences) -> Sequences:
        return [frames * self.gain + self.offset for frames in X]

    def undo(self, X: Sequences) -> Sequences:
        return [(frames - self.offset) / self.gain for frames in X]
