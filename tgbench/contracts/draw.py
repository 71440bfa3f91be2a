"""A task's data for one seed, checked."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from tgbench.contracts.task import Dataset, Task, spec_of
from tgbench.errors import InputError, describe

Item = TypeVar("Item")


@dataclass(frozen=True)
class Draw:
    """`tests` holds a set for each condition. A model gets all their items in one batch, in the
    shuffled `order`, so that an item's mates tell it nothing."""

    task: Task
    seed: int
    train: Dataset
    tests: Sequence[Dataset]
    order: np.ndarray

    @classmethod
    def of(cls, task: Task, seed: int) -> "Draw":
        with blaming(task, seed):
            train = _checked(task.train(seed), "the training set")
            tests = [_checked(task.test(each, seed), each.name) for each in task.conditions]
        order = task.rng(seed, "shuffle").permutation(sum(len(X) for X, _ in tests))
        return cls(task, seed, train, tests, order)

    def shuffled(self, by_condition: Sequence[Sequence[Item]]) -> list[Item]:
        """One value for each test item, in the order in which a model gets them."""
        pooled = [item for items in by_condition for item in items]
        return [pooled[index] for index in self.order]


@contextmanager
def blaming(task: Task, seed: int) -> Iterator[None]:
    """Turns any fault in a task's data into an error that names the task."""
    try:
        yield
    except Exception as error:
        subject = f"The task {spec_of(task).label!r} cannot make its data for seed {seed}"
        raise InputError(f"{subject}: {describe(error)}") from None


def _checked(dataset: Dataset, name: str) -> Dataset:
    X, y = dataset
    if len(X) != len(y) or not len(X):
        raise InputError(f"{name} has {len(X)} sequences and {len(y)} targets")
    for frames in X:
        if np.ndim(frames) != 2 or not len(frames):
            shape = np.shape(frames)
            raise InputError(f"{name} has an item of shape {shape}, not (time, channels)")
    return dataset
