"""Sequences of unequal length as two flat arrays, which hash, travel and store quickly."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np


class Ragged(NamedTuple):
    frames: np.ndarray
    lengths: np.ndarray

    @classmethod
    def of(cls, sequences: Sequence[np.ndarray]) -> "Ragged":
        frames = np.ascontiguousarray(np.concatenate(sequences, dtype=float))
        return cls(frames, np.array([len(sequence) for sequence in sequences]))

    def split(self) -> list[np.ndarray]:
        """The sequences, as views of `frames`."""
        bounds = [0, *self.lengths.cumsum().tolist()]
        return [self.frames[start:end] for start, end in pairwise(bounds)]

    def copy(self) -> "Ragged":
        return Ragged(self.frames.copy(), self.lengths)

    def padded(self) -> np.ndarray:
        """(sequences, time, channels), with NaN after each one's end."""
        cube = np.full((len(self.lengths), self.lengths.max(), self.frames.shape[1]), np.nan)
        for row, frames in zip(cube, self.split(), strict=True):
            row[: len(frames)] = frames
        return cube
