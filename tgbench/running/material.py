"""A task's data for one seed, split into what a model gets and what it must not see."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from tgbench.contracts.ragged import Ragged
from tgbench.contracts.task import Dataset, Task
from tgbench.errors import InputError, describe
from tgbench.running.program import digest

EXAMPLES = 4
EXAMPLE_VALUES = 20_000


@dataclass(frozen=True)
class Material:
    inputs: Mapping[str, Any]
    withheld: Mapping[str, np.ndarray]
    digest: str


def prepare(task: Task, seed: int) -> Material:
    try:
        return _prepare(task, seed)
    except Exception as error:
        problem = f"The task {task.name!r} cannot make its data for seed {seed}: {describe(error)}"
        raise InputError(problem) from None


def _prepare(task: Task, seed: int) -> Material:
    X, y = _checked(task.train(seed), "the training set")
    tests = [_checked(task.test(each, seed), each.name) for each in task.conditions]
    sizes = [len(items) for items, _ in tests]
    # All conditions go to predict in one shuffled batch, so that an item's mates tell nothing.
    order = task.rng(seed, "shuffle").permutation(sum(sizes))

    def shuffled(groups: list[Any]) -> list[Any]:
        pooled = [item for group in groups for item in group]
        return [pooled[index] for index in order]

    queries = Ragged.of(shuffled([items for items, _ in tests]))
    truth = shuffled([answers for _, answers in tests])
    withheld = {"condition": np.repeat(np.arange(len(tests), dtype=np.int16), sizes)[order]}
    targets: Ragged | np.ndarray
    if task.kind == "trajectory":
        targets = Ragged.of(y)
        withheld |= {
            "truth": Ragged.of(truth).frames,
            "blind": Ragged.of(shuffled([task.blind(c, seed) for c in task.conditions])).frames,
            "queries": queries.frames,
            "lengths": queries.lengths,
        }
    else:
        targets = np.array(np.asarray(y).tolist())
        classes = np.unique(targets)
        if len(classes) < 2:
            raise InputError("the training set holds fewer than two classes")
        for condition, (_, labels) in zip(task.conditions, tests, strict=True):
            if odd := set(np.asarray(labels).tolist()) ^ set(classes.tolist()):
                raise InputError(f"{condition.name} and training differ in the class {min(odd)!r}")
        withheld |= {"classes": classes, "truth": classes.searchsorted(truth).astype(np.int32)}
        withheld |= _examples(X, targets, classes)
    inputs = {"X": Ragged.of(X), "y": targets, "queries": queries}
    arrays = [*inputs["X"], *queries, *(targets if isinstance(targets, Ragged) else [targets])]
    hashes = [(a.shape, hashlib.sha256(a.data).hexdigest()) for a in [*arrays, *withheld.values()]]
    return Material(inputs, withheld, digest(task.version, tuple(task.conditions), hashes))


def _checked(dataset: Dataset, name: str) -> Dataset:
    X, y = dataset
    if len(X) != len(y) or not len(X):
        raise InputError(f"{name} has {len(X)} sequences and {len(y)} targets")
    for frames in X:
        if np.ndim(frames) != 2 or not len(frames):
            raise InputError(
                f"{name} has an item of shape {np.shape(frames)}, not (time, channels)"
            )
    return dataset


def _examples(X: list[np.ndarray], y: np.ndarray, classes: np.ndarray) -> dict[str, np.ndarray]:
    """The shortest training item of the first few classes, for the report to draw."""
    items = [min((X[i] for i in np.flatnonzero(y == c)), key=len) for c in classes[:EXAMPLES]]
    examples = Ragged.of([item[:: 1 + item.size // EXAMPLE_VALUES] for item in items])
    return {"examples": examples.frames.astype(np.float32), "example_lengths": examples.lengths}
