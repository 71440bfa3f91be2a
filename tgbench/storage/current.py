"""The records of one folder that count today: those of each model's latest series."""

from collections import defaultdict
from dataclasses import replace

from tgbench.contracts.headers import ModelHeader, TaskHeader
from tgbench.kinds import can_answer
from tgbench.storage import format_1_folders
from tgbench.storage.plans import Plan
from tgbench.storage.rows import Row, missing
from tgbench.storage.store import Store, record_key


def current_rows(store: Store) -> list[Row]:
    """The latest run's first. An earlier version or series cannot join a model's latest, since
    the model may have changed between them. If it has other tasks, it gets a row of its own."""
    shown: dict[str, list[Row]] = defaultdict(list)

    def is_superseded(model: ModelHeader, tasks: list[TaskHeader]) -> bool:
        later = shown[model.label]
        covered = {record.task.label for row in later for record in row.records}
        return bool(later) and all(task.label in covered for task in tasks)

    for model, series, plans in _series(store.plans()):
        if not is_superseded(model, [task for plan in plans for task in _tasks_for(model, plan)]):
            shown[model.label].append(_row(store, model, series, plans))
    for row in format_1_folders.rows_in(store.root):
        if not is_superseded(row.model, [record.task for record in row.records]):
            shown[row.model.label].append(row)

    rows = []
    for label, (latest, *others) in shown.items():
        rows.append(latest)
        for number, row in enumerate(others, 1):
            which = "earlier run" if number == 1 else f"earlier run {number}"
            rows.append(replace(row.labelled(f"{label} ({which})"), earlier=True))
    return rows


def _series(plans: list[Plan]) -> list[tuple[ModelHeader, str, list[Plan]]]:
    """Each series of each model, with its plans. The latest come first."""
    found: dict[tuple[str, str, str], tuple[ModelHeader, str, list[Plan]]] = {}
    for plan in plans:
        for model in plan.models:
            series = plan.series[model.label]
            _, _, own = found.setdefault((model.label, model.identity, series), (model, series, []))
            own.append(plan)
    return list(found.values())


def _tasks_for(model: ModelHeader, plan: Plan) -> list[TaskHeader]:
    return [task for task in plan.tasks if can_answer(model, task.kind)]


def _row(store: Store, model: ModelHeader, series: str, plans: list[Plan]) -> Row:
    tasks: dict[str, TaskHeader] = {}
    for plan in plans:
        for task in _tasks_for(model, plan):
            tasks.setdefault(task.label, task)
    records = []
    for task in tasks.values():
        alike = [plan for plan in plans if any(map(task.matches, plan.tasks))]
        digests, planned = _agreeing_digests(task, alike), set(alike[0].seeds)
        for seed in sorted(planned | digests.keys()):
            absent = missing(model, series, task, seed)
            key = record_key(model.identity, digests.get(seed, ""), seed, series)
            if found := store.load(replace(absent, key=key)):
                records.append(replace(found, model=model, task=task))
            elif seed in planned:
                records.append(absent)
    # With the latest plan's other tasks too, which keeps the order that the run printed.
    in_order = {task.label: task for task in plans[0].tasks} | tasks
    suites = [plan.suite for plan in plans if plan.suite]
    return Row(model, series, list(in_order.values()), records, suites)


def _agreeing_digests(task: TaskHeader, plans: list[Plan]) -> dict[int, str]:
    """By seed. An earlier run adds its seeds, unless it shows that the task was edited since."""
    digests: dict[int, str] = {}
    for plan in plans:
        own = plan.data.get(task.label, {})
        if all(digests.get(seed, digest) == digest for seed, digest in own.items()):
            digests |= own
    return digests
