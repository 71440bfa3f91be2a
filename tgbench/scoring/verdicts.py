"""One model on one task, over all its seeds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tgbench.contracts.headers import TaskHeader
from tgbench.contracts.scorecard import Cell
from tgbench.contracts.task import ConditionKind, Cue
from tgbench.scoring.marks import KEPT, PASS_MARK, passes, reaches
from tgbench.scoring.uncertainty import Estimate, estimate, mean, mean_if_known


class Rung(NamedTuple):
    kinds: tuple[ConditionKind, ...]
    verdict: str


# For each cue: the verdicts, the strongest first, and the kinds of condition that each must pass.
# A stretch changes durations too, so a model that ignores durations survives it.
_LADDERS: dict[Cue | None, list[Rung]] = {
    "timing": [Rung(("stretch",), "rate")],
    "order": [Rung(("warp", "stretch"), "interval"), Rung(("stretch",), "stretch only")],
    None: [],
}


class Range(NamedTuple):
    """Of stretches."""

    low: float
    high: float


@dataclass(frozen=True)
class TaskStanding:
    """`kinds` and `conditions` hold estimates by kind of condition and by its name. `passed` is
    the unbroken range of passed stretches round the trained ones; `safe` is the range that keeps
    most of the `seen` score. `items` is the size of the smallest condition, and `reason` says why
    a verdict is inconclusive."""

    kinds: Mapping[ConditionKind, Estimate]
    conditions: Mapping[str, Estimate]
    verdict: str
    unsure: bool
    learned: int
    seeds: int
    items: int
    passed: Range | None
    safe: Range | None
    fit_seconds: float
    weights: float | None = None
    reason: str | None = None

    @property
    def seen(self) -> Estimate:
        return self.kinds["seen"]


def deciding_kind(task: TaskHeader) -> ConditionKind:
    """The kind of condition that a task with a cue is ranked by."""
    return needed_kinds(task)[0]


def needed_kinds(task: TaskHeader) -> tuple[ConditionKind, ...]:
    """Those that its best verdict needs, beside `seen`."""
    return _LADDERS[task.cue][0].kinds


def judge(task: TaskHeader, cells: Sequence[Cell]) -> TaskStanding:
    def over(names: list[str]) -> Estimate:
        return estimate({cell.seed: mean(cell.scores[name] for name in names) for cell in cells})

    conditions = {condition.name: over([condition.name]) for condition in task.conditions}
    kinds = {
        kind: over([each.name for each in task.conditions if each.kind == kind])
        for kind in dict.fromkeys(condition.kind for condition in task.conditions)
    }
    verdict, consulted = _climb(task, kinds)
    return TaskStanding(
        kinds=kinds,
        conditions=conditions,
        verdict=verdict,
        unsure=any(each.spans(PASS_MARK) for each in consulted),
        learned=sum(passes(score) for score in kinds["seen"].by_seed.values()),
        seeds=len(cells),
        items=min(cell.items for cell in cells),
        passed=_range_reaching(PASS_MARK, task, conditions),
        safe=_range_reaching(KEPT * kinds["seen"].score, task, conditions),
        fit_seconds=mean(cell.fit_seconds for cell in cells),
        weights=mean_if_known([cell.weights for cell in cells]),
    )


def _climb(task: TaskHeader, kinds: Mapping[ConditionKind, Estimate]) -> tuple[str, list[Estimate]]:
    """The verdict, and the estimates that it rests on."""
    consulted = [kinds["seen"]]
    if not passes(kinds["seen"].score):
        return "not learned", consulted
    for rung in _LADDERS[task.cue]:
        consulted += [kinds[kind] for kind in rung.kinds]
        if all(passes(kinds[kind].score) for kind in rung.kinds):
            return rung.verdict, consulted
    # Both verdicts of an order task need its stretches, so its warps decide nothing here.
    return "none", [kinds[kind] for kind in ("seen", "stretch") if task.cue or kind == "seen"]


def _range_reaching(
    mark: float, task: TaskHeader, conditions: Mapping[str, Estimate]
) -> Range | None:
    """The widest run of stretches that reach the mark and hold a trained one."""
    tested = [
        (each.stretch, each.name)
        for each in task.conditions
        if each.kind in ("seen", "stretch") and each.stretch
    ]
    runs: list[list[float]] = [[]]
    for stretch, name in sorted(tested):
        if reaches(conditions[name].score, mark):
            runs[-1].append(stretch)
        else:
            runs.append([])
    trained = {each.stretch for each in task.conditions if each.kind == "seen"}
    ranges = [Range(run[0], run[-1]) for run in runs if trained.intersection(run)]
    return max(ranges, key=lambda each: each.high / each.low, default=None)
