"""Making, checking and seeding estimators, and asking fitted ones about themselves."""

import inspect
import pkgutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from tgbench.contracts.model import Estimator, EstimatorSource, Role
from tgbench.errors import InputError, unknown

_CONSTRAINTS = "_parameter_constraints"  # what scikit-learn checks its own estimators against
_OTHER_GPU_LIBRARIES = ("jax", "tensorflow", "cupy")


def resolve(source: EstimatorSource, name: str) -> Estimator | type:
    """The estimator or class itself, for the model called `name`."""
    found = pkgutil.resolve_name(source) if isinstance(source, str) else source
    for method in ("fit", "predict"):
        if not hasattr(found, method):
            problem = f"{name} is no estimator: it has no {method} method."
            if hasattr(found, "forward"):
                problem += " Wrap a torch module in TorchClassifier."
            raise InputError(problem)
    return found


def configure(
    sources: Mapping[Role, EstimatorSource], params: Mapping[str, object], name: str
) -> dict[Role, Estimator]:
    """Unfitted copies of a model's estimators. Each gets those of `params` that it knows."""
    resolved = {role: resolve(source, name) for role, source in sources.items()}
    known = {key for estimator in resolved.values() for key in _parameter_names(estimator)}
    for key in params:
        if key not in known and "__" not in key:
            raise unknown(f"parameter of {name}:", key, known)
    return {role: _instance(estimator, params) for role, estimator in resolved.items()}


def role_of(estimator: Estimator) -> Role:
    from sklearn.base import RegressorMixin, is_regressor

    # The mixin counts by itself, since tags miss one that comes after BaseEstimator.
    if isinstance(estimator, RegressorMixin):
        return "regressor"
    with suppress(AttributeError):  # it has no tags, or holds an estimator that has none
        if is_regressor(estimator):
            return "regressor"
    return "classifier"


def parameters(estimator: object, deep: bool = False) -> dict[str, object]:
    return estimator.get_params(deep=deep) if hasattr(estimator, "get_params") else {}


def check_values(estimator: Estimator, name: str) -> None:
    """Refuse a parameter's value where the estimator, or one inside it, can tell without data."""
    for part in _parts(estimator):
        try:
            if hasattr(part, "check_params"):
                part.check_params()
            elif type(part).__module__.startswith("sklearn.") and hasattr(part, _CONSTRAINTS):
                part._validate_params()
        except ValueError as error:
            raise InputError(f"{name}: {error}") from None


def is_told_tempo(estimator: object) -> bool:
    """Whether it declares that `fit` and `predict` take each item's stretch."""
    return bool(getattr(estimator, "told_tempo", False))


def copy_stretches(estimators: Iterable[Estimator]) -> tuple[float, float] | None:
    """The range of stretches at which they declare that they copy their training items."""
    parts = [part for estimator in estimators for part in _parts(estimator)]
    declared = [each for part in parts if (each := getattr(part, "copy_stretches", None))]
    if not declared:
        return None
    try:
        lows, highs = zip(*((float(low), float(high)) for low, high in declared), strict=True)
    except (TypeError, ValueError):
        raise InputError(
            f"copy_stretches must be (least, greatest), not {declared[0]!r}."
        ) from None
    return min(lows), max(highs)


def seeded(estimator: Estimator, seed: int) -> Estimator:
    """An unfitted copy with every `random_state` set, nested ones too."""
    from sklearn.base import clone

    copy = clone(estimator, safe=False)
    names = [key for key in parameters(copy, deep=True) if key.split("__")[-1] == "random_state"]
    if names:
        copy.set_params(**dict.fromkeys(names, seed))
    elif hasattr(copy, "random_state"):
        copy.random_state = seed
    return copy


def chosen(fitted: Estimator) -> Estimator:
    """What a search settled on, since it passes on only scikit-learn's own methods."""
    return getattr(fitted, "best_estimator_", fitted)


def weights_of(fitted: Estimator) -> int | None:
    """The number of trained weights, or None if there is no telling."""
    for part in _inside(fitted):
        if getattr(part, "n_weights_", None) is not None:
            return int(part.n_weights_)
        if weights := _torch_weights(part):
            return sum(each.numel() for each in weights if each.requires_grad)
    return None


def device_of(fitted: Estimator) -> str | None:
    """Where it was fitted, or None if there is no telling."""
    for part in _inside(fitted):
        if getattr(part, "device_", None) is not None:
            return str(part.device_)
        if weights := _torch_weights(part):
            return str(weights[0].device)
    torch = sys.modules.get("torch")
    if torch and torch.cuda.is_initialized():
        return "cuda"

    return None if sys.modules.keys() & _OTHER_GPU_LIBRARIES else "cpu"


def _parts(estimator: Estimator) -> list[Any]:
    """The estimator, and all that its parameters hold."""
    nested = parameters(estimator, deep=True).values()
    return [estimator, *(each for each in nested if not isinstance(each, type))]


def _inside(fitted: Any) -> Iterator[Any]:
    """The estimator, and then whatever makes its predictions."""
    from sklearn.pipeline import Pipeline

    yield fitted
    if isinstance(fitted, Pipeline):
        yield from _inside(fitted[-1])
    elif chosen(fitted) is not fitted:
        yield from _inside(chosen(fitted))


def _torch_weights(part: object) -> list[Any]:
    """Those of the torch modules that it is, or holds as attributes."""
    torch = sys.modules.get("torch")
    if torch is None:
        return []
    held = [part, *getattr(part, "__dict__", {}).values()]
    modules = torch.nn.ModuleList(each for each in held if isinstance(each, torch.nn.Module))
    return list(modules.parameters())


def _parameter_names(estimator: Estimator | type) -> set[str]:
    if isinstance(estimator, type):
        return set(inspect.signature(estimator).parameters)
    return set(parameters(estimator))


def _instance(estimator: Estimator | type, params: Mapping[str, object]) -> Estimator:
    from sklearn.base import clone

    own_names = _parameter_names(estimator)
    own = {key: value for key, value in params.items() if key in own_names}
    if isinstance(estimator, type):
        instance = estimator(**own)
    else:
        instance = clone(estimator, safe=False)
        if own:
            instance.set_params(**own)
    for key, value in params.items():
        if "__" in key and key not in own:
            known = parameters(instance, deep=True)
            if key not in known:
                raise unknown("parameter", key, known)
            instance.set_params(**{key: value})
    return instance
