"""Making, configuring and seeding scikit-learn estimators."""

import inspect
import pkgutil
from collections.abc import Mapping
from typing import Any

from tgbench.errors import InputError, unknown


def is_regressor(cls: type, estimator: Any) -> bool:
    from sklearn import base, pipeline

    if isinstance(estimator, pipeline.Pipeline):
        return is_regressor(type(estimator[-1]), estimator[-1])
    return issubclass(cls, base.RegressorMixin)


def configure(given: Mapping[str, Any], params: Mapping[str, Any], name: str) -> dict[str, Any]:
    """Unfitted copies of a model's estimators. Each gets those of `params` that it knows."""
    resolved = {
        kind: pkgutil.resolve_name(each) if isinstance(each, str) else each
        for kind, each in given.items()
    }
    for estimator in resolved.values():
        if lacking := [method for method in ("fit", "predict") if not hasattr(estimator, method)]:
            hint = " Wrap a torch module in TorchClassifier." * hasattr(estimator, "forward")
            raise InputError(f"{name} is no estimator: it has no {lacking[0]} method.{hint}")
    known = {key for estimator in resolved.values() for key in _parameter_names(estimator)}
    for key in params:
        if key not in known and "__" not in key:
            raise unknown(f"parameter of {name}:", key, known)
    return {kind: _instance(estimator, params) for kind, estimator in resolved.items()}


def parameters(estimator: Any, deep: bool = False) -> dict[str, Any]:
    return estimator.get_params(deep=deep) if hasattr(estimator, "get_params") else {}


def seeded(estimator: Any, seed: int) -> Any:
    """An unfitted copy with every `random_state` set, nested ones too."""
    from sklearn.base import clone

    copy = clone(estimator, safe=False)
    names = [key for key in parameters(copy, True) if key.rpartition("__")[2] == "random_state"]
    if names:
        copy.set_params(**dict.fromkeys(names, seed))
    elif hasattr(copy, "random_state"):
        copy.random_state = seed
    return copy


def _parameter_names(estimator: Any) -> set[str]:
    if isinstance(estimator, type):
        return set(inspect.signature(estimator).parameters)
    return set(parameters(estimator))


def _instance(estimator: Any, params: Mapping[str, Any]) -> Any:
    from sklearn.base import clone

    direct = {key: params[key] for key in params if key in _parameter_names(estimator)}
    if isinstance(estimator, type):
        instance = estimator(**direct)
    else:
        instance = clone(estimator, safe=False)
        if direct:
            instance.set_params(**direct)
    for key in params.keys() - direct.keys():
        if "__" in key:
            if key not in (known := parameters(instance, True)):
                raise unknown("parameter", key, known)
            instance.set_params(**{key: params[key]})
    return instance
