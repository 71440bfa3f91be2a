"""For tasks over recordings: each model's result in words."""

from collections.abc import Iterator

from tgbench.contracts.record import TaskInfo
from tgbench.scoring import controls
from tgbench.scoring.boards import Standings
from tgbench.scoring.verdicts import PASS_MARK, TaskStanding


def sentences(standings: Standings) -> list[str]:
    tasks = [task for task in standings.tasks if controls.has_controls(task)]
    said = [
        f"{standing.model.label} on {task.name}: {' '.join(_clauses(task, judged))}"
        for standing in standings.models
        for task in tasks
        if (judged := standing.tasks.get(task.name))
    ]
    return said + [
        f"Length alone scores {score:.2f} on {task.name} (0 is chance)."
        for task in tasks
        if task.cue == "order" and (score := standings.length_alone.get(task.name)) is not None
    ]


def _clauses(task: TaskInfo, judged: TaskStanding) -> Iterator[str]:
    seen = judged.kinds["seen"].score
    if task.cue == "timing" and seen >= PASS_MARK:
        yield f"notices rhythm (score {seen:.2f}), {_extent(judged)}."
    elif task.cue == "timing":
        extent = "does not notice" if seen < controls.MIN_SCORE else "only partly notices"
        yield f"{extent} rhythm (score {seen:.2f})."
    elif seen < controls.MIN_SCORE:
        yield f"does not learn the labels (score {seen:.2f})."
    else:
        yield f"safe {_extent(judged)}, keeping {controls.KEPT:.0%} of its score of {seen:.2f}."
        yield f"Under warps it scores {judged.kinds['warp'].score:.2f}."
    if judged.reason:
        yield f"The verdict is inconclusive, because {judged.reason}."
    elif task.cue == "order" and seen >= controls.MIN_SCORE:
        scores = {name: estimate.score for name, estimate in judged.conditions.items()}
        for condition in task.conditions:
            dropped = condition.kind == "stretch" and scores[condition.name] < controls.KEPT * seen
            if dropped and (reason := controls.explanation(task, condition, scores, seen)):
                yield f"At stretch {condition.stretch:g}, {reason}."


def _extent(judged: TaskStanding) -> str:
    low, high = judged.safe or (1, 1)
    return "only at the recorded tempo" if low == high else f"from stretch {low:g} to {high:g}"
