"""From what a user gives as `module` to the module that is trained."""

import copy
import inspect
import warnings
from collections.abc import Callable, Mapping
from functools import cache

from torch import nn

from tgbench_models import require

ModuleChoice = Callable[..., nn.Module] | nn.Module
ModuleParams = Mapping[str, object] | None


def check(module: ModuleChoice, params: ModuleParams) -> None:
    if not callable(module):
        require.refuse("module", "a torch module, or a class or function that makes one", module)
    if params is not None and not isinstance(params, Mapping):
        require.refuse("module_params", "a dict of the module's arguments", params)
    if isinstance(module, nn.Module):
        if params:
            require.refuse("module_params", "None when module is an instance", params)
        _warn_once_of_shared_weights(type(module).__name__)
        return
    arguments = params or {}
    try:
        inspect.signature(module).bind("n_inputs", "n_outputs", **arguments)
    except TypeError as error:
        name = getattr(module, "__name__", module)
        raise ValueError(
            f"module {name} cannot be called with n_inputs, n_outputs and "
            f"module_params={params!r}: {error}."
        ) from None
    if hasattr(module, "check_module_params"):
        module.check_module_params(**arguments)


def may_take(module: ModuleChoice, argument: str) -> bool:
    """False only if its `forward` is known to lack the argument. A function does not tell."""
    forward = getattr(module, "forward", None)
    return forward is None or argument in inspect.signature(forward).parameters


def build(module: ModuleChoice, params: ModuleParams, inputs: int, outputs: int) -> nn.Module:
    if isinstance(module, nn.Module):
        return copy.deepcopy(module)
    return module(inputs, outputs, **(params or {}))


@cache  # Python's own "once" is forgotten whenever a library touches the warning filters
def _warn_once_of_shared_weights(class_name: str) -> None:
    warnings.warn(
        f"module is an instance of {class_name}, so every seed starts from the same weights: "
        "its own. Pass a class or a function of (n_inputs, n_outputs) to give each seed others.",
        stacklevel=4,
    )
