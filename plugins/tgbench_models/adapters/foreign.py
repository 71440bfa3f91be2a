"""Classifiers of aeon, sktime and tslearn, as they are."""

import numpy as np
from sklearn.base import BaseEstimator

from tgbench_models import require
from tgbench_models.adapters.inspection import library_of
from tgbench_models.adapters.wrapper import Wrapper
from tgbench_models.sequences import Sequences


class ForeignClassifier(Wrapper):
    """Hand sequences to a classifier of aeon, sktime or tslearn in the layout that it expects.

    `X` is a list of (time, channels) arrays, and `y` has one label for each. A run wraps such a
    classifier by itself, so this class is for calling one directly.

    Parameters
    ----------
    estimator : classifier
        One of those libraries', or a search or a pipeline over them. A clone of it is fitted, as
        `estimator_`.
    join_channels : bool, default=False
        Lay each item's channels end to end, for a classifier that takes only one.

    Examples
    --------
    >>> from aeon.classification import DummyClassifier
    >>> from tgbench_models import ForeignClassifier
    >>> model = ForeignClassifier(DummyClassifier())
    >>> model.fit([[0, 1, 2], [0, 2], [2, 1]], ["up", "up", "down"]).predict([[1, 0]]).tolist()
    ['up']
    """

    def __init__(self, estimator: BaseEstimator, join_channels: bool = False) -> None:
        self.estimator = estimator
        self.join_channels = join_channels

    def check_params(self) -> None:
        """Raise a ValueError that names the first bad parameter, here or in `estimator`."""
        require.flags(join_channels=self.join_channels)
        super().check_params()

    def _laid_out(self, X: Sequences) -> object:
        if self.join_channels:
            X = [frames.T.reshape(-1, 1) for frames in X]
        return laid_out(X, library_of(self.estimator))


def laid_out(X: Sequences, library: str | None) -> object:
    """The items as that library expects them."""
    if library == "tslearn":
        from tslearn.utils import to_time_series_dataset

        return to_time_series_dataset(X)
    channels_first = [np.ascontiguousarray(frames.T) for frames in X]
    if len({len(frames) for frames in X}) == 1:
        return np.array(channels_first)
    if library == "sktime":
        import pandas as pd

        return [pd.DataFrame(frames) for frames in X]
    return channels_first
