"""Whether a drop shows a lack of invariance, or has a duller cause, from scores alone.

It serves a suite's recorded tasks, and probes whose records do not say which item each answer is
about. Any other probe has an `Assessment`.
"""

from collections.abc import Mapping, Sequence

from tgbench.contracts.headers import TaskHeader
from tgbench.contracts.scorecard import Scorecard
from tgbench.contracts.task import Condition
from tgbench.probing.assessment import MIN_ITEMS
from tgbench.probing.evidence import MIN_SCORE
from tgbench.scoring.boards import rank
from tgbench.scoring.marks import KEPT, PASS_MARK, passes, reaches, shown
from tgbench.scoring.verdicts import TaskStanding


def has_controls(task: TaskHeader) -> bool:
    return any(condition.kind == "control" for condition in task.conditions)


def length_alone(tasks: Sequence[TaskHeader], scorecards: Sequence[Scorecard]) -> dict[str, float]:
    """By task, what the length control scores at the recorded tempo."""
    controls = rank(tasks, [each for each in scorecards if each.model.control]).controls
    return {label: each.seen.score for control in controls for label, each in control.tasks.items()}


def explanation(task: TaskHeader, dropped: Condition, judged: TaskStanding) -> str | None:
    """A control explains a drop if it loses at least half as much by itself."""
    seen = judged.seen.score
    drop = seen - judged.conditions[dropped.name].score
    for control in task.conditions:
        score = judged.conditions[control.name].score
        if not _applies(control, dropped) or not reaches(seen - score, drop / 2):
            continue
        fall = f"takes the score from {shown(seen)} to {shown(score)}"
        if control.stretch is None:
            return f"interpolation alone, in a half-sample shift, {fall}"
        return f"signal is lost: stretching to {control.stretch:g} and back {fall}"
    return None


def doubt(by_length: Mapping[str, float], task: TaskHeader, judged: TaskStanding) -> str | None:
    """Why no verdict can be given, if so. `by_length` is from `length_alone`."""
    if not has_controls(task):
        return None
    if judged.items < MIN_ITEMS:
        return f"there are only {judged.items} test items, and a verdict needs {MIN_ITEMS}"
    seen = judged.seen.score
    if not reaches(seen, MIN_SCORE):
        return None
    needed = PASS_MARK if passes(seen) else KEPT * seen
    for kind, estimate in judged.kinds.items():
        if kind not in ("stretch", "warp") or reaches(estimate.score, needed):
            continue
        reasons = [
            explanation(task, each, judged)
            for each in task.conditions
            if each.kind == kind and not reaches(judged.conditions[each.name].score, needed)
        ]
        if reasons and all(reasons):
            return reasons[0]
        length_score = by_length.get(task.label)
        if length_score is not None and reaches(length_score, KEPT * seen):
            return f"length alone scores {shown(length_score)}, so the labels depend on duration"
    return None


def _applies(control: Condition, dropped: Condition) -> bool:
    """A round trip speaks for its own stretch alone; the shift speaks for every condition."""
    if control.kind != "control":
        return False
    return control.stretch is None or (control.stretch == dropped.stretch and not dropped.warp)
