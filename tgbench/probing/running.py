"""From a probe's models and data to its records."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial

import numpy as np

from tgbench.contracts.headers import TaskHeader
from tgbench.contracts.model import ModelSpec
from tgbench.contracts.record import FitRecord, RecordSet
from tgbench.contracts.study import LabelCue, Study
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
from tgbench.models.packing import PackedModel
from tgbench.probing.answering import Form
from tgbench.probing.examining import examine
from tgbench.probing.splitting import Pool
from tgbench.probing.tasks import Labels, Twin, probe_tasks, study_of
from tgbench.storage.plans import Plan


def probe_all(
    specs: Sequence[ModelSpec],
    pool: Pool,
    name: str,
    seeds: tuple[int, ...],
    cue: LabelCue | None,
    form: Form,
    settings: Settings,
) -> RecordSet:
    """Trained models are tested once, on all the items. Others are fitted once a task and seed."""
    with ExitStack() as stack:
        executor = local = stack.enter_context(closing(open_executor(settings)))
        if settings.scheduler:
            local = stack.enter_context(closing(LocalExecutor(settings.jobs)))
        models = enter(specs, local, settings.timeout)
        trained = are_trained(models)
        if not trained:
            pool.split(seeds[0])  # data that cannot be split are refused in their own words
        study = study_of(pool, trained, cue)
        labels, twin = probe_tasks(pool, study, name)
        tasks: list[Labels | Twin] = [labels] if trained else [labels, twin]
        headers = tuple(model.header for model in models)
        series = {
            each.label: Series.choose(each.label, each.identity, each.self_contained, settings)
            for each in headers
        }
        plan = Plan(
            models=headers,
            series={label: each.name for label, each in series.items()},
            tasks=tuple(TaskHeader.of(task) for task in tasks),
            seeds=seeds[:1] if trained else seeds,
            suite=None,
        )
        total = len(models) * len(tasks) * len(plan.seeds)
        if total > MAX_JOBS:
            raise InputError(f"That would be {total:,} jobs; a run may have at most {MAX_JOBS:,}.")
        if trained:
            records = examine(models, labels, pool, study, form, series, plan, executor, settings)
        else:
            jobs = _fits(models, tasks, pool, study, series, plan, settings)
            records = execute(jobs, total, list(series.values()), executor, settings)
    return RecordSet(plan.models, plan.tasks, records)


def are_trained(models: Sequence[PackedModel]) -> bool:
    """Refuses models that cannot share a probe."""
    for model in models:
        if "classifier" not in model.header.params:
            raise InputError(f"These tasks need a classifier, and {model.header.label} is none.")
    labels = {model.trained: model.header.label for model in models}
    if len(labels) > 1:
        raise InputError(
            f"{labels[True]} is tested as it is, on all the items, but {labels[False]} is fitted "
            "on some of them. Their scores would not compare: probe them apart."
        )
    return models[0].trained


def _fits(
    models: Sequence[PackedModel],
    tasks: Sequence[Labels | Twin],
    pool: Pool,
    study: Study,
    series: Mapping[str, Series],
    plan: Plan,
    settings: Settings,
) -> Iterator[Job[FitRecord]]:
    log = settings.store.plan_log(plan) if settings.store else None
    origin = provenance(settings.command)
    for seed in plan.seeds:
        for task, header in zip(tasks, plan.tasks, strict=True):
            material, is_twin = prepare(task, seed), isinstance(task, Twin)
            if log:
                log.note(header.label, seed, material.digest.exact)
            # The twin has each item twice in a row.
            items = np.repeat(pool.tested(seed), 2 if is_twin else 1)[material.withheld["index"]]
            for model in models:
                own = series[model.header.label]
                record = FitRecord(
                    key=own.key(material.digest.exact, seed),
                    series=own.name,
                    seed=seed,
                    provenance=origin,
                    model=model.header,
                    task=header,
                    data=material.digest,
                    study=replace(study, twin=is_twin),
                    arrays={**material.withheld, **pool.origins(items)},
                )
                function = partial(fit_job, model.parcel, seed, material.inputs)
                call = Call(function, model.parcel.code.snapshot, model.effects.environment)
                passed_over = own.passed_over_key(material.digest.exact, seed)
                yield Job(call, record, passed_over, model.effects)
