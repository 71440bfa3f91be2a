"""From models, tasks and seeds to plans and jobs."""

import platform
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict
from datetime import date
from numbers import Integral
from pathlib import Path

import psutil

import tgbench
from tgbench.contracts.record import Plan, Record, TaskInfo
from tgbench.contracts.task import Task, validate
from tgbench.errors import InputError
from tgbench.running.entrants import Entrant
from tgbench.running.execution import Settings, execute
from tgbench.running.jobs import Call, Job
from tgbench.running.material import prepare

MAX_JOBS = 1_000_000


def seed_list(seeds: int | Iterable[int]) -> tuple[int, ...]:
    """A count, which starts at 0, or the seeds themselves."""
    if isinstance(seeds, Integral) and 1 <= int(seeds) <= MAX_JOBS:
        return tuple(range(int(seeds)))
    listed = list(seeds) if isinstance(seeds, Iterable) else []
    if listed and all(isinstance(seed, Integral) and 0 <= int(seed) < 2**32 for seed in listed):
        return tuple(sorted(set(map(int, listed))))
    raise InputError(
        f"seeds must be a count from 1 to {MAX_JOBS:,} or a list of seeds, not {seeds}."
    )


def provenance(command: str) -> dict[str, str]:
    """What a reader needs to repeat a run."""
    processor = platform.processor() or platform.machine()
    with suppress(OSError, IndexError):
        processor = Path("/proc/cpuinfo").read_text().split("model name\t: ")[1].splitlines()[0]
    memory = psutil.virtual_memory().total / 2**30
    machine = f"{psutil.cpu_count()} cores, {memory:.0f} GiB, {platform.system()}"
    return {
        "command": command,
        "date": date.today().isoformat(),
        "tgbench": tgbench.__version__,
        "hardware": f"{processor}, {machine}",
    }


def run_all(
    entrants: Sequence[Entrant],
    tasks: Sequence[Task],
    seeds: tuple[int, ...],
    settings: Settings,
    command: str,
) -> tuple[list[Plan], list[Record]]:
    """Fit every model on every task that it supports, once a seed."""
    for task in tasks:
        validate(task)
    total = len(seeds) * sum(task.kind in each.programs for each in entrants for task in tasks)
    if total > MAX_JOBS:
        raise InputError(f"That would be {total:,} jobs; a run may have at most {MAX_JOBS:,}.")
    if not total:
        needed = "regressor" if tasks[0].kind == "trajectory" else "classifier"
        raise InputError(f"Nothing to run: these tasks need a {needed}, and no model has one.")
    infos, origin = tuple(map(TaskInfo.of, tasks)), provenance(command)
    plans = [Plan(entrant.info, infos, seeds, origin) for entrant in entrants]

    def planned() -> Iterator[Job]:
        # Once the executor and the first data are there: a run that cannot start leaves no plan.
        jobs = _jobs(entrants, tasks, seeds)
        first = next(jobs)
        if store := settings.store:
            for plan in plans:
                store.save_plan(plan)
        yield first
        yield from jobs

    return plans, execute(planned(), total, settings)


def _jobs(
    entrants: Sequence[Entrant], tasks: Sequence[Task], seeds: Sequence[int]
) -> Iterator[Job]:
    models = {entrant.info.label: asdict(entrant.info) for entrant in entrants}
    # Seed by seed, so that a task that cannot make its data stops the run early.
    for seed in seeds:
        for task in tasks:
            if not (able := [each for each in entrants if task.kind in each.programs]):
                continue
            material, about = prepare(task, seed), asdict(TaskInfo.of(task))
            for entrant in able:
                label = entrant.info.label
                call = Call(entrant.programs[task.kind], seed, material.inputs)
                details = {"task": about, "model": models[label]}
                yield Job(label, task.name, call, material.digest, details, material.withheld)
