"""Sequences of unequal length as two flat arrays, which hash, travel and store quickly."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np


class Ragged(NamedTuple):
    frames: np.ndarray
    lengths: np.ndarray

    @classmethod
    def of(cls, sequences: Sequence[np.ndarray]) -> "Ragged":
        frames = np.ascontiguousarray(np.concatenate(sequences, dtype=float))
        return cls(frames, np.array([len(x) for x in sequences]))

    def split(self) -> list[np.ndarray]:
        ends = self.lengths.cumsum().tolist()
        return [self.frames[start:end] for start, end in zip([0, *ends], ends, strict=False)]
