"""The hooks that a plugin may implement. Plugins register in the entry-point group "tgbench"."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import pluggy

from tgbench.contracts.claim import Claim
from tgbench.contracts.model import Estimator, Model
from tgbench.contracts.reader import Reader
from tgbench.contracts.suite import Suite
from tgbench.contracts.task import Task

hookspec = pluggy.HookspecMarker("tgbench")
hookimpl = pluggy.HookimplMarker("tgbench")


@hookspec
def tgbench_models() -> Iterable[Model]:
    """The plugin's models."""
    raise NotImplementedError


@hookspec
def tgbench_tasks() -> Iterable[Task]:
    """The plugin's tasks. Making them must be cheap: `tgbench list` does it."""
    raise NotImplementedError


@hookspec
def tgbench_suites() -> Iterable[Suite]:
    """The plugin's suites."""
    raise NotImplementedError


@hookspec
def tgbench_claims() -> Iterable[Claim]:
    """The plugin's claims, for `tgbench replicate`."""
    raise NotImplementedError


@hookspec
def tgbench_readers() -> Iterable[Reader]:
    """The plugin's file formats, for `tgbench probe` and `tgbench.read_data`."""
    raise NotImplementedError


@hookspec(firstresult=True)
def tgbench_adapt(estimator: Estimator) -> Mapping[str, Estimator] | None:
    """Wrap an estimator that expects another layout of X, or return None.

    Each wrapped estimator is entered under the model's label plus its key, such as "+pad".
    """


@hookspec(firstresult=True)
def tgbench_adapt_trained(estimator: object) -> Callable[[Any], Any] | None:
    """For a fitted estimator that expects another layout of X: a function that gives its answers
    for a list of (time, channels) arrays. None for any other."""


@hookspec
def tgbench_hubs() -> Mapping[str, str]:
    """Sources of trained models, for `-m PREFIX:NAME`.

    From each prefix to the import string of a class that is made from NAME and has `predict`.
    """
    raise NotImplementedError
