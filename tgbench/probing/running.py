"""From a probe's models and data to its records."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tgbench.contracts.model import ModelSpec
from tgbench.contracts.record import FitRecord, RecordSet
from tgbench.contracts.study import LabelCue, Study
from tgbench.errors import InputError
from tgbench.execution.jobs import Job
from tgbench.execution.planning import Run, entered
from tgbench.execution.settings import Settings
from tgbench.models.packing import PackedModel
from tgbench.probing.answering import Form
from tgbench.probing.examining import examine
from tgbench.probing.splitting import Pool
from tgbench.probing.tasks import Labels, Twin, probe_tasks, study_of


def probe_all(
    specs: Sequence[ModelSpec],
    pool: Pool,
    name: str,
    seeds: tuple[int, ...],
    cue: LabelCue | None,
    further_stretches: Sequence[float],
    form: Form,
    settings: Settings,
) -> RecordSet:
    """Trained models are tested once, on all the items. Others are fitted once a task and seed."""
    with entered(specs, settings) as (models, executor):
        trained = are_trained(models)
        if not trained:
            pool.split(seeds[0])  # data that cannot be split are refused in their own words
        study = study_of(pool, trained, cue)
        labels, twin = probe_tasks(pool, study, name, further_stretches)
        if trained:
            run = Run.of(models, [labels], seeds[:1], settings)
            series, plan = run.series, run.plan
            records = examine(models, labels, pool, study, form, series, plan, executor, settings)
            return RecordSet(plan.models, plan.tasks, records)
        tasks: list[Labels | Twin] = [labels, twin]
        run = Run.of(models, tasks, seeds, settings)
        jobs = (_with_study(job, task, pool, study) for task, job in run.jobs(tasks))
        return run.execute(jobs, executor)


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


def _with_study(
    job: Job[FitRecord], task: Labels | Twin, pool: Pool, study: Study
) -> Job[FitRecord]:
    """Its record also tells what was studied, and each answer's item and group."""
    record, is_twin = job.record, isinstance(task, Twin)
    # The twin has each item twice in a row.
    items = np.repeat(pool.tested(record.seed), 2 if is_twin else 1)[record.arrays["index"]]
    arrays = {**record.arrays, **pool.origins(items)}
    return replace(job, record=replace(record, study=replace(study, twin=is_twin), arrays=arrays))
