"""Stand-ins for an estimator, through which a job asks it in the way that it has declared."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

_TAKE_STRETCHES = ("predict", "predict_proba", "predict_steps")


class Told:
    """Gives an estimator each item's stretch. A single number stands for all items."""

    def __init__(self, estimator: Any, training: ArrayLike, queries: ArrayLike) -> None:
        self.estimator, self._training, self._queries = estimator, training, queries

    def fit(self, X: Sequence[np.ndarray], y: Any) -> object:
        return self.estimator.fit(X, y, stretch=np.full(len(X), self._training, dtype=float))

    def __getattr__(self, name: str) -> Any:
        found = getattr(self.estimator, name)
        return self._with_stretches(found) if name in _TAKE_STRETCHES else found

    def _with_stretches(self, method: Callable[..., Any]) -> Callable[..., Any]:
        return lambda X: method(X, stretch=np.full(len(X), self._queries, dtype=float))


class AskedOnce:
    """For a fitted classifier that answers with its likeliest class: one call gives both."""

    def __init__(self, classifier: Any) -> None:
        self._classifier = classifier
        self.classes_ = classifier.classes_

    def predict(self, X: Sequence[np.ndarray]) -> np.ndarray:
        self._probabilities = self._classifier.predict_proba(X)
        return self.classes_[self._probabilities.argmax(axis=1)]

    def predict_proba(self, X: Sequence[np.ndarray]) -> np.ndarray:
        """Those of the items that `predict` was given."""
        return self._probabilities
