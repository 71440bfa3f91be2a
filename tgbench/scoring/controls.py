"""For tasks over recordings: whether a drop shows a lack of invariance, or has a duller cause."""

from collections.abc import Mapping

from tgbench.contracts.record import TaskInfo
from tgbench.contracts.task import Condition

LENGTH_CONTROL = "length alone (control)"
KEPT = 0.9  # a condition is safe if this share of the score at the recorded tempo is left
MIN_ITEMS = 30
MIN_SCORE = 0.2  # below this there is nothing to lose


def has_controls(task: TaskInfo) -> bool:
    return any(condition.kind == "control" for condition in task.conditions)


def explanation(
    task: TaskInfo, dropped: Condition, scores: Mapping[str, float], seen: float
) -> str | None:
    """A control explains a drop if it loses at least half as much by itself."""
    for control in task.conditions:
        matches = control.stretch is None or (control.stretch, None) == (
            dropped.stretch,
            dropped.warp,
        )
        lost = seen - scores[control.name]
        if control.kind == "control" and matches and lost >= (seen - scores[dropped.name]) / 2:
            fall = f"takes the score from {seen:.2f} to {scores[control.name]:.2f}"
            if control.stretch is None:
                return f"interpolation alone, in a half-sample shift, {fall}"
            return f"signal is lost: stretching to {control.stretch:g} and back {fall}"
    return None


def doubt(
    task: TaskInfo,
    scores: Mapping[str, float],
    seen: float,
    needed: float,
    items: int,
    by_length: float | None,
) -> str | None:
    """Why no verdict can be given, if so. A kind of condition has dropped if its mean is below
    `needed`. `by_length` is the score of length alone on `seen`."""
    if items < MIN_ITEMS:
        return f"there are only {items} test items, and a verdict needs {MIN_ITEMS}"
    for kind in ("stretch", "warp") if seen >= MIN_SCORE else ():
        own = [condition for condition in task.conditions if condition.kind == kind]
        if not own or sum(scores[c.name] for c in own) >= needed * len(own):
            continue
        reasons = [explanation(task, c, scores, seen) for c in own if scores[c.name] < needed]
        if reasons and all(reasons):
            return reasons[0]
        if by_length is not None and by_length >= KEPT * seen:
            return f"length alone scores {by_length:.2f}, so the labels depend on duration"
    return None
