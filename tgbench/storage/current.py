"""The records of one folder that count today: those of each model's latest series."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tgbench.contracts.headers import ModelHeader, SuiteHeader, TaskHeader
from tgbench.contracts.record import FitRecord
from tgbench.kinds import kind_named
from tgbench.storage import format_1_folders
from tgbench.storage.plans import Plan
from tgbench.storage.store import Store, record_key

MISSING = "no record: the run was stopped, or did not include this job"


@dataclass(frozen=True)
class Row:
    """One series of one model, with a record for each job that was planned. `tasks` and `suites`
    are those of its plans, the latest first."""

    model: ModelHeader
    series: str
    tasks: Sequence[TaskHeader]
    records: Sequence[FitRecord]
    suites: Sequence[SuiteHeader]

    def labelled(self, label: str) -> "Row":
        model = replace(self.model, label=label)
        records = [replace(record, model=model) for record in self.records]
        return replace(self, model=model, records=records)


def missing(model: ModelHeader, series: str, task: TaskHeader, seed: int) -> FitRecord:
    return FitRecord(
        key="",
        series=series,
        seed=seed,
        provenance=None,
        error=MISSING,
        model=model,
        task=task,
        data=None,
    )


def current_rows(store: Store) -> list[Row]:
    """The latest run's first."""
    plans_by_label: dict[str, list[tuple[ModelHeader, Plan]]] = {}
    for plan in store.plans():
        for model in plan.models:
            plans_by_label.setdefault(model.label, []).append((model, plan))
    rows = [row for runs in plans_by_label.values() for row in _rows_of_model(store, runs)]
    for plan, records in format_1_folders.runs_in(store.root, superseded=set(plans_by_label)):
        rows.append(_row_of_format_1(plan, records))
    return rows


def _rows_of_model(store: Store, runs: list[tuple[ModelHeader, Plan]]) -> Iterator[Row]:
    """The latest series of the latest version. An earlier series cannot join it, since the model
    may have changed between them; if it has tasks of its own, it gets a row of its own."""
    model = runs[0][0]
    by_series: dict[str, list[Plan]] = {}
    for header, plan in runs:
        if header.identity == model.identity:
            by_series.setdefault(plan.series[model.label], []).append(plan)
    covered: set[str] = set()
    shown = 0
    for series, plans in by_series.items():
        labels = {task.label for plan in plans for task in _tasks_for(model, plan)}
        if shown and labels <= covered:
            continue
        row = _row(store, model, series, plans)
        if shown:
            ordinal = "" if shown == 1 else f" {shown}"
            row = row.labelled(f"{model.label} (earlier run{ordinal})")
        yield row
        covered |= labels
        shown += 1


def _tasks_for(model: ModelHeader, plan: Plan) -> list[TaskHeader]:
    return [task for task in plan.tasks if kind_named(task.kind).role in model.params]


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
    suites = [plan.suite for plan in plans if plan.suite]
    return Row(model, series, _in_order(plans, tasks), records, suites)


def _in_order(plans: list[Plan], own: dict[str, TaskHeader]) -> list[TaskHeader]:
    """With the latest plan's other tasks too, which keeps the order that the run printed."""
    return list(({task.label: task for task in plans[0].tasks} | own).values())


def _agreeing_digests(task: TaskHeader, plans: list[Plan]) -> dict[int, str]:
    """By seed. An earlier run adds its seeds, unless it shows that the task was edited since."""
    digests: dict[int, str] = {}
    for plan in plans:
        own = plan.data.get(task.label, {})
        if any(digests.get(seed, digest) != digest for seed, digest in own.items()):
            continue
        digests |= own
    return digests


def _row_of_format_1(plan: Plan, found: format_1_folders.Records) -> Row:
    (model,) = plan.models
    series, records = plan.series[model.label], dict(found)
    for task in _tasks_for(model, plan):
        for seed in plan.seeds:
            records.setdefault((task.label, seed), missing(model, series, task, seed))
    tasks = {record.task.label: record.task for record in records.values()}
    return Row(model, series, _in_order([plan], tasks), list(records.values()), [])
