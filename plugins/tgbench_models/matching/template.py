"""The proposal of Wang, Liu & Ahalt, section 6: templates stretch, and the best match wins."""

import numpy as np
from scipy.spatial.distance import cdist

import tgbench
from tgbench_models import require
from tgbench_models.base import SequenceClassifier, SequenceEstimator, SequenceRegressor
from tgbench_models.sequences import Sequences, lengths_of

PREDICT_BATCH = 256


class TemplateMatcher(SequenceEstimator):
    """Each training item is a template, stretched uniformly to the length of the query."""

    def __init__(self, max_stretch: float = 16, points: int = 64) -> None:
        self.max_stretch = max_stretch
        self.points = points

    def check_params(self) -> None:
        """Raise a ValueError that names the first bad parameter."""
        require.positive(max_stretch=self.max_stretch)
        require.counts(points=self.points)

    def _store(self, X: Sequences) -> None:
        self.templates_ = self._sampled(X)
        self.lengths_ = lengths_of(X)

    def _sampled(self, X: Sequences) -> np.ndarray:
        return np.array([tgbench.resample(frames, self.points).ravel() for frames in X])

    def _nearest(self, X: Sequences) -> np.ndarray:
        nearest = []
        for start in range(0, len(X), PREDICT_BATCH):
            batch = X[start : start + PREDICT_BATCH]
            ratios = lengths_of(batch)[:, None] / self.lengths_
            needed = np.maximum(ratios, 1 / ratios)
            allowed = needed <= np.maximum(self.max_stretch, needed.min(axis=1, keepdims=True))
            distances = cdist(self._sampled(batch), self.templates_, "sqeuclidean")
            nearest.append(np.where(allowed, distances, np.inf).argmin(axis=1))
        return np.concatenate(nearest)


class TemplateStretchClassifier(TemplateMatcher, SequenceClassifier):
    """Classify a sequence at any tempo, by the training item that matches best once stretched.

    `X` is a list of (time, channels) arrays, and `y` has one label for each.

    Parameters
    ----------
    max_stretch : float, default=16
        A template may become this many times longer or shorter. Where none can reach the query's
        length, those that come nearest are used.
    points : int, default=64
        A query and a template are compared at this many evenly spaced moments.

    Examples
    --------
    >>> from tgbench_models import TemplateStretchClassifier
    >>> model = TemplateStretchClassifier().fit([[1, 0, 0], [1, 1, 0]], ["short", "long"])
    >>> model.predict([[1, 1, 0, 0, 0, 0]]).tolist()
    ['short']
    """

    def _fit(self, X: Sequences, y: np.ndarray) -> None:
        self._store(X)
        self.labels_ = y

    def _predict(self, X: Sequences) -> np.ndarray:
        return self.labels_[self._nearest(X)]


class TemplateStretchRegressor(TemplateMatcher, SequenceRegressor):
    """Give the best template's target, stretched to the length of the query.

    `X` is a list of (time, channels) arrays, and `y` a list of (time, outputs) arrays.

    Parameters
    ----------
    max_stretch, points
        As in `TemplateStretchClassifier`.

    Examples
    --------
    >>> from tgbench_models import TemplateStretchRegressor
    >>> model = TemplateStretchRegressor().fit([[0, 1]], [[0, 8]])
    >>> model.predict([[0, 0, 1, 1]])[0].ravel().tolist()
    [0.0, 2.0, 6.0, 8.0]
    """

    def _fit(self, X: Sequences, y: Sequences) -> None:
        self._store(X)
        self.targets_ = [target.copy() for target in y]

    def _predict(self, X: Sequences) -> Sequences:
        pairs = zip(X, self._nearest(X), strict=True)
        return [tgbench.resample(self.targets_[nearest], len(frames)) for frames, nearest in pairs]
