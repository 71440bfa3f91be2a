"""Psychometric curves: each model's score against a parameter that a grid varies."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tgbench.contracts.headers import TaskHeader
from tgbench.contracts.task import ConditionKind, Landmark
from tgbench.scoring.boards import Standings
from tgbench.scoring.marks import reaches
from tgbench.scoring.verdicts import deciding_kind

# Halfway from chance to perfect, as in psychophysics: 75% right, where there are two classes.
THRESHOLD_SCORE = 0.5
LEAST_LEVELS = 3


class Curve(NamedTuple):
    """A score for each level. `threshold` is None if no end of the grid passes, or both do."""

    scores: Sequence[float]
    threshold: float | None

    @property
    def always_holds(self) -> bool:
        return all(reaches(score, THRESHOLD_SCORE) for score in self.scores)


@dataclass(frozen=True)
class Sweep:
    """The levels of a task that differ in `parameter` alone. `others` holds the parameters that
    they share, and `curves` is by kind of condition, and then by model."""

    task: str
    parameter: str
    others: Mapping[str, object]
    values: Sequence[float]
    landmarks: Sequence[Landmark]
    curves: Mapping[ConditionKind, Mapping[str, Curve]]

    @property
    def is_logarithmic(self) -> bool:
        return _is_logarithmic(self.values)


def sweeps(standings: Standings) -> list[Sweep]:
    """One for each numeric parameter that takes enough values while the others stay as they are."""
    families: dict[tuple[str, str, str], dict[float, TaskHeader]] = defaultdict(dict)
    for task in standings.tasks:
        for parameter, value in task.spec.params.items():
            if isinstance(value, int | float) and not isinstance(value, bool):
                others = {key: each for key, each in task.spec.params.items() if key != parameter}
                families[task.spec.name, parameter, json.dumps(others)][value] = task
    return [
        _sweep(parameter, json.loads(others), dict(sorted(levels.items())), standings)
        for (_, parameter, others), levels in families.items()
        if len(levels) >= LEAST_LEVELS
    ]


def threshold(values: Sequence[float], scores: Sequence[float]) -> float | None:
    """Where the score first falls below THRESHOLD_SCORE, on the way from the easy end."""
    holds = [reaches(score, THRESHOLD_SCORE) for score in scores]
    if holds[0] == holds[-1]:
        return None
    if holds[-1]:
        return threshold(values[::-1], scores[::-1])
    failed = holds.index(False)
    pair = [scores[failed], scores[failed - 1]]
    ends = np.array([values[failed], values[failed - 1]], dtype=float)
    if _is_logarithmic(values):
        return float(np.exp(np.interp(THRESHOLD_SCORE, pair, np.log(ends))))
    return float(np.interp(THRESHOLD_SCORE, pair, ends))


def _is_logarithmic(values: Sequence[float]) -> bool:
    return min(values) > 0 and max(values) / min(values) >= 8


def _sweep(
    parameter: str,
    others: Mapping[str, object],
    levels: Mapping[float, TaskHeader],
    standings: Standings,
) -> Sweep:
    values, tasks = list(levels), list(levels.values())
    kinds: list[ConditionKind] = ["seen", deciding_kind(tasks[0])] if tasks[0].cue else ["seen"]
    curves: dict[ConditionKind, dict[str, Curve]] = {kind: {} for kind in kinds}
    for standing in standings.models:
        if all(task.label in standing.tasks for task in tasks):
            for kind in kinds:
                scores = [standing.tasks[task.label].kinds[kind].score for task in tasks]
                curves[kind][standing.model.label] = Curve(scores, threshold(values, scores))
    landmarks = [each for each in tasks[0].landmarks if each.parameter == parameter]
    return Sweep(tasks[0].spec.name, parameter, others, values, landmarks, curves)
