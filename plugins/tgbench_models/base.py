"""What every built-in estimator shares: checked input, class labels and a score."""

from abc import ABC, abstractmethod
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.metrics import r2_score
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted

from tgbench_models.sequences import Sequences, SequencesLike, as_sequences

Seed = int | np.random.RandomState | None


class SequenceEstimator(BaseEstimator, ABC):
    """An estimator of sequences. Once fitted it has `n_channels_` and `device_`."""

    @abstractmethod
    def check_params(self) -> None:
        """Raise a ValueError that names the first bad parameter. It needs no data."""

    def _begin_fit(self, X: Sequences) -> None:
        self.check_params()
        self.n_channels_ = X[0].shape[1]
        self.device_ = "cpu"

    def _queries(self, X: SequencesLike) -> Sequences:
        check_is_fitted(self)
        return as_sequences(X, channels=self.n_channels_)


class SequenceClassifier(ClassifierMixin, SequenceEstimator):
    """Gives each sequence one label."""

    @abstractmethod
    def _fit(self, X: Sequences, y: np.ndarray) -> None:
        """y holds indices into `classes_`."""

    @abstractmethod
    def _predict(self, X: Sequences) -> np.ndarray:
        """Indices into `classes_`."""

    def fit(self, X: SequencesLike, y: ArrayLike) -> Self:
        """Learn from X, a list of (time, channels) arrays, and y, one label for each."""
        self._fit(*self._training_set(X, y))
        return self

    def predict(self, X: SequencesLike) -> np.ndarray:
        """A label for each (time, channels) array of X."""
        indices = self._predict(self._queries(X))
        return self.classes_[indices]

    def _training_set(self, X: SequencesLike, y: ArrayLike) -> tuple[Sequences, np.ndarray]:
        """Begins a fit, and returns what `_fit` takes."""
        items, labels = as_sequences(X), np.asarray(y)
        if labels.ndim != 1:
            raise ValueError(f"y has shape {labels.shape}, not one label a sequence.")
        _require_pairs(len(items), len(labels))
        self._begin_fit(items)
        self.classes_, indices = np.unique(labels, return_inverse=True)
        return items, indices


class SequenceRegressor(RegressorMixin, SequenceEstimator):
    """Gives each frame a row of outputs."""

    @abstractmethod
    def _fit(self, X: Sequences, y: Sequences) -> None: ...

    @abstractmethod
    def _predict(self, X: Sequences) -> Sequences: ...

    def fit(self, X: SequencesLike, y: SequencesLike) -> Self:
        """Learn from X, a list of (time, channels) arrays, and y, one of (time, outputs) arrays."""
        self._fit(*self._training_set(X, y))
        return self

    def predict(self, X: SequencesLike) -> Sequences:
        """A (time, outputs) array for each (time, channels) array of X."""
        return self._predict(self._queries(X))

    def score(self, X: SequencesLike, y: SequencesLike) -> float:
        """R² over all frames. The stock method gives NaN for sequences of unequal length."""
        return r2_score(np.concatenate(as_sequences(y, "y")), np.concatenate(self.predict(X)))

    def _training_set(self, X: SequencesLike, y: SequencesLike) -> tuple[Sequences, Sequences]:
        """Begins a fit, and returns what `_fit` takes."""
        items, targets = as_sequences(X), as_sequences(y, "y")
        _require_pairs(len(items), len(targets))
        for index, (item, target) in enumerate(zip(items, targets, strict=True)):
            if len(item) != len(target):
                raise ValueError(f"X[{index}] has {len(item)} frames, y[{index}] {len(target)}.")
        self._begin_fit(items)
        return items, targets


def generator(random_state: Seed) -> np.random.Generator:
    """A Generator, which tgbench's warps need, from scikit-learn's kind of seed."""
    return np.random.default_rng(check_random_state(random_state).randint(2**31))


def as_probabilities(estimates: np.ndarray) -> np.ndarray:
    """Least-squares estimates of one-hot codes, (items, classes), as rows that sum to 1.

    Such an estimate approaches the class's probability, but nothing holds it above 0.
    """
    shares = np.maximum(estimates, 0)
    shares[shares.sum(axis=1) == 0] = 1
    return shares / shares.sum(axis=1, keepdims=True)


def _require_pairs(sequences: int, answers: int) -> None:
    if sequences != answers:
        raise ValueError(f"X has {sequences} sequences, but y has {answers} entries.")
