"""What every built-in estimator shares: checked input, class labels and a score."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.metrics import r2_score
from sklearn.utils.validation import check_is_fitted

Sequences = list[np.ndarray]


def as_sequences(X: Sequence[Any], name: str = "X", channels: int | None = None) -> Sequences:
    """Float arrays of shape (time, channels). A one-dimensional item has one channel."""
    items = [np.asarray(item, dtype=float) for item in X]
    if not items:
        raise ValueError(f"{name} holds no sequences.")
    for index, item in enumerate(items):
        if item.ndim == 1:
            items[index] = item = item[:, None]
        if item.ndim != 2 or not item.size:
            raise ValueError(f"{name}[{index}] has shape {item.shape}, not (time, channels).")
        channels = channels or item.shape[1]
        if item.shape[1] != channels:
            raise ValueError(f"{name}[{index}] has {item.shape[1]} channels, not {channels}.")
        if not np.isfinite(item).all():
            raise ValueError(f"{name}[{index}] holds NaN or infinity.")
    return items


def spread(frames: np.ndarray) -> np.ndarray:
    """Each channel's standard deviation, or 1 for a constant channel."""
    return np.where(np.ptp(frames, axis=0) > 0, frames.std(axis=0), 1)


class SequenceEstimator(BaseEstimator):
    def _fit_input(self, X: Sequence[Any], y: Sequence[Any] | None = None) -> Sequences:
        items = as_sequences(X)
        if y is not None and len(y) != len(items):
            raise ValueError(f"X has {len(items)} sequences, but y has {len(y)} entries.")
        self.n_channels_ = items[0].shape[1]
        return items

    def _input(self, X: Sequence[Any]) -> Sequences:
        check_is_fitted(self)
        return as_sequences(X, channels=self.n_channels_)

    def _require(self, counts: Sequence[str] = (), positive: Sequence[str] = ()) -> None:
        """These parameters must be whole numbers above 0, and those numbers above 0."""
        for names, kind, word in ((counts, Integral, "whole number"), (positive, Real, "number")):
            for name in names:
                value: Any = getattr(self, name)
                if not (isinstance(value, kind) and 0 < float(value) < np.inf):
                    raise ValueError(f"{name} must be a {word} above 0, not {value!r}.")


class SequenceClassifier(ClassifierMixin, SequenceEstimator, ABC):
    """X is a list of (time, channels) arrays, and y has one label for each."""

    @abstractmethod
    def _fit(self, X: Sequences, y: np.ndarray) -> None:
        """y holds indices into `classes_`."""

    @abstractmethod
    def _predict(self, X: Sequences) -> np.ndarray:
        """Indices into `classes_`."""

    def fit(self, X: Sequence[Any], y: Any) -> Self:
        items = self._fit_input(X, y)
        if np.ndim(y) != 1:
            raise ValueError(f"y has shape {np.shape(y)}, not one label a sequence.")
        self.classes_, indices = np.unique(y, return_inverse=True)
        self._fit(items, indices)
        return self

    def predict(self, X: Sequence[Any]) -> np.ndarray:
        indices = self._predict(self._input(X))
        return self.classes_[indices]


class SequenceRegressor(RegressorMixin, SequenceEstimator, ABC):
    """X is a list of (time, channels) arrays, and y a list of (time, outputs) arrays."""

    @abstractmethod
    def _fit(self, X: Sequences, y: Sequences) -> None: ...

    @abstractmethod
    def _predict(self, X: Sequences) -> Sequences: ...

    def fit(self, X: Sequence[Any], y: Sequence[Any]) -> Self:
        items, targets = self._fit_input(X, y), as_sequences(y, "y")
        for index, (item, target) in enumerate(zip(items, targets, strict=True)):
            if len(item) != len(target):
                raise ValueError(f"X[{index}] has {len(item)} frames, y[{index}] {len(target)}.")
        self._fit(items, targets)
        return self

    def predict(self, X: Sequence[Any]) -> Sequences:
        return self._predict(self._input(X))

    def score(self, X: Sequence[Any], y: Sequence[Any]) -> float:
        """R² over all frames. The stock method gives NaN for sequences of unequal length."""
        return r2_score(np.concatenate(as_sequences(y, "y")), np.concatenate(self.predict(X)))
