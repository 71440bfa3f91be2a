"""Tests the benchmark itself, with calibration models whose answer is known.

A task that one of the shortcuts solves does not demand the invariance that it claims to.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin

from tgbench import registry
from tgbench.api import run
from tgbench.contracts.task import Task
from tgbench.scoring.uncertainty import mean
from tgbench.scoring.verdicts import TaskStanding
from tgbench.time.components import runs
from tgbench.time.frames import pad, resample


class NearestNeighbour(ClassifierMixin, BaseEstimator):
    """The label of the training item whose `view` is nearest; views are zero-padded to match."""

    def __init__(self, view: Callable[[np.ndarray], np.ndarray]) -> None:
        self.view = view

    def fit(self, X: Sequence[np.ndarray], y: np.ndarray) -> Self:
        views = [self.view(frames) for frames in X]
        # What lies beyond the longest training item adds the same to every distance.
        self.length_ = max(map(len, views))
        self.templates_, self.labels_ = self._flat(views), np.asarray(y)
        return self

    def predict(self, X: Sequence[np.ndarray]) -> np.ndarray:
        queries = self._flat([self.view(frames) for frames in X])
        return self.labels_[cdist(queries, self.templates_, "sqeuclidean").argmin(axis=1)]

    def _flat(self, views: list[np.ndarray]) -> np.ndarray:
        return np.array([pad(view, self.length_).ravel() for view in views])


class Lookup(RegressorMixin, BaseEstimator):
    """The mean target of the training frames whose last `memory` inputs are nearest."""

    def __init__(self, memory: int) -> None:
        self.memory = memory

    def fit(self, X: Sequence[np.ndarray], y: Sequence[np.ndarray]) -> Self:
        self.keys_, self.targets_ = np.concatenate(list(map(self._keys, X))), np.concatenate(y)
        return self

    def predict(self, X: Sequence[np.ndarray]) -> list[np.ndarray]:
        distances = (cdist(self._keys(frames), self.keys_) for frames in X)
        nearest = (np.isclose(each, each.min(axis=1, keepdims=True)) for each in distances)
        return [each @ self.targets_ / each.sum(axis=1, keepdims=True) for each in nearest]

    def _keys(self, frames: np.ndarray) -> np.ndarray:
        return np.hstack(
            [frames[np.maximum(np.arange(len(frames)) - k, 0)] for k in range(self.memory)]
        )


def _nothing(frames: np.ndarray) -> np.ndarray:
    return np.zeros((1, 1))


def _length(frames: np.ndarray) -> np.ndarray:
    return np.array([[len(frames)]])


def _mean(frames: np.ndarray) -> np.ndarray:
    return frames.mean(axis=0, keepdims=True)


def _ends(frames: np.ndarray) -> np.ndarray:
    return frames[[0, -1]]


def _resampled(frames: np.ndarray) -> np.ndarray:
    return resample(frames, 64)


def _collapsed(frames: np.ndarray) -> np.ndarray:
    return runs(frames)[0]


def _as_they_come(frames: np.ndarray) -> np.ndarray:
    return frames


CALIBRATION_MODELS = {
    "constant": NearestNeighbour(_nothing),
    "length only": NearestNeighbour(_length),
    "mean of the frames": NearestNeighbour(_mean),
    "first and last frame": NearestNeighbour(_ends),
    "padded neighbour": NearestNeighbour(_as_they_come),
    "resampled neighbour": NearestNeighbour(_resampled),
    "collapsed neighbour": NearestNeighbour(_collapsed),
}
TRAJECTORY_MODELS = {"lookup on one frame": Lookup(1), "lookup on two frames": Lookup(2)}
CEILINGS = {
    "lookup on one frame": 0.2,
    "lookup on two frames": 0.2,
    "constant": 0.1,
    "length only": 0.1,
    "mean of the frames": 0.2,
    "first and last frame": 0.2,
}
SOLVER_FLOOR = 0.95


@dataclass(frozen=True)
class Finding:
    """One calibration model on one task. `passed` is None for a model that is only shown."""

    model: str
    standing: TaskStanding | None
    measured: str
    limit: str
    passed: bool | None


def calibrate(task: str | Task, seeds: int | Iterable[int] = 5, **settings: Any) -> list[Finding]:
    """Run the calibration models on a task. `settings` go to `tgbench.run`."""
    task = registry.load_task(task) if isinstance(task, str) else task
    trajectory = task.kind == "trajectory"
    models = TRAJECTORY_MODELS if trajectory else CALIBRATION_MODELS | {"solver": task.solver()}
    present = {name: estimator for name, estimator in models.items() if estimator is not None}
    settings.setdefault("out", None)
    results = run(models=present, tasks=task, seeds=seeds, **settings)
    standings = {each.model.label: each.tasks.get(task.name) for each in results.standings.models}
    errors = {failure["model"]: failure["error"] for failure in results.failures}
    return [
        _judge(name, standing)
        if (standing := standings.get(name))
        else Finding(name, None, errors.get(name, "the task has none"), "runs", False)
        for name in models
    ]


def _judge(name: str, standing: TaskStanding) -> Finding:
    scores = [estimate.score for estimate in standing.conditions.values()]
    if name in CEILINGS:
        score, ceiling = mean(scores), CEILINGS[name]
        return Finding(name, standing, f"{score:.2f}", f"at most {ceiling}", score <= ceiling)
    if name == "solver":
        limit = f"at least {SOLVER_FLOOR} in each condition"
        return Finding(name, standing, f"{min(scores):.2f}", limit, min(scores) >= SOLVER_FLOOR)
    if name == "padded neighbour":
        passed = standing.verdict not in ("rate", "interval")
        return Finding(name, standing, standing.verdict, "neither rate nor interval", passed)
    return Finding(name, standing, standing.verdict, "-", None)
