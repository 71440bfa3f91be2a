"""Collects the current records of output folders, for boards that are rebuilt without fitting."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tgbench.contracts.record import Plan, Record, TaskInfo
from tgbench.errors import InputError
from tgbench.running.store import Store

log = logging.getLogger("tgbench")


def gather(folders: Sequence[Path]) -> tuple[list[Plan], list[Record]]:
    plans: dict[str, Plan] = {}
    records: dict[tuple[str, str, int], Record] = {}
    versions: dict[str, tuple[int, str]] = {}
    data: dict[tuple[str, int], tuple[str, str]] = {}
    for folder in folders:
        store = Store(folder)
        if not (found := list(store.plans())):
            raise InputError(f"{folder} holds no records of a run.")
        for stored in found:
            plan, current = _current(store, stored)
            label = plan.model.label
            where = f"{label!r} in {folder}"
            for task in plan.tasks:
                version, first = versions.setdefault(task.name, (task.version, where))
                if version != task.version:
                    raise InputError(
                        f"Cannot mix versions of the task {task.name!r}: {first} has version "
                        f"{version}, and {where} has version {task.version}."
                    )
            if label in plans and plans[label].model.identity != plan.model.identity:
                label = f"{label} ({folder})"
            plan = replace(plan, model=replace(plan.model, label=label))
            plans[label] = _union(plans.get(label, plan), plan.tasks, plan.seeds)
            for record in current:
                digest, first = data.setdefault((record.task, record.seed), (record.data, where))
                if digest != record.data:
                    raise InputError(
                        f"Cannot mix versions of the task {record.task!r}: {first} and {where} "
                        f"saw different data for seed {record.seed}."
                    )
                cell = (label, record.task, record.seed)
                if cell not in records or records[cell].error:
                    records[cell] = replace(record, model=label)
    return list(plans.values()), list(records.values())


def _current(store: Store, plan: Plan) -> tuple[Plan, list[Record]]:
    """The latest record of each cell, for the version of the model that was run last."""
    tasks = {task.name: task for task in plan.tasks}
    latest: dict[tuple[str, int], Record] = {}
    everything = list(store.records(plan.model.label))
    for record in sorted(everything, key=lambda record: -record.about["finished"]):
        if record.about["model"]["identity"] == plan.model.identity:
            task = TaskInfo.from_json(record.about["task"])
            planned = tasks.setdefault(task.name, task)
            if (planned.version, planned.conditions) == (task.version, task.conditions):
                latest.setdefault((record.task, record.seed), record)
    if skipped := len(everything) - len(latest):
        log.info("%s: %d records of earlier versions are left out.", plan.model.label, skipped)
    return _union(plan, list(tasks.values()), [seed for _, seed in latest]), list(latest.values())


def _union(plan: Plan, tasks: Sequence[TaskInfo], seeds: Sequence[int]) -> Plan:
    by_name = {task.name: task for task in [*plan.tasks, *tasks]}
    return replace(plan, tasks=tuple(by_name.values()), seeds=tuple(sorted({*plan.seeds, *seeds})))
