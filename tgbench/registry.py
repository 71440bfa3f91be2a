"""Finds the installed plugins. A faulty one is reported by name, and spoils no other."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from itertools import chain
from typing import Any, Generic, TypeVar

import pluggy

from tgbench.contracts import hooks
from tgbench.contracts.calls import parse_call
from tgbench.contracts.claim import Claim
from tgbench.contracts.levels import level
from tgbench.contracts.model import Estimator, Model
from tgbench.contracts.reader import Reader
from tgbench.contracts.suite import Suite
from tgbench.contracts.task import Task, TaskSpec
from tgbench.errors import InputError, describe, unknown

log = logging.getLogger("tgbench")
Entry = TypeVar("Entry", Model, Task, Suite, Claim, Reader)


class Catalogue(dict[str, Entry], Generic[Entry]):
    """Entries by name, with the distribution that each came from."""

    def __init__(self, what: str) -> None:
        self.what = what
        self.origins: dict[str, str] = {}

    def __missing__(self, name: str) -> Entry:
        raise unknown(self.what, name, self)


@cache
def models() -> Catalogue[Model]:
    return _collect("model", Model)


@cache
def tasks() -> Catalogue[Task]:
    return _collect("task", Task)  # type: ignore[type-abstract]


@cache
def suites() -> Catalogue[Suite]:
    return _collect("suite", Suite)


@cache
def claims() -> Catalogue[Claim]:
    return _collect("claim", Claim)


@cache
def readers() -> Catalogue[Reader]:
    return _collect("reader", Reader)


def load_task(name: str | TaskSpec | Task, **params: object) -> Task:
    """A registered task, or a level of it with other parameters.

    Parameters
    ----------
    name : str, TaskSpec or Task
        What `-t` accepts, such as "laps" or "laps(noise=0.2)"; a spec, whose version must be the
        installed one; or a task of your own, which need not be registered.
    **params
        Those that `tgbench list parameters` names. The levels of one task draw the same
        underlying items.

    Examples
    --------
    >>> import tgbench
    >>> task = tgbench.load_task("laps", noise=0.2)
    >>> X, y = task.train(seed=0)
    >>> task.spec.label, len(X), X[0].shape[1]
    ('laps(noise=0.2)', 192, 3)
    """
    given: dict[str, object]
    if isinstance(name, Task):
        task, given = name, {}
    elif isinstance(name, TaskSpec):
        task, given = tasks()[name.name], dict(name.params)
        if task.version != name.version:
            raise InputError(f"{name.name} is at version {task.version}, not {name.version}.")
    elif isinstance(name, str):
        registered, given = parse_call(name)
        task = tasks()[registered]
    else:
        raise InputError(f"A task is a name or an instance of tgbench.Task, not {name!r}.")
    given |= params
    return level(task, given) if given else task


def adapt(estimator: Estimator) -> dict[str, Estimator]:
    """The estimator as it is, or wrapped by a plugin, under suffixes for its label."""
    for distribution, manager in _plugins():
        with _guard(distribution, "failed in tgbench_adapt"):
            if adapted := manager.hook.tgbench_adapt(estimator=estimator):
                return dict(adapted)
    return {"": estimator}


def adapt_trained(estimator: object) -> Callable[[Any], Any] | None:
    """A plugin's function that lays the items out for a fitted estimator, if it needs one."""
    for distribution, manager in _plugins():
        with _guard(distribution, "failed in tgbench_adapt_trained"):
            if adapted := manager.hook.tgbench_adapt_trained(estimator=estimator):
                return adapted
    return None


@cache
def hubs() -> dict[str, str]:
    """By prefix, the import string of the class that loads a hub's models."""
    found: dict[str, str] = {}
    for distribution, manager in _plugins():
        with _guard(distribution, "failed in tgbench_hubs"):
            for own in manager.hook.tgbench_hubs():
                found = {**own, **found}
    return found


@cache
def plugin_packages() -> set[str]:
    """The top-level packages of tgbench and of every plugin."""
    return {"tgbench", *(point.module.partition(".")[0] for point in _entry_points())}


@cache
def built_in_packages() -> set[str]:
    """Those of them that come with tgbench."""
    built_in = [point for point in _entry_points() if _distribution(point) == "tgbench"]
    return {"tgbench", *(point.module.partition(".")[0] for point in built_in)}


@cache
def _entry_points() -> list[EntryPoint]:
    """Built-ins come first, so that no plugin can replace one by taking its name."""

    def order(point: EntryPoint) -> tuple[bool, str, str]:
        return _distribution(point) != "tgbench", _distribution(point), point.name

    return sorted(entry_points(group="tgbench"), key=order)


def _distribution(point: EntryPoint) -> str:
    return point.dist.name if point.dist else ""


@contextmanager
def _guard(distribution: str, problem: str) -> Iterator[None]:
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:
        log.warning("The plugin %s %s: %s", distribution, problem, describe(error))


@cache
def _plugins() -> list[tuple[str, pluggy.PluginManager]]:
    """A manager for each entry point, since one that raises would abort a shared hook call."""
    plugins = []
    for point in _entry_points():
        distribution = _distribution(point)
        manager = pluggy.PluginManager("tgbench")
        manager.add_hookspecs(hooks)
        known = set(vars(manager.hook))
        with _guard(distribution, "did not load"):
            manager.register(point.load())
            plugins.append((distribution, manager))
            for name in sorted(vars(manager.hook).keys() - known):
                log.warning("The plugin %s: %s", distribution, unknown("hook", name, known))
    return plugins


def _collect(what: str, expected: type[Entry]) -> Catalogue[Entry]:
    catalogue: Catalogue[Entry] = Catalogue(what)
    hook = f"tgbench_{what}s"
    for distribution, manager in _plugins():
        with _guard(distribution, f"failed in {hook}"):
            for entry in chain.from_iterable(getattr(manager.hook, hook)()):
                if not isinstance(entry, expected):
                    raise InputError(f"{entry!r} is not an instance of tgbench.{expected.__name__}")
                if entry.name in catalogue:
                    owner = catalogue.origins[entry.name]
                    message = "The plugin %s: its %s %r is left out, because %s has that name."
                    log.warning(message, distribution, what, entry.name, owner)
                else:
                    catalogue[entry.name] = entry
                    catalogue.origins[entry.name] = distribution
    return catalogue
