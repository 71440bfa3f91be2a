"""Classifiers of aeon, sktime, tslearn and scikit-learn, as they are."""

from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import FunctionTransformer

from tgbench_models.adapters.fixed_length import Pad, Resample
from tgbench_models.base import SequenceClassifier, Sequences

LIBRARIES = ("aeon", "sktime", "tslearn")


def library_of(estimator: Any) -> str | None:
    """Whose layout of X the estimator expects. That of "sklearn" is a table."""
    if isinstance(estimator, Pipeline):
        return library_of(estimator.steps[0][1])
    packages = [cls.__module__.partition(".")[0] for cls in type(estimator).__mro__]
    if found := next((package for package in packages if package in LIBRARIES), None):
        return found
    if packages[0] != "sklearn" or isinstance(estimator, FunctionTransformer):
        return None
    # A search or an ensemble passes X on to the estimators inside it.
    inner = [
        getattr(estimator, "estimator", None),
        *dict(getattr(estimator, "estimators", {})).values(),
    ]
    inside = {library_of(each) for each in inner if hasattr(each, "fit")} or {"sklearn"}
    return inside.pop() if len(inside) == 1 else None


class ForeignClassifier(SequenceClassifier):
    """Hands sequences to a classifier of aeon, sktime or tslearn in the layout that it expects."""

    def __init__(self, estimator: Any) -> None:
        self.estimator = estimator

    def _fit(self, X: Sequences, y: np.ndarray) -> None:
        self.estimator_ = clone(self.estimator)
        self.estimator_.fit(self._laid_out(X), y)

    def _predict(self, X: Sequences) -> np.ndarray:
        return np.asarray(self.estimator_.predict(self._laid_out(X))).astype(int)

    def _laid_out(self, X: Sequences) -> Any:
        library = library_of(self.estimator)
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


def adapt(estimator: Any) -> dict[str, Any] | None:
    """One that needs equal lengths is entered both ways, since the choice can decide its score."""
    library = library_of(estimator)
    if library is None:
        return _after_own_transformer(estimator)
    table = library == "sklearn"
    wrapped = estimator if table else ForeignClassifier(estimator)
    if not table and _takes_unequal_lengths(estimator, library):
        return {"": wrapped}
    return {
        f"+{name}": Pipeline([(name, transformer(flatten=table)), ("model", wrapped)])
        for name, transformer in {"pad": Pad, "resample": Resample}.items()
    }


def _after_own_transformer(estimator: Any) -> dict[str, Any] | None:
    """A pipeline of Pad or Resample and then another library's steps, which need their layout."""
    if not (isinstance(estimator, Pipeline) and isinstance(estimator[0], Pad | Resample)):
        return None
    if len(estimator) < 2 or library_of(estimator[1]) not in LIBRARIES:
        return None
    first = clone(estimator[0]).set_params(flatten=False)
    rest = estimator[1] if len(estimator) == 2 else estimator[1:]
    return {"": Pipeline([(estimator.steps[0][0], first), ("model", ForeignClassifier(rest))])}


def _takes_unequal_lengths(estimator: Any, library: str) -> bool:
    if library == "tslearn":
        return bool(getattr(estimator.__sklearn_tags__(), "allow_variable_length", False))
    return hasattr(estimator, "get_tag") and estimator.get_tag("capability:unequal_length")
