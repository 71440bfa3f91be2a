"""The chapter's nets A, B and C, padded and read as it describes."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np

import tgbench
from tgbench_models import RBPTTRegressor

WINDOWS = {"A": (), "B": (-2, -1, 0, 1, 2), "C": (2,)}
LEAD = 0.25


class Judgement(NamedTuple):
    correct: bool
    on_time: bool


class PaperNet:
    """One blank frame leads, blanks pad every item to `frames`, and every frame carries loss.

    `detectors` names extra outputs, each on for the classes that start with that letter. Each
    `fit` goes on from the last.
    """

    def __init__(self, net: str, frames: int, detectors: str = "", **settings: Any) -> None:
        self.frames = frames
        self.detectors = detectors
        self.regressor = RBPTTRegressor(
            window=WINDOWS[net], scale=False, warm_start=True, n_init=1, **settings
        )

    def fit(self, X: Sequence[np.ndarray], y: np.ndarray) -> Self:
        self.classes_ = np.unique(y)
        self.outputs_ = [*self.classes_.tolist(), *self.detectors]
        self.regressor.fit(self.padded(X), [self._target(label) for label in y])
        return self

    def _target(self, label: str) -> np.ndarray:
        classes = [label == name for name in self.classes_]
        detectors = [label.startswith(letter) for letter in self.detectors]
        return np.tile(classes + detectors, (self.frames, 1))

    def activations(self, X: Sequence[np.ndarray]) -> list[np.ndarray]:
        """From an item's first frame to one step past its end."""
        outputs = self.regressor.predict(self.padded(X))
        return [output[1 : len(x) + 2] for output, x in zip(outputs, X, strict=True)]

    def winning_classes(self, activations: np.ndarray) -> list[str]:
        """At each step the class that leads the others by 0.25, or "" if none does."""
        steps = winners(activations[:, : len(self.classes_)])
        return [self.outputs_[index] if index >= 0 else "" for index in steps]

    def predict(self, X: Sequence[np.ndarray]) -> list[str]:
        """For each item, the winning class one step past its end."""
        return [self.winning_classes(each)[-1] for each in self.activations(X)]

    def predict_late(self, X: Sequence[np.ndarray]) -> list[str]:
        """For each item, the winning class once all of the blanks after it have passed."""
        outputs = self.regressor.predict(self.padded(X))
        return [self.winning_classes(each)[-1] for each in outputs]

    def predict_proba(self, X: Sequence[np.ndarray]) -> np.ndarray:
        last = np.array([each[-1, : len(self.classes_)] for each in self.activations(X)])
        return last / last.sum(axis=1, keepdims=True)

    def padded(self, X: Sequence[np.ndarray]) -> list[np.ndarray]:
        blank = np.zeros((1, X[0].shape[1]))
        return [tgbench.pad(np.concatenate([blank, x]), self.frames) for x in X]


def winners(activations: np.ndarray) -> np.ndarray:
    """At each step the output that leads all others by 0.25, or -1."""
    second, first = np.sort(activations, axis=1)[:, -2:].T
    return np.where(first - second >= LEAD, activations.argmax(axis=1), -1)


def judge(activations: np.ndarray, target: int, recognition_point: int) -> Judgement:
    """Whether an item is correct, and on time: the first winner from its recognition point on
    must be the target, and hold to one step past the end."""
    steps = winners(activations)[recognition_point - 1 :]
    decided = np.flatnonzero(steps >= 0)
    if len(decided) == 0 or (steps[decided[0] :] != target).any():
        return Judgement(correct=False, on_time=False)
    return Judgement(correct=True, on_time=bool(decided[0] == 0))


def recognition_points(X: Sequence[np.ndarray], y: Sequence[str]) -> list[int]:
    """For each item the first step, counted from 1, at which no item of another class begins in
    the same way. The blank after an item counts as a step."""
    length = max(len(x) for x in X) + 1
    padded = np.array([tgbench.pad(x, length) for x in X])
    points = []
    for frames, label in zip(padded, y, strict=True):
        rivals = padded[np.array(y) != label]
        first_differences = (rivals != frames).any(axis=2).argmax(axis=1)
        points.append(int(first_differences.max(initial=0)) + 1)
    return points
