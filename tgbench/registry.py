"""Finds the installed plugins. A faulty one is reported by name, and spoils no other."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache
from importlib.metadata import entry_points
from typing import Any, Generic, TypeVar

import pluggy

from tgbench.contracts import hooks
from tgbench.contracts.claim import Claim
from tgbench.contracts.model import Model
from tgbench.contracts.reader import Reader
from tgbench.contracts.suite import Suite
from tgbench.contracts.task import Task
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


def load_task(name: str) -> Task:
    """The registered task of that name."""
    return tasks()[name]


def adapt(estimator: Any) -> dict[str, Any]:
    """The estimator as it is, or wrapped by a plugin, under suffixes for its label."""
    for distribution, manager in _plugins():
        with _guard(distribution, "failed in tgbench_adapt"):
            if adapted := manager.hook.tgbench_adapt(estimator=estimator):
                return dict(adapted)
    return {"": estimator}


@cache
def plugin_packages() -> set[str]:
    return {point.module.partition(".")[0] for point in entry_points(group="tgbench")}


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
    found = [
        (point.dist.name if point.dist else "", point) for point in entry_points(group="tgbench")
    ]
    # Built-ins come first, so that no plugin can replace one by taking its name.
    found.sort(key=lambda pair: (pair[0] != "tgbench", pair[0], pair[1].name))
    plugins = []
    for distribution, point in found:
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
            for entry in (each for group in getattr(manager.hook, hook)() for each in group):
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
