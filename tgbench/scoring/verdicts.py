"""One model on one task, over all its seeds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tgbench.contracts.record import TaskInfo
from tgbench.scoring import controls
from tgbench.scoring.scores import Cell
from tgbench.scoring.uncertainty import Estimate, estimate, mean

PASS_MARK = 0.8

# For each cue: the kinds of condition that can earn a verdict, the strongest first.
_LADDER = {
    "timing": (("stretch", "rate"),),
    "order": (("warp", "interval"), ("stretch", "stretch only")),
    None: (),
}


@dataclass(frozen=True)
class TaskStanding:
    """`kinds` and `conditions` hold estimates by kind of condition and by its name. `passed` is
    the unbroken range of passed stretches round the trained ones; `safe` is the range that keeps
    most of the `seen` score. `reason` says why a verdict is inconclusive."""

    kinds: Mapping[str, Estimate]
    conditions: Mapping[str, Estimate]
    verdict: str
    unsure: bool
    learned: int
    seeds: int
    passed: tuple[float, float] | None
    safe: tuple[float, float] | None
    fit_seconds: float
    reason: str | None


def deciding_kind(task: TaskInfo) -> str | None:
    """The kind of condition that the task is ranked by."""
    return _LADDER[task.cue][0][0] if task.cue else None


def judge(task: TaskInfo, cells: Sequence[Cell], by_length: float | None = None) -> TaskStanding:
    def over(names: list[str]) -> Estimate:
        return estimate({cell.seed: mean(cell.scores[name] for name in names) for cell in cells})

    conditions = {condition.name: over([condition.name]) for condition in task.conditions}
    kinds: dict[str, Estimate] = {
        kind: over([each.name for each in task.conditions if each.kind == kind])
        for kind in dict.fromkeys(condition.kind for condition in task.conditions)
    }
    verdict, consulted = "not learned", [kinds["seen"]]
    if kinds["seen"].score >= PASS_MARK:
        verdict = "none"
        for kind, earned in _LADDER[task.cue]:
            consulted.append(kinds[kind])
            if consulted[-1].score >= PASS_MARK:
                verdict = earned
                break
    scores, seen = {name: each.score for name, each in conditions.items()}, kinds["seen"].score
    reason = None
    if controls.has_controls(task):
        needed = PASS_MARK if seen >= PASS_MARK else controls.KEPT * seen
        reason = controls.doubt(task, scores, seen, needed, min(c.items for c in cells), by_length)
    return TaskStanding(
        kinds=kinds,
        conditions=conditions,
        verdict="inconclusive" if reason else verdict,
        reason=reason,
        unsure=not reason and any(each.spans(PASS_MARK) for each in consulted),
        learned=sum(score >= PASS_MARK for score in kinds["seen"].by_seed.values()),
        seeds=len(cells),
        passed=passed_range(task, scores, PASS_MARK),
        safe=passed_range(task, scores, controls.KEPT * seen),
        fit_seconds=mean(cell.fit_seconds for cell in cells),
    )


def passed_range(
    task: TaskInfo, scores: Mapping[str, float], mark: float
) -> tuple[float, float] | None:
    """The widest run of passed stretches that holds a trained one."""
    tested = [c for c in task.conditions if c.kind in ("seen", "stretch") and c.stretch]
    spans: list[list[float]] = [[]]
    for condition in sorted(tested, key=lambda condition: condition.stretch or 0):
        if scores[condition.name] >= mark:
            spans[-1].append(condition.stretch or 0)
        else:
            spans.append([])
    trained = {condition.stretch for condition in tested if condition.kind == "seen"}
    ranges = [(span[0], span[-1]) for span in spans if trained & set(span)]
    return max(ranges, key=lambda ends: ends[1] / ends[0], default=None)
