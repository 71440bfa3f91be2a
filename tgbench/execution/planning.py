"""From models, tasks and seeds to jobs, and on to their records."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial

from tgbench.contracts.headers import SuiteHeader, TaskHeader
from tgbench.contracts.levels import AnyTask
from tgbench.contracts.model import ModelSpec
from tgbench.contracts.record import FitRecord, RecordSet
from tgbench.contracts.task import Task, spec_of, validate
from tgbench.errors import InputError
from tgbench.execution.calls import Call, Executor
from tgbench.execution.entering import enter
from tgbench.execution.executing import execute, open_executor
from tgbench.execution.fitting import fit_job
from tgbench.execution.following import items_to_follow
from tgbench.execution.jobs import Job
from tgbench.execution.local import LocalExecutor
from tgbench.execution.material import prepare, tells_stretches, told_inputs
from tgbench.execution.provenance import provenance
from tgbench.execution.series import Series
from tgbench.execution.settings import MAX_JOBS, Settings
from tgbench.kinds import can_answer, kind_named
from tgbench.models.packing import PackedModel
from tgbench.storage.plans import Plan


@dataclass(frozen=True)
class Run:
    """Loaded models, and the plan of their jobs. `series` is by model."""

    models: Sequence[PackedModel]
    plan: Plan
    series: Mapping[str, Series]
    total: int
    settings: Settings

    @classmethod
    def of(
        cls,
        models: Sequence[PackedModel],
        tasks: Sequence[Task],
        seeds: tuple[int, ...],
        settings: Settings,
        suite: SuiteHeader | None = None,
        series: Mapping[str, Series] | None = None,
    ) -> "Run":
        """With `series`, it goes on with those of an earlier run of the same models."""
        _refuse_untold(models, tasks, seeds[0])
        total = _count_jobs(models, tasks) * len(seeds)
        if total > MAX_JOBS:
            raise InputError(f"That would be {total:,} jobs; a run may have at most {MAX_JOBS:,}.")
        headers = tuple(model.header for model in models)
        series = series or {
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
        return cls(models, plan, series, total, settings)

    def jobs(self, tasks: Sequence[AnyTask]) -> Iterator[tuple[AnyTask, Job[FitRecord]]]:
        """A fit for each model, task and seed. Data are made only as jobs are asked for."""
        store = self.settings.store
        log = store.plan_log(self.plan) if store else None
        origin = provenance(self.settings.command)
        # Seed by seed, so that a task that cannot make its data stops the run early.
        for seed in self.plan.seeds:
            for task, header in zip(tasks, self.plan.tasks, strict=True):
                able = _able(self.models, task)
                if not able:
                    continue
                material = prepare(task, seed)
                data, kind = material.digest.exact, kind_named(task.kind)
                review = partial(kind.review, header.conditions, material.inputs.queries)
                if log:
                    log.note(header.label, seed, data)
                for model in able:
                    own = self.series[model.header.label]
                    record = FitRecord(
                        key=own.key(data, seed),
                        series=own.name,
                        seed=seed,
                        provenance=origin,
                        model=model.header,
                        task=header,
                        data=material.digest,
                        arrays=material.withheld,
                    )
                    told = model.header.told_tempo
                    inputs = told_inputs(material, task, seed) if told else material.inputs
                    if model.header.online and kind.role == "classifier":
                        inputs = inputs._replace(followed=items_to_follow(material.withheld))
                    function = partial(fit_job, model.parcel, seed, inputs)
                    snapshot, environment = model.parcel.code.snapshot, model.effects.environment
                    built_in = model.parcel.built_in and not environment
                    call = Call(function, snapshot, environment, built_in)
                    passed_over = own.passed_over_key(data, seed)
                    yield task, Job(call, record, passed_over, model.effects, review)

    def execute(self, jobs: Iterator[Job[FitRecord]], executor: Executor) -> RecordSet:
        records = execute(jobs, self.total, list(self.series.values()), executor, self.settings)
        return RecordSet(self.plan.models, self.plan.tasks, records)


def fit_all(
    specs: Sequence[ModelSpec],
    tasks: Sequence[Task],
    seeds: tuple[int, ...],
    settings: Settings,
    suite: SuiteHeader | None = None,
) -> RecordSet:
    """Fit every model on every task that it has an estimator for, once a seed."""
    for task in tasks:
        validate(task)
        kind_named(task.kind)
        if spec_of(task).params:
            prepare(task, seeds[0])  # a value that cannot work stops the run before any job
    with entered(specs, settings, len(specs) * len(tasks) * len(seeds)) as (models, executor):
        run = Run.of(models, tasks, seeds, settings, suite)
        return run.execute((job for _, job in run.jobs(tasks)), executor)


@contextmanager
def entered(
    specs: Sequence[ModelSpec], settings: Settings, jobs: int = 1
) -> Iterator[tuple[list[PackedModel], Executor]]:
    """The loaded models, and the workers for their `jobs`, as far as those can be foreseen."""
    with ExitStack() as stack:
        executor = local = stack.enter_context(closing(open_executor(settings)))
        if settings.scheduler:
            local = stack.enter_context(closing(LocalExecutor(settings.jobs)))
        elif not (settings.store and settings.store.root.exists()):
            # A worker takes a second to start. Unless the jobs may all be stored, the others do so
            # while one loads the models.
            for _ in range(min(jobs, local.width) - 1):
                local.submit(Call(os.getpid), None)
        yield enter(specs, local, settings.timeout), executor


def _able(models: Sequence[PackedModel], task: Task) -> list[PackedModel]:
    return [model for model in models if can_answer(model.header, task.kind)]


def _refuse_untold(models: Sequence[PackedModel], tasks: Sequence[Task], seed: int) -> None:
    for task in tasks:
        told = [each.header.label for each in _able(models, task) if each.header.told_tempo]
        if told and not tells_stretches(task, seed):
            raise InputError(
                f"{told[0]} must be told each item's stretch, and the task {spec_of(task).label} "
                "does not give it. The tasks of the suites core and frontier do."
            )


def _count_jobs(models: Sequence[PackedModel], tasks: Sequence[Task]) -> int:
    """For one seed."""
    roles = sorted({kind_named(task.kind).role for task in tasks})
    count = sum(len(_able(models, task)) for task in tasks)
    if not count:
        raise InputError(f"Nothing to run: these tasks need a {roles[0]}, and no model has one.")
    return count
