"""Sets stored scores beside fresh ones, as far as the two are scores on the same data."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from tgbench.contracts.headers import ModelHeader, TaskHeader
from tgbench.contracts.scorecard import Cell, Scorecard
from tgbench.kinds import can_answer


def comparable(
    stored: Sequence[Scorecard],
    fresh: Sequence[Scorecard],
    tasks: Sequence[TaskHeader],
    registered: Collection[str],
) -> tuple[list[Scorecard], list[str]]:
    """The stored scorecards, cut to the fresh tasks and seeds, and notes on what was cut.
    `registered` holds the names of the installed models."""
    fresh_cells = [cell for each in fresh for cell in each.cells]
    seeds = {cell.seed for cell in fresh_cells}
    digests = {(cell.task, cell.seed): cell.data for cell in fresh_cells if cell.data}
    taken = {each.model.label: each.model for each in fresh}

    kept, notes, lacking = [], [], set()
    for scorecard in stored:
        model = scorecard.model
        if model.label in taken and _is_refit(taken[model.label], model, registered):
            continue
        cells: list[Cell] = []
        for task in tasks:
            own = [cell for cell in scorecard.cells if cell.task == task.label]
            if not own:
                if can_answer(model, task.kind):
                    lacking.add(task.label)
            elif problem := _problem(scorecard, task, own, seeds, digests):
                notes.append(problem)
            else:
                cells += [cell for cell in own if cell.seed in seeds]
        if not cells:
            continue
        if unused := {cell.seed for cell in scorecard.cells} - seeds:
            listed = ", ".join(map(str, sorted(unused)))
            notes.append(
                f"The stored scores are cut to this run's seeds; they also have seeds {listed}."
            )
        while model.label in taken:
            model = replace(model, label=f"{model.label} (stored)")
        taken[model.label] = model
        labels = {cell.task for cell in cells}
        own_tasks = tuple(task for task in tasks if task.label in labels)
        kept.append(replace(scorecard, model=model, tasks=own_tasks, cells=tuple(cells)))
    if lacking:
        notes.append(f"There are no stored scores for {', '.join(sorted(lacking))}.")
    return kept, list(dict.fromkeys(notes))


def _is_refit(fresh: ModelHeader, stored: ModelHeader, registered: Collection[str]) -> bool:
    """Whether the user ran the very model that is stored, and not another of the same name."""
    if fresh.identity == stored.identity and fresh.self_contained:
        return True
    # Format 1 kept no spec, but labelled a registered model by it.
    spec = stored.spec or stored.label
    return fresh.spec == spec and spec.partition("(")[0] in registered


def _problem(
    scorecard: Scorecard,
    task: TaskHeader,
    cells: Sequence[Cell],
    seeds: set[int],
    digests: dict[tuple[str, int], str],
) -> str | None:
    """Why the stored cells of a task cannot be used."""
    if not any(task.matches(each) for each in scorecard.tasks):
        return f"The stored scores lack this version of {task.label}, and are left out for it."
    if not any(cell.seed in seeds for cell in cells):
        return "The stored scores have none of this run's seeds, and are left out."
    for cell in cells:
        if cell.data and cell.data != digests.get((cell.task, cell.seed), cell.data):
            return (
                f"The data of {task.label} are not those behind the stored scores, which are left "
                "out for it. Was it edited without a new version?"
            )
    return None
