"""`--dev`: runs on which a model can be tuned, since they show nothing of the test."""

from collections.abc import Sequence
from dataclasses import replace
from numbers import Integral
from pathlib import Path

import numpy as np

from tgbench.contracts.task import Condition, Dataset, Task
from tgbench.errors import InputError
from tgbench.execution.settings import Seeds, Settings, seed_list

FIRST_SEED = 100


class SeenOnly(Task):
    """A task at its trained stretches alone. It has no cue, and so gives no verdict."""

    cue = None

    def __init__(self, task: Task) -> None:
        self._task = task
        self.name, self.kind, self.version = task.name, task.kind, task.version
        self.description, self._tgbench_level = task.description, task._tgbench_level
        self.LANDMARKS = task.LANDMARKS

    @property
    def conditions(self) -> Sequence[Condition]:
        return [each for each in self._task.conditions if each.kind == "seen"]

    def train(self, seed: int = 0) -> Dataset:
        return self._task.train(seed)

    def test(self, condition: Condition, seed: int = 0) -> Dataset:
        return self._task.test(condition, seed)

    def blind(self, condition: Condition, seed: int = 0) -> list[np.ndarray]:
        return self._task.blind(condition, seed)

    def training_stretches(self, seed: int = 0) -> Sequence[float] | None:
        return self._task.training_stretches(seed)


def apart(settings: Settings) -> Settings:
    """With a folder of their own, so that no report takes these records for those of a test."""
    return settings if settings.out is None else replace(settings, out=Path(settings.out, "dev"))


def seeds(asked: Seeds | None, of_suite: Seeds) -> tuple[int, ...]:
    """A count starts at FIRST_SEED. Seeds that are listed must not come before it."""
    listed = seed_list(of_suite if asked is None else asked)
    if asked is None or isinstance(asked, Integral):
        return tuple(range(FIRST_SEED, FIRST_SEED + len(listed)))
    if listed[0] < FIRST_SEED:
        raise InputError(
            f"Seeds below {FIRST_SEED} are kept for the test, so dev cannot use {listed[0]}."
        )
    return listed
