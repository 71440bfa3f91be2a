"""Models too simple to solve a sound task, with which audits and probes find shortcuts."""

from collections.abc import Callable, Sequence
from typing import Self

import numpy as np
from scipy.spatial import KDTree
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.metrics import pairwise_distances_argmin

from tgbench.time.components import runs
from tgbench.time.frames import pad, resample


class NearestNeighbour(ClassifierMixin, BaseEstimator):
    """The label of the training item whose `view` is nearest; views are zero-padded to match."""

    def __init__(self, view: Callable[[np.ndarray], np.ndarray]) -> None:
        self.view = view

    def fit(self, X: Sequence[np.ndarray], y: np.ndarray) -> Self:
        views = [self.view(frames) for frames in X]
        # What lies beyond the longest training item adds the same to every distance.
        self.length_ = max(map(len, views))
        self.templates_, self.labels_ = self._flat(views), np.asarray(y)
        return self

    def predict(self, X: Sequence[np.ndarray]) -> np.ndarray:
        queries = self._flat([self.view(frames) for frames in X])
        return self.labels_[pairwise_distances_argmin(queries, self.templates_)]

    def _flat(self, views: list[np.ndarray]) -> np.ndarray:
        return np.array([pad(view, self.length_).ravel() for view in views])


class Lookup(RegressorMixin, BaseEstimator):
    """The mean target of the training frames whose last `memory` inputs are nearest."""

    def __init__(self, memory: int) -> None:
        self.memory = memory

    def fit(self, X: Sequence[np.ndarray], y: Sequence[np.ndarray]) -> Self:
        keys = np.concatenate([self._keys(frames) for frames in X])
        # Rounded, so that two passes through one input count as the same.
        distinct, key_of = np.unique(keys.round(8), axis=0, return_inverse=True)
        targets = np.concatenate(y)
        sums = np.column_stack([np.bincount(key_of, column) for column in targets.T])
        self.keys_, self.targets_ = KDTree(distinct), sums / np.bincount(key_of)[:, None]
        return self

    def predict(self, X: Sequence[np.ndarray]) -> list[np.ndarray]:
        return [self.targets_[self.keys_.query(self._keys(frames))[1]] for frames in X]

    def _keys(self, frames: np.ndarray) -> np.ndarray:
        times = np.arange(len(frames))
        return np.hstack([frames[np.maximum(times - lag, 0)] for lag in range(self.memory)])


def nothing(frames: np.ndarray) -> np.ndarray:
    return np.zeros((1, 1))


def length(frames: np.ndarray) -> np.ndarray:
    return np.array([[len(frames)]])


def mean_frame(frames: np.ndarray) -> np.ndarray:
    return frames.mean(axis=0, keepdims=True)


def ends(frames: np.ndarray) -> np.ndarray:
    return frames[[0, -1]]


def resampled(frames: np.ndarray) -> np.ndarray:
    return resample(frames, 64)


def collapsed(frames: np.ndarray) -> np.ndarray:
    return runs(frames)[0]


def as_they_come(frames: np.ndarray) -> np.ndarray:
    return frames
