"""Fitted classifiers of scikit-learn, aeon, sktime and tslearn, each given its own layout."""

from collections.abc import Callable
from functools import partial

import numpy as np
from sklearn.base import BaseEstimator

from tgbench_models.adapters.foreign import laid_out
from tgbench_models.adapters.inspection import library_of
from tgbench_models.sequences import Sequences


def predictor(estimator: BaseEstimator) -> Callable[[Sequences], object] | None:
    """Its `predict`, for a list of (time, channels) arrays; None if it is of no such library."""
    library = library_of(estimator)
    return partial(_predict, estimator, library) if library else None


def _predict(estimator: BaseEstimator, library: str, X: Sequences) -> object:
    if library != "sklearn":
        return estimator.predict(laid_out(X, library))
    if len({len(frames) for frames in X}) > 1:
        raise ValueError(
            "it was fitted on a table, and the items differ in length. Pass a function "
            "predict(X) that brings them to one length as in training."
        )
    if X[0].shape[1] > 1:
        raise ValueError(
            f"it was fitted on a table, and there is no telling how the {X[0].shape[1]} channels "
            "lay in a row. Pass a function predict(X) that flattens the items as in training."
        )
    return estimator.predict(np.array(X)[:, :, 0])
