"""From models, tasks and seeds to jobs, and on to their records."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from functools import partial

from tgbench.contracts.headers import SuiteHeader, TaskHeader
from tgbench.contracts.model import ModelSpec
from tgbench.contracts.record import FitRecord, RecordSet
from tgbench.contracts.task import Task, spec_of, validate
from tgbench.errors import InputError
from tgbench.execution.calls import Call
from tgbench.execution.entering import enter
from tgbench.execution.executing import execute, open_executor
from tgbench.execution.fitting import fit_job
from tgbench.execution.jobs import Job
from tgbench.execution.local import LocalExecutor
from tgbench.execution.material import prepare
from tgbench.execution.provenance import provenance
from tgbench.execution.series import Series
from tgbench.execution.settings import MAX_JOBS, Settings
from tgbench.kinds import can_answer, kind_named
from tgbench.models.packing import PackedModel
from tgbench.storage.plans import Plan


def fit_all(
    specs: Sequence[ModelSpec],
    tasks: Sequence[Task],
    seeds: tuple[int, ...],
    settings: Settings,
    suite: SuiteHeader | None = None,
    needs_all: bool = False,
) -> RecordSet:
    """Fit every model on every task that it has an estimator for, once a seed. With `needs_all`,
    a model that lacks one is refused."""
    for task in tasks:
        validate(task)
        kind_named(task.kind)
        if spec_of(task).params:
            prepare(task, seeds[0])  # a value that cannot work stops the run before any job
    with ExitStack() as stack:
        executor = local = stack.enter_context(closing(open_executor(settings)))
        if settings.scheduler:
            local = stack.enter_context(closing(LocalExecutor(settings.jobs)))
        models = enter(specs, local, settings.timeout)
        total = _count_jobs(models, tasks, needs_all) * len(seeds)
        if total > MAX_JOBS:
            raise InputError(f"That would be {total:,} jobs; a run may have at most {MAX_JOBS:,}.")
        headers = tuple(model.header for model in models)
        series = {
            each.label: Series.choose(each.label, each.identity, each.self_contained, settings)
            for each in headers
        }
        plan = Plan(
            models=headers,
            series={label: each.name for label, each in series.items()},
            tasks=tuple(TaskHeader.of(task) for task in tasks),
            seeds=seeds,
            suite=suite,
        )
        jobs = _jobs(models, tasks, series, plan, settings)
        records = execute(jobs, total, list(series.values()), executor, settings)
    return RecordSet(plan.models, plan.tasks, records)


def _able(models: Sequence[PackedModel], task: Task) -> list[PackedModel]:
    return [model for model in models if can_answer(model.header, task.kind)]


def _count_jobs(models: Sequence[PackedModel], tasks: Sequence[Task], needs_all: bool) -> int:
    """For one seed."""
    roles = sorted({kind_named(task.kind).role for task in tasks})
    for model in models if needs_all else ():
        if lacking := [role for role in roles if role not in model.header.params]:
            raise InputError(f"These tasks need a {lacking[0]}, and {model.header.label} is none.")
    count = sum(len(_able(models, task)) for task in tasks)
    if not count:
        raise InputError(f"Nothing to run: these tasks need a {roles[0]}, and no model has one.")
    return count


def _jobs(
    models: Sequence[PackedModel],
    tasks: Sequence[Task],
    series: Mapping[str, Series],
    plan: Plan,
    settings: Settings,
) -> Iterator[Job[FitRecord]]:
    log = settings.store.plan_log(plan) if settings.store else None
    origin = provenance(settings.command)
    # Seed by seed, so that a task that cannot make its data stops the run early.
    for seed in plan.seeds:
        for task, header in zip(tasks, plan.tasks, strict=True):
            able = _able(models, task)
            if not able:
                continue
            material = prepare(task, seed)
            if log:
                log.note(header.label, seed, material.digest.exact)
            for model in able:
                own = series[model.header.label]
                record = FitRecord(
                    key=own.key(material.digest.exact, seed),
                    series=own.name,
                    seed=seed,
                    provenance=origin,
                    model=model.header,
                    task=header,
                    data=material.digest,
                    arrays=material.withheld,
                )
                function = partial(fit_job, model.parcel, seed, material.inputs)
                call = Call(function, model.parcel.code.snapshot, model.effects.environment)
                yield Job(
                    call, record, own.passed_over_key(material.digest.exact, seed), model.effects
                )
