"""An estimator under test, and its training set."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from tgbench.contracts.model import Estimator, Role
from tgbench.contracts.task import Dataset
from tgbench.models.asking import Told
from tgbench.models.estimators import chosen, is_told_tempo, seeded
from tgbench.testing.searching import CHANNELS, Batch

CLASSES, ITEMS = 3, 24


class Answer(NamedTuple):
    """All that a model says of one item. `steps` is its answer frame by frame, if it has one."""

    predicted: np.ndarray
    steps: np.ndarray | None


@dataclass
class Subject:
    estimator: Estimator
    role: Role
    online: bool

    def data(self) -> Dataset:
        """Fresh arrays on every call. The classes overlap, so that small faults change answers."""
        rng = np.random.default_rng(0)
        labels = np.arange(ITEMS) % CLASSES
        X = [rng.normal(label - 1, 1.5, (rng.integers(10, 21), CHANNELS)) for label in labels]
        if self.role == "classifier":
            return X, labels
        return X, [np.tanh(frames.cumsum(axis=0)[:, :1] / 4) for frames in X]

    def fit(self, data: Dataset | None = None) -> Estimator:
        X, y = data or self.data()
        model = seeded(self.estimator, 0)
        asking(model).fit(X, y)
        return model

    @cached_property
    def fitted(self) -> Estimator:
        return self.fit()

    def answers(self, model: Estimator, batch: Batch) -> list[Answer]:
        """The model gets copies."""
        predicted = [np.asarray(each) for each in asking(model).predict([x.copy() for x in batch])]
        if len(predicted) != len(batch):
            raise ValueError(f"predict returned {len(predicted)} answers for {len(batch)} items")
        if predict_steps := getattr(asking(chosen(model)), "predict_steps", None):
            steps = [np.asarray(each) for each in predict_steps([x.copy() for x in batch])]
            return [Answer(*pair) for pair in zip(predicted, steps, strict=True)]
        return [Answer(each, each if self.role == "regressor" else None) for each in predicted]


def asking(model: Estimator) -> Any:
    """A model that is told the tempo hears that every item is at stretch 1."""
    return Told(model, 1, 1) if is_told_tempo(model) else model


def agree(first: list[Answer], second: list[Answer]) -> bool:
    return all(
        alike(one.predicted, other.predicted) and alike(one.steps, other.steps)
        for one, other in zip(first, second, strict=True)
    )


def alike(first: np.ndarray | None, second: np.ndarray | None) -> bool:
    """Equal, to rounding."""
    if first is None or second is None:
        return first is second
    if first.dtype.kind == "f" and first.shape == second.shape:
        return np.allclose(first, second, rtol=1e-3, atol=1e-4)
    return np.array_equal(first, second)
