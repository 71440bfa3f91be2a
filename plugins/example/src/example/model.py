from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin

import tgbench


class Centroids(ClassifierMixin, BaseEstimator):
    """The nearest class mean, after resampling. X is a list of (time, channels) arrays."""

    def __init__(self, frames: int = 32) -> None:
        self.frames = frames

    def fit(self, X: list[np.ndarray], y: np.ndarray) -> Self:
        self.classes_ = np.unique(y)
        rows = self._rows(X)
        self.means_ = np.array([rows[np.asarray(y) == c].mean(axis=0) for c in self.classes_])
        return self

    def predict(self, X: list[np.ndarray]) -> np.ndarray:
        distances = np.square(self._rows(X)[:, None] - self.means_).sum(axis=2)
        return self.classes_[distances.argmin(axis=1)]

    def _rows(self, X: list[np.ndarray]) -> np.ndarray:
        return np.array([tgbench.resample(x, self.frames).ravel() for x in X])
