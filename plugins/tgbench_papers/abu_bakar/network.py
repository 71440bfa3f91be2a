"""The chapter's nets A, B and C, padded and read as it describes."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np

import tgbench
from tgbench_models import RBPTTRegressor

WINDOWS = {"A": (), "B": (-2, -1, 0, 1, 2), "C": (2,)}
LEAD = 0.25


class PaperNet:
    """One blank frame leads, blanks pad every item to `frames`, and every frame carries loss.

    `detectors` names extra outputs, each on for the classes that start with that letter.
    """

    def __init__(self, net: str, frames: int, detectors: str = "", **settings: Any) -> None:
        self.frames, self.detectors = frames, detectors
        self.regressor = RBPTTRegressor(window=WINDOWS[net], scale=False, **settings)

    def fit(self, X: Sequence[np.ndarray], y: np.ndarray) -> Self:
        self.classes_ = np.unique(y)
        self.outputs_ = [*self.classes_.tolist(), *self.detectors]
        codes = [
            [label == c for c in self.classes_] + [label[0] == d for d in self.detectors]
            for label in y
        ]
        self.regressor.fit(self.padded(X), [np.tile(code, (self.frames, 1)) for code in codes])
        return self

    def activations(self, X: Sequence[np.ndarray]) -> list[np.ndarray]:
        """From an item's first frame to one step past its end."""
        outputs = self.regressor.predict(self.padded(X))
        return [output[1 : len(x) + 2] for output, x in zip(outputs, X, strict=True)]

    def predict_proba(self, X: Sequence[np.ndarray]) -> np.ndarray:
        last = np.array([each[-1, : len(self.classes_)] for each in self.activations(X)])
        return last / last.sum(axis=1, keepdims=True)

    def padded(self, X: Sequence[np.ndarray]) -> list[np.ndarray]:
        return [tgbench.pad(np.pad(x, ((1, 0), (0, 0))), self.frames) for x in X]


def winners(activations: np.ndarray) -> np.ndarray:
    """At each step the output that leads all others by 0.25, or -1."""
    second, first = np.sort(activations, axis=1)[:, -2:].T
    return np.where(first - second >= LEAD, activations.argmax(axis=1), -1)


def judge(activations: np.ndarray, target: int, recognition_point: int) -> tuple[bool, bool]:
    """Whether an item is correct, and on time: the first winner from its recognition point on
    must be the target, and hold to one step past the end."""
    steps = winners(activations)[recognition_point - 1 :]
    decided = np.flatnonzero(steps >= 0)
    correct = len(decided) > 0 and bool((steps[decided[0] :] == target).all())
    return correct, correct and decided[0] == 0


def recognition_points(X: Sequence[np.ndarray], y: Sequence[str]) -> list[int]:
    """For each item the first step, counted from 1, at which no item of another class begins in
    the same way. The blank after an item counts as a step."""
    padded = np.array([tgbench.pad(x, max(map(len, X)) + 1) for x in X])
    differ = (padded[:, None] != padded).any(axis=3).argmax(axis=2) + 1
    return np.where(np.array(y)[:, None] != np.array(y), differ, 1).max(axis=1).tolist()
