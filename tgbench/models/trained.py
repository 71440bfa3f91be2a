"""Models that are tested as they are, and telling them from those that are to be fitted."""

import inspect
import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from types import ModuleType
from typing import Any, NamedTuple, Self

from tgbench import registry
from tgbench.contracts.model import Model
from tgbench.errors import InputError
from tgbench.models.estimators import parameters

# How the attributes begin that Python and scikit-learn set without a fit.
BOOKKEEPING = ("__", "_skl", "_metadata_request")


class Attribute(NamedTuple):
    """An object by its place, so that a job loads it there, and it need not be picklable."""

    module: ModuleType
    name: str


class Predictor(NamedTuple):
    """`adapted` says that `predict` takes a list of (time, channels) arrays, whatever the user
    gave."""

    predict: Callable[..., Any]
    adapted: bool


@dataclass(frozen=True)
class Trained:
    """A function, an object with `predict`, or a class of such, with the parameters for it."""

    source: object
    params: Mapping[str, object] = field(default_factory=dict)

    def get_params(self, deep: bool = False) -> dict[str, object]:
        return dict(self.params)

    def fit(self, X: object, y: object) -> Self:
        return self

    def predict(self, X: object) -> Any:
        return self.predictor().predict(X)

    def predictor(self) -> Predictor:
        found, params = self.source, self.params
        if isinstance(found, Attribute):
            found = getattr(*found)
        if isinstance(found, Model):
            found = found.classifier
        if isinstance(found, str):
            found = pkgutil.resolve_name(found)
        if isinstance(found, type):
            found, params = found(**params), {}
        if hasattr(found, "fit") and (adapted := registry.adapt_trained(found)):
            return Predictor(adapted, adapted=True)
        predict: Any = getattr(found, "predict", found)
        return Predictor(partial(predict, **params) if params else predict, adapted=False)


def is_taken_as_it_is(found: object, trained: bool | None, name: str) -> bool:
    """`trained` is what the user said. A model that cannot be fitted needs no word."""
    if isinstance(found, Model):
        found = found.classifier
    if trained is False or found is None or (isinstance(found, str) and not trained):
        return False
    if isinstance(found, str):
        found = pkgutil.resolve_name(found)
    if trained or not hasattr(found, "fit"):
        _check_trained(found, name)
        return True
    if is_fitted(found):
        raise InputError(
            f"{name} is already fitted. To test it as it is, pass --trained (in Python, "
            "trained=True); to fit a copy afresh, --refit (trained=False)."
        )
    return False


def is_fitted(estimator: Any) -> bool:
    """Whether it shows signs of a fit, or wraps an estimator in scikit-learn's style that does.

    Its parameters do not count: a search or an ensemble fits copies of those.
    """
    if isinstance(estimator, type):
        return False
    given = parameters(estimator)
    wrapped = [
        value
        for name, value in getattr(estimator, "__dict__", {}).items()
        if name not in given and _is_estimator(value)
    ]
    return any(map(_shows_a_fit, [estimator, *wrapped]))


def _is_estimator(value: object) -> bool:
    methods = ("get_params", "fit", "predict")
    return not isinstance(value, type) and all(hasattr(value, each) for each in methods)


def _shows_a_fit(estimator: Any) -> bool:
    """By its own word, or else by whether it holds anything that a new one would not."""
    from sklearn.pipeline import Pipeline

    if isinstance(estimator, Pipeline):
        return is_fitted(estimator[-1])
    if isinstance(getattr(estimator, "is_fitted", None), bool):  # aeon and sktime
        return estimator.is_fitted
    if hasattr(estimator, "__sklearn_is_fitted__"):
        return bool(estimator.__sklearn_is_fitted__())
    held = {name for name in _filled(estimator) if not name.startswith(BOOKKEEPING)}
    try:
        names = inspect.signature(type(estimator)).parameters
        new = type(estimator)(**{name: getattr(estimator, name) for name in names})
    except Exception:
        return any(name.endswith("_") for name in held)
    return bool(held - _filled(new))


def _filled(estimator: object) -> set[str]:
    attributes = getattr(estimator, "__dict__", {}).items()
    return {
        name
        for name, value in attributes
        if value is not None and not (isinstance(value, list | dict | set) and not value)
    }


def _check_trained(found: object, name: str) -> None:
    if not hasattr(found, "predict"):
        if hasattr(found, "forward"):
            raise InputError(
                f"{name} is a torch module. If it is trained, pass a function predict(X) that "
                "calls it and returns labels. To train it, wrap it in TorchClassifier."
            )
        if isinstance(found, type) or not callable(found):
            raise InputError(f"{name} is no classifier: it is no function, and has no predict.")
        return
    # Any other class may load its weights by itself, in a way that does not show.
    package = (found if isinstance(found, type) else type(found)).__module__.partition(".")[0]
    known = package in {"sklearn", "aeon", "sktime", "tslearn", *registry.built_in_packages()}
    if known and hasattr(found, "fit") and not is_fitted(found):
        raise InputError(
            f"{name} is not trained. Leave out --trained (in Python, trained=True) to fit it."
        )
