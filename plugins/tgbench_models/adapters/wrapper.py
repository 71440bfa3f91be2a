"""What the classifiers that hold another one share."""

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.utils.metaestimators import available_if

from tgbench_models import require
from tgbench_models.adapters.inspection import final_estimator, gives_probabilities
from tgbench_models.base import SequenceClassifier
from tgbench_models.sequences import Sequences, SequencesLike


class Wrapper(SequenceClassifier):
    """Fits a clone of `estimator`, and passes on its probabilities, device and weights."""

    estimator: BaseEstimator

    def check_params(self) -> None:
        """Raise a ValueError that names the first bad parameter, here or in `estimator`."""
        complete = all(hasattr(self.estimator, name) for name in ("fit", "predict", "get_params"))
        if isinstance(self.estimator, type) or not complete:
            wanted = "an instance of a classifier, with fit, predict and get_params"
            require.refuse("estimator", wanted, self.estimator)
        if hasattr(self.estimator, "check_params"):
            self.estimator.check_params()

    @property
    def n_weights_(self) -> int:
        """The inner classifier's trained weights. Absent if it does not count them."""
        return final_estimator(self.estimator_).n_weights_

    @property
    def _inner(self) -> BaseEstimator:
        return getattr(self, "estimator_", self.estimator)

    def _gives_probabilities(self) -> bool:
        return gives_probabilities(self._inner)

    @available_if(_gives_probabilities)
    def predict_proba(self, X: SequencesLike) -> np.ndarray:
        """The inner classifier's probabilities, (items, classes). Absent if it has none."""
        items = self._laid_out(self._queries(X))
        return np.asarray(self.estimator_.predict_proba(items), dtype=float)

    def _fit(self, X: Sequences, y: np.ndarray, **fit_params: object) -> None:
        self.estimator_ = clone(self.estimator)
        self.estimator_.fit(self._laid_out(X), y, **fit_params)
        self.device_ = str(getattr(final_estimator(self.estimator_), "device_", "cpu"))

    def _predict(self, X: Sequences) -> np.ndarray:
        return np.asarray(self.estimator_.predict(self._laid_out(X))).astype(int)

    def _laid_out(self, X: Sequences) -> object:
        """X as the inner classifier expects it."""
        return X
