"""Trains from new weights until a net fits its training set. No test item is looked at."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

from tgbench import Arrays

Net = TypeVar("Net")


@dataclass(frozen=True)
class Trained(Generic[Net]):
    """A net, its training error, and whether it has learned its training set."""

    net: Net
    error: float
    fitted: bool


@dataclass(frozen=True)
class Starts:
    """An attempt keeps the best of `at_once` starts; Abu-Bakar & Chater ran every net twice."""

    at_once: int = 2
    attempts: int = 3

    def best(
        self,
        seed: int,
        begin: Callable[[int], Trained[Net]],
        go_on: Callable[[Trained[Net]], Trained[Net]] | None = None,
    ) -> Trained[Net]:
        """The first attempt that fits, or else the one with the lowest error.

        `begin` trains a new net from a seed. `go_on` trains an attempt further if it does not fit.
        """
        seeds = np.random.default_rng(seed).integers(2**31, size=(self.attempts, self.at_once))
        misfits = []
        for row in seeds.tolist():
            trained = min((begin(each) for each in row), key=_rank)
            if not trained.fitted and go_on is not None:
                trained = go_on(trained)
            if trained.fitted:
                return trained
            misfits.append(trained)
        return min(misfits, key=_rank)


def _rank(trained: Trained[Net]) -> tuple[bool, float]:
    return not trained.fitted, trained.error


def all_fitted(*runs: Arrays) -> bool:
    """What a claim of generalization asks of a seed, unless it names something else."""
    return all(run["fitted"].all() for run in runs)
