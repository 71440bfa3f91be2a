"""The proposal of Wang, Liu & Ahalt, section 6: templates stretch, and the best match wins."""

import numpy as np
from scipy.spatial.distance import cdist

import tgbench
from tgbench_models.base import SequenceClassifier, SequenceEstimator, SequenceRegressor, Sequences


class _TemplateStretch(SequenceEstimator):
    """Each training item is a template, stretched uniformly to the length of the query.

    max_stretch: a template may become this many times longer or shorter. Where none can reach
        the query's length, those that come nearest are used.
    points: a query and a template are compared at this many evenly spaced moments.
    """

    def __init__(self, max_stretch: float = 16, points: int = 64) -> None:
        self.max_stretch = max_stretch
        self.points = points

    def _store(self, X: Sequences) -> None:
        self._require(["points"], ["max_stretch"])
        self.templates_, self.lengths_ = self._sampled(X), np.array([len(x) for x in X])

    def _sampled(self, X: Sequences) -> np.ndarray:
        return np.array([tgbench.resample(frames, self.points).ravel() for frames in X])

    def _nearest(self, X: Sequences) -> np.ndarray:
        nearest = []
        for start in range(0, len(X), 256):
            batch = X[start : start + 256]
            ratios = np.array([len(frames) for frames in batch])[:, None] / self.lengths_
            needed = np.maximum(ratios, 1 / ratios)
            allowed = needed <= np.maximum(self.max_stretch, needed.min(axis=1, keepdims=True))
            distances = cdist(self._sampled(batch), self.templates_, "sqeuclidean")
            nearest.append(np.where(allowed, distances, np.inf).argmin(axis=1))
        return np.concatenate(nearest)


class TemplateStretchClassifier(_TemplateStretch, SequenceClassifier):
    __doc__ = _TemplateStretch.__doc__

    def _fit(self, X: Sequences, y: np.ndarray) -> None:
        self._store(X)
        self.labels_ = y

    def _predict(self, X: Sequences) -> np.ndarray:
        return self.labels_[self._nearest(X)]


class TemplateStretchRegressor(_TemplateStretch, SequenceRegressor):
    """Gives the best template's target, stretched to the length of the query."""

    def _fit(self, X: Sequences, y: Sequences) -> None:
        self._store(X)
        self.targets_ = [target.copy() for target in y]

    def _predict(self, X: Sequences) -> Sequences:
        pairs = zip(X, self._nearest(X), strict=True)
        return [tgbench.resample(self.targets_[best], len(frames)) for frames, best in pairs]
