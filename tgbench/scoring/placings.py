"""One model on one board, and its overall verdict."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tgbench.contracts.headers import ModelHeader, TaskHeader
from tgbench.contracts.scorecard import Cell
from tgbench.scoring.marks import PASS_MARK, passes
from tgbench.scoring.uncertainty import Estimate, estimate, mean, mean_if_known
from tgbench.scoring.verdicts import Range, TaskStanding, deciding_kind, needed_kinds

VERDICT_BOARDS = ("rate", "interval")


@dataclass(frozen=True)
class Placing:
    """`passed` holds the stretches that the model passes on every task of the board."""

    estimate: Estimate
    earned: bool
    unsure: bool
    learned: int
    fits: int
    worst_task: str
    worst_score: float
    passed: Range | None
    fit_seconds: float
    weights: float | None

    @property
    def octaves(self) -> float | None:
        return math.log2(self.passed.high / self.passed.low) if self.passed else None


@dataclass(frozen=True)
class Standing:
    """One model. `entered` names the tasks that it was run on. One with a failed or missing job
    is absent from `tasks`, and a board that lacks any of its tasks is absent from `boards`."""

    model: ModelHeader
    stored: bool
    entered: Sequence[str]
    tasks: Mapping[str, TaskStanding]
    boards: Mapping[str, Placing]
    failures: Sequence[Cell]

    @property
    def verdict(self) -> str | None:
        """None for a model that lacks a board, or is told the tempo and so needs no invariance."""
        if self.model.told_tempo or any(name not in self.boards for name in VERDICT_BOARDS):
            return None
        if self.reason:
            return "inconclusive"
        earned = [name for name in VERDICT_BOARDS if self.boards[name].earned]
        if not earned:
            return "neither"
        return earned[0] if len(earned) == 1 else "both"

    @property
    def seen(self) -> float | None:
        """The mean over its tasks of the score at the trained stretches, unless a job failed."""
        if self.failures or not self.tasks:
            return None
        return mean(each.seen.score for each in self.tasks.values())

    @property
    def weights(self) -> float | None:
        """The mean over its tasks, which differ in their channels and classes."""
        return mean_if_known([each.weights for each in self.tasks.values()] or [None])

    @property
    def reason(self) -> str | None:
        """Why the verdict is inconclusive."""
        reasons = [f"{label}: {each.reason}" for label, each in self.tasks.items() if each.reason]
        return reasons[0] if reasons else None

    @property
    def unsure(self) -> bool:
        if self.verdict in (None, "inconclusive"):
            return False
        return any(self.boards[name].unsure for name in VERDICT_BOARDS)


def place(tasks: Sequence[TaskHeader], judged: Mapping[str, TaskStanding]) -> Placing | None:
    """None unless the model has every task, and a seed that is common to them all."""
    if any(task.label not in judged for task in tasks):
        return None
    standings = [judged[task.label] for task in tasks]
    deciding = {task.label: judged[task.label].kinds[deciding_kind(task)] for task in tasks}
    seeds = set.intersection(*(set(each.by_seed) for each in deciding.values()))
    if not seeds:
        return None
    by_seed = {s: mean(each.by_seed[s] for each in deciding.values()) for s in sorted(seeds)}

    tested = {t.label: [judged[t.label].kinds[kind] for kind in needed_kinds(t)] for t in tasks}
    needed = [each for own in tested.values() for each in own] + [each.seen for each in standings]
    missed = [each for each in needed if not passes(each.score)]
    if missed:  # one sure miss settles a lost verdict
        unsure = all(each.spans(PASS_MARK) for each in missed)
    else:  # and one unsure pass unsettles a won one
        unsure = any(each.spans(PASS_MARK) for each in needed)
    lowest = {label: min(each.score for each in own) for label, own in tested.items()}
    worst = min(sorted(lowest), key=lambda label: lowest[label])
    return Placing(
        estimate=estimate(by_seed),
        earned=not missed and all(each.verdict in VERDICT_BOARDS for each in standings),
        unsure=unsure,
        learned=sum(standing.learned for standing in standings),
        fits=sum(standing.seeds for standing in standings),
        worst_task=worst,
        worst_score=lowest[worst],
        passed=_passed_everywhere(tasks, judged),
        fit_seconds=mean(standing.fit_seconds for standing in standings),
        weights=mean_if_known([standing.weights for standing in standings]),
    )


def _passed_everywhere(
    tasks: Sequence[TaskHeader], judged: Mapping[str, TaskStanding]
) -> Range | None:
    # A task whose conditions pool their stretches says nothing about the range.
    graded = [task for task in tasks if any(each.stretch for each in task.conditions)]
    ranges = [passed for task in graded if (passed := judged[task.label].passed)]
    if not ranges or len(ranges) < len(graded):
        return None
    low, high = max(each.low for each in ranges), min(each.high for each in ranges)
    return Range(low, high) if low <= high else None
