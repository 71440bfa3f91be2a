"""What another library's estimator is and can do, also inside a search or a pipeline."""

from collections.abc import Mapping

import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin, clone
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import FunctionTransformer

LIBRARIES = ("aeon", "sktime", "tslearn")
# No tag says that a transformer merges or picks channels, but the libraries' names do.
CHANNEL_WORDS = ("ChannelSelector", "ColumnSelect", "Concatenator")

Grid = Mapping[str, object]


def library_of(estimator: BaseEstimator) -> str | None:
    """Whose layout of X the estimator expects. That of "sklearn" is a table."""
    if library := _home(estimator):
        return library
    if isinstance(estimator, Pipeline):
        steps = _steps(estimator)
        return library_of(steps[0]) if steps else None
    if members := _members(estimator):
        libraries = {library_of(member) for member in members}
        return libraries.pop() if len(libraries) == 1 else None
    if _package(type(estimator)) == "sklearn" and not isinstance(estimator, FunctionTransformer):
        return "sklearn"
    return None


def takes_unequal_lengths(estimator: BaseEstimator) -> bool:
    if isinstance(estimator, Pipeline):
        for step in _steps(estimator):
            if not takes_unequal_lengths(step):
                return False
            if _gives_a_table(step) or _equalises_lengths(step):
                return True
        return True
    if members := _members(estimator):
        return all(takes_unequal_lengths(member) for member in members)
    if _home(estimator) == "tslearn" and hasattr(estimator, "__sklearn_tags__"):
        return bool(getattr(estimator.__sklearn_tags__(), "allow_variable_length", False))
    return bool(_tags(estimator).get("capability:unequal_length", False))


def takes_several_channels(estimator: BaseEstimator) -> bool:
    if isinstance(estimator, Pipeline):
        for step in _steps(estimator):
            if not takes_several_channels(step):
                return False
            if _gives_a_table(step) or _reduces_channels(step):
                return True
        return True
    if members := _members(estimator):
        return all(takes_several_channels(member) for member in members)
    if _home(estimator) == "sktime" and not hasattr(estimator, "predict"):
        return True  # sktime applies a one-channel transformer to each channel
    return bool(_tags(estimator).get("capability:multivariate", True))


def is_regressor(estimator: BaseEstimator) -> bool:
    final = final_estimator(estimator)
    return isinstance(final, RegressorMixin) or _tags(final).get("object_type") == "regressor"


def gives_probabilities(estimator: BaseEstimator) -> bool:
    final = final_estimator(estimator)
    if _home(final) == "tslearn" and getattr(final, "probability", True) is not True:
        return False  # its SVC has the method even where it would raise
    return hasattr(estimator, "predict_proba")


def final_estimator(estimator: BaseEstimator) -> BaseEstimator:
    """The one that answers: a pipeline's last step, or what a search tunes or has chosen."""
    if isinstance(estimator, Pipeline):
        return final_estimator(estimator[-1])
    if hasattr(estimator, "best_estimator_"):
        return final_estimator(estimator.best_estimator_)
    if grid_parameter(estimator):
        return final_estimator(_candidates(estimator)[0])
    return estimator


def grid_parameter(estimator: BaseEstimator) -> str | None:
    """The name under which a search keeps its grids. Those of the libraries tag themselves."""
    if hasattr(estimator, "estimator") and _home(estimator) is None:
        for name in ("param_grid", "param_distributions"):
            if hasattr(estimator, name):
                return name
    return None


def grids_of(search: BaseEstimator) -> list[Grid]:
    grids = getattr(search, str(grid_parameter(search)))
    return [grids] if isinstance(grids, Mapping) else list(grids)


def _candidates(search: BaseEstimator) -> list[BaseEstimator]:
    """The tuned estimator with each listed value, since one such as a metric can change what it
    can do. Values vary one at a time: all combinations could be millions."""
    settings = []
    for grid in grids_of(search):
        listed = {
            name: values
            for name, values in grid.items()
            if isinstance(values, list | tuple | np.ndarray) and len(values) > 0
        }
        first = {name: values[0] for name, values in listed.items()}
        settings.append(first)
        for name, values in listed.items():
            settings += [first | {name: value} for value in values[1:]]
    try:
        changed = [clone(search.estimator).set_params(**_copied(each)) for each in settings]
        # aeon sets tags in its constructors, which only a clone runs again.
        return [clone(candidate) for candidate in changed] or [search.estimator]
    except ValueError:  # a bad grid, which the search itself will report
        return [search.estimator]


def _copied(setting: Grid) -> Grid:
    return {name: clone(value, safe=False) for name, value in setting.items()}


def _members(estimator: BaseEstimator) -> list[BaseEstimator]:
    """Those to which a search, or an ensemble of scikit-learn, passes X on."""
    if grid_parameter(estimator):
        return _candidates(estimator)
    if _package(type(estimator)) != "sklearn":
        return []
    inner = [member for _, member in getattr(estimator, "estimators", [])]
    inner.append(getattr(estimator, "estimator", None))
    return [member for member in inner if hasattr(member, "fit")]


def _steps(pipeline: Pipeline) -> list[BaseEstimator]:
    """All but "passthrough"."""
    return [step for _, step in pipeline.steps if hasattr(step, "fit")]


def _gives_a_table(step: BaseEstimator) -> bool:
    tags = _tags(step)
    in_aeon = tags.get("output_data_type") == "Tabular"
    in_sktime = tags.get("scitype:transform-output") == "Primitives"
    return in_aeon or in_sktime


def _reduces_channels(step: BaseEstimator) -> bool:
    names = " ".join(cls.__name__ for cls in type(step).__mro__)
    return any(word in names for word in CHANNEL_WORDS)


def _equalises_lengths(step: BaseEstimator) -> bool:
    tags = _tags(step)
    in_aeon = tags.get("removes_unequal_length")
    in_sktime = tags.get("capability:unequal_length:removes")
    in_tslearn = type(step).__name__ == "TimeSeriesResampler"
    return bool(in_aeon or in_sktime or in_tslearn)


def _tags(estimator: BaseEstimator) -> Mapping[str, object]:
    return estimator.get_tags() if _home(estimator) in ("aeon", "sktime") else {}


def _home(estimator: BaseEstimator) -> str | None:
    """The library from whose classes the estimator derives."""
    for cls in type(estimator).__mro__:
        if _package(cls) in LIBRARIES:
            return _package(cls)
    return None


def _package(cls: type) -> str:
    return cls.__module__.partition(".")[0]
