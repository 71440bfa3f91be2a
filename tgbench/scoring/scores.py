"""Scores of one job: 0 is chance and 1 is perfect."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from tgbench.contracts.record import Record, TaskInfo


@dataclass(frozen=True)
class Cell:
    """One model on one task for one seed: a score for each condition, or why there is none."""

    model: str
    task: str
    seed: int
    scores: Mapping[str, float] = field(default_factory=dict)
    fit_seconds: float = 0.0
    items: int = 0  # in the smallest condition
    error: str | None = None


def classification_score(truth: np.ndarray, predicted: np.ndarray) -> float:
    """Balanced accuracy, adjusted for chance and floored at 0."""
    _, classes, counts = np.unique(truth, return_inverse=True, return_counts=True)
    recall = np.bincount(classes, weights=truth == predicted) / counts
    return max(0.0, float((recall.sum() - 1) / (len(counts) - 1)))


def trajectory_score(truth: np.ndarray, predicted: np.ndarray, blind: np.ndarray) -> float:
    """The share of the blind predictor's squared error that is removed, floored at 0."""
    error, baseline = np.square(predicted - truth).sum(), np.square(blind - truth).sum()
    return float(1 - error / baseline) if error < baseline else 0.0


def score(record: Record, task: TaskInfo) -> Cell:
    if record.error:
        return Cell(record.model, record.task, record.seed, error=record.error)
    arrays, scores = record.arrays, {}
    for number, condition in enumerate(task.conditions):
        chosen = arrays["condition"] == number
        if task.kind == "trajectory":
            chosen = chosen.repeat(arrays["lengths"])
            tracks = (arrays[name][chosen] for name in ("truth", "predicted", "blind"))
            scores[condition.name] = trajectory_score(*tracks)
        else:
            labels = (arrays[name][chosen] for name in ("truth", "predicted"))
            scores[condition.name] = classification_score(*labels)
    seconds, items = float(arrays["seconds"][0]), int(np.bincount(arrays["condition"]).min())
    return Cell(record.model, record.task, record.seed, scores, seconds, items)
