"""Bring sequences to one length, for estimators that need a table or a cube."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import TransformerMixin

import tgbench
from tgbench_models.base import SequenceEstimator


class _FixedLength(TransformerMixin, SequenceEstimator):
    def __init__(self, length: int | None = None, flatten: bool = True) -> None:
        self.length = length
        self.flatten = flatten

    @abstractmethod
    def _fitted(self, frames: np.ndarray) -> np.ndarray: ...

    def fit(self, X: Sequence[Any], y: Any = None) -> Self:
        self._require(["length"] * (self.length is not None))
        longest = max(map(len, self._fit_input(X)))
        self.length_ = self.length or longest
        return self

    def transform(self, X: Sequence[Any]) -> np.ndarray:
        """(items, length × channels) with `flatten`, and otherwise (items, length, channels)."""
        cube = np.array([self._fitted(frames) for frames in self._input(X)])
        return cube.reshape(len(cube), -1) if self.flatten else cube


class Resample(_FixedLength):
    """Stretch each sequence to `length` frames, by default those of the longest training item."""

    def _fitted(self, frames: np.ndarray) -> np.ndarray:
        return tgbench.resample(frames, self.length_)


class Pad(_FixedLength):
    """Add zeros, or cut, to `length` frames, by default those of the longest training item."""

    def _fitted(self, frames: np.ndarray) -> np.ndarray:
        return tgbench.pad(frames, self.length_)
