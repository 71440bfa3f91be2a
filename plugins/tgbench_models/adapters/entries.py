"""How another library's classifier is entered in a run, and under which labels."""

from sklearn.base import BaseEstimator, clone
from sklearn.pipeline import Pipeline

from tgbench_models.adapters import inspection
from tgbench_models.adapters.fixed_length import FixedLength, Pad, Resample
from tgbench_models.adapters.foreign import ForeignClassifier


def entries(estimator: BaseEstimator) -> dict[str, BaseEstimator] | None:
    """Estimators of sequences by the suffix of their label, or None if it needs no adapting."""
    if inspection.is_regressor(estimator):
        return None
    library = inspection.library_of(estimator)
    if library == "sklearn":
        return _at_one_length(estimator, flatten=True)
    sets_length = _sets_its_length(estimator)
    if library is None and not sets_length:
        return None
    join = not inspection.takes_several_channels(estimator)
    mark = "+joined" if join else ""
    wrapped = _wrapped(estimator, join)
    if sets_length or inspection.takes_unequal_lengths(estimator):
        return {mark: wrapped}
    both = _at_one_length(wrapped, flatten=False)
    return {suffix + mark: pipeline for suffix, pipeline in both.items()}


def _at_one_length(estimator: BaseEstimator, flatten: bool) -> dict[str, Pipeline]:
    """Both ways, since the choice can decide the score."""
    return {
        "+pad": Pipeline([("pad", Pad(flatten=flatten)), ("model", estimator)]),
        "+resample": Pipeline([("resample", Resample(flatten=flatten)), ("model", estimator)]),
    }


def _sets_its_length(estimator: BaseEstimator) -> bool:
    """Whether it is, or tunes, a pipeline of Pad or Resample and then another library's steps."""
    if inspection.grid_parameter(estimator):
        return _sets_its_length(estimator.estimator)
    return (
        isinstance(estimator, Pipeline)
        and isinstance(estimator[0], FixedLength)
        and inspection.library_of(estimator[1:]) in inspection.LIBRARIES
    )


def _wrapped(estimator: BaseEstimator, join: bool) -> BaseEstimator:
    """The estimator with a ForeignClassifier round the part that needs another layout."""
    sets_length = _sets_its_length(estimator)
    if inspection.grid_parameter(estimator):
        # sktime's classifiers lack the tags that a search of scikit-learn asks for.
        if sets_length or inspection.library_of(estimator) == "sktime":
            return _wrapped_inside(estimator, join)
    elif sets_length:
        (first_name, first), (rest_name, _) = estimator.steps[:2]
        rest = estimator[1] if len(estimator) == 2 else estimator[1:]
        return Pipeline([(first_name, _unflattened(first)), (rest_name, _wrapped(rest, join))])
    return ForeignClassifier(estimator, join_channels=join)


def _wrapped_inside(search: BaseEstimator, join: bool) -> BaseEstimator:
    """The same search over the wrapped estimator, whose parameters have longer names."""
    tuned = search.estimator
    grids = []
    for grid in inspection.grids_of(search):
        renamed = {}
        for name, values in grid.items():
            if isinstance(values, list | tuple):
                values = [_unflattened(value) for value in values]
            renamed[_new_name(name, tuned)] = values
        grids.append(renamed)
    changes = {"estimator": _wrapped(tuned, join), str(inspection.grid_parameter(search)): grids}
    if getattr(search, "resource", "n_samples") != "n_samples":  # a halving search's budget
        changes["resource"] = _new_name(search.resource, tuned)
    return clone(search).set_params(**changes)


def _new_name(name: str, tuned: BaseEstimator) -> str:
    """What a parameter of `tuned` is called once `_wrapped` has been at it."""
    if not _sets_its_length(tuned):
        return f"estimator__{name}"
    (first_name, _), (rest_name, _) = tuned.steps[:2]
    step, separator, parameter = name.partition("__")
    if step == first_name:
        return name
    if len(tuned) == 2:
        return f"{rest_name}__estimator{separator}{parameter}"
    return f"{rest_name}__estimator__{name}"


def _unflattened(step: object) -> object:
    """The libraries need the time axis, which Pad and Resample flatten by default."""
    return clone(step).set_params(flatten=False) if isinstance(step, FixedLength) else step
