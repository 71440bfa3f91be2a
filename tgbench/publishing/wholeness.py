"""What makes a model's scores a whole run of a suite."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from tgbench.contracts.headers import TaskHeader
from tgbench.contracts.scorecard import Scorecard
from tgbench.contracts.task import Task
from tgbench.errors import InputError
from tgbench.execution.material import prepare
from tgbench.kinds import can_answer
from tgbench.publishing.inflation import LEAST_SEEDS


def whole_run(scorecard: Scorecard, tasks: Sequence[Task], seeds: Sequence[int]) -> Scorecard:
    """Exactly the suite's jobs, in its order. An author who could add seeds could pick them.

    A model is excused only from tasks of a kind that it has no estimator for.
    """
    label = scorecard.model.label
    if len(seeds) < LEAST_SEEDS:
        raise InputError(
            f"A submission can be checked only if its suite has at least {LEAST_SEEDS} seeds; "
            f"this one has {len(seeds)}."
        )
    if scorecard.model.control:
        raise InputError(f"{label} is a control, and stands on no board.")
    headers = [TaskHeader.of(task) for task in tasks if can_answer(scorecard.model, task.kind)]
    if not headers:
        raise InputError(f"{label} has no estimator for any task of the suite.")
    by_job = {(cell.task, cell.seed): cell for cell in scorecard.cells if not cell.error}
    jobs = [(task.label, seed) for task in headers for seed in seeds]
    if lacking := [job for job in jobs if job not in by_job]:
        task, seed = lacking[0]
        raise InputError(
            f"A submission needs a whole run, but {len(lacking)} of the {len(jobs)} jobs of "
            f"{label} failed or are missing. The first is {task}, seed {seed}; the suite "
            f"has {len(seeds)} seeds."
        )
    for cell in by_job.values():
        if not 0 <= cell.fit_seconds < math.inf or (cell.weights or 0) < 0:
            raise InputError(
                f"{cell.task}, seed {cell.seed} has an impossible time or weight count."
            )
    for header in headers:
        if not any(header.matches(each) for each in scorecard.tasks):
            raise InputError(f"{label} was run on another version of {header.label}. Run it again.")
    return replace(scorecard, tasks=tuple(headers), cells=tuple(by_job[job] for job in jobs))


def check_data(scorecards: Sequence[Scorecard], tasks: Sequence[Task]) -> None:
    """Refuses scores on other data than the tasks make today."""
    by_label = {TaskHeader.of(task).label: task for task in tasks}

    @cache
    def today(task: str, seed: int) -> str | None:
        return prepare(by_label[task], seed).digest.portable

    for scorecard in scorecards:
        for cell in scorecard.cells:
            if cell.data != today(cell.task, cell.seed):
                raise InputError(
                    f"The scores of {scorecard.model.label} are not known to be on today's data "
                    f"of {cell.task}, seed {cell.seed}. Run it again, with the task as it is "
                    "installed."
                )
