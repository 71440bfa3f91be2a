"""Joins the current records of output folders, for boards that are rebuilt without fitting."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tgbench.contracts.headers import DataDigest, SuiteHeader, TaskHeader
from tgbench.contracts.record import FitRecord, RecordSet
from tgbench.errors import InputError
from tgbench.storage.current import current_rows
from tgbench.storage.rows import Row, missing
from tgbench.storage.store import Store

log = logging.getLogger("tgbench")


def gather(
    folders: Sequence[Path],
    tasks: Sequence[str] | None = None,
    seeds: Sequence[int] | None = None,
    reuse: bool = False,
) -> tuple[RecordSet, list[SuiteHeader]]:
    """The records, cut to some tasks or seeds, and the suites that they were run as, the latest
    first. With `reuse`, one model's series in different folders count as one."""
    found: list[tuple[Row, Path]] = []
    for folder in folders:
        own = current_rows(Store(folder))
        if not own:
            raise InputError(f"{folder} holds no records of a run.")
        found += [(_cut(row, tasks, seeds), folder) for row in own]

    rows: dict[str, Row] = {}
    versions = _Versions()
    for row, folder in sorted(found, key=lambda pair: pair[0].earlier):
        row = versions.admit(row, folder)
        if not row.records and (tasks is not None or row.earlier):
            continue
        label = row.model.label
        if label in rows and not _same_model(rows[label], row, reuse):
            label = f"{label} ({folder})"
            row = row.labelled(label)
        rows[label] = _joined(rows[label], row) if label in rows else row

    headers = {task.label: task for row in rows.values() for task in row.tasks}
    headers |= {record.task.label: record.task for row in rows.values() for record in row.records}
    records = [record for row in rows.values() for record in row.records]
    models = [row.model for row in rows.values()]
    suites = list(dict.fromkeys(suite for row in rows.values() for suite in row.suites))
    order = headers if tasks is None else [label for label in tasks if label in headers]
    return RecordSet(models, [headers[label] for label in order], records), suites


def _cut(row: Row, tasks: Sequence[str] | None, seeds: Sequence[int] | None) -> Row:
    """A seed that is asked for and was not run is missing."""
    records = [record for record in row.records if tasks is None or record.task.label in tasks]
    if seeds is None:
        return replace(row, records=records)
    by_cell = {(record.task.label, record.seed): record for record in records}
    own_tasks = {record.task.label: record.task for record in records}
    chosen = [
        by_cell.get((label, seed)) or missing(row.model, row.series, task, seed)
        for label, task in own_tasks.items()
        for seed in seeds
    ]
    return replace(row, records=chosen)


def _same_model(first: Row, second: Row, reuse: bool) -> bool:
    same_code = first.model.identity == second.model.identity
    return same_code and (reuse or first.model.self_contained or first.series == second.series)


def _joined(first: Row, second: Row) -> Row:
    records: dict[tuple[str, int], FitRecord] = {}
    for record in [*first.records, *second.records]:
        cell = (record.task.label, record.seed)
        if cell not in records or (records[cell].error and record.data):
            records[cell] = replace(record, model=first.model)
    tasks, suites = [*first.tasks, *second.tasks], [*first.suites, *second.suites]
    return replace(first, tasks=tasks, records=list(records.values()), suites=suites)


class _Versions:
    """Refuses records that would put different versions of a task on one board."""

    def __init__(self) -> None:
        self._headers: dict[str, tuple[TaskHeader, str]] = {}
        self._digests: dict[tuple[str, int], tuple[DataDigest, str]] = {}
        self._probed: set[tuple[str, Path]] = set()

    def admit(self, row: Row, folder: Path) -> Row:
        """An earlier row only loses the tasks that have changed since. So does one whose task
        a later probe in its folder has replaced, since probes share a folder by default."""
        outdated = set()
        for record in row.records:
            task = record.task.label
            if conflict := self._conflict(record, f"{row.model.label!r} in {folder}"):
                if not row.earlier and (task, folder) not in self._probed:
                    raise InputError(f"Cannot mix versions of the task {task!r}: {conflict}.")
                outdated.add(task)
            elif record.study:
                self._probed.add((task, folder))
        if outdated and not row.earlier and not row.model.control:
            message = "%s is left out on %s, which was since probed with other data or options."
            log.warning(message, row.model.label, min(outdated))
        current = [record for record in row.records if record.task.label not in outdated]
        return replace(row, records=current, earlier=row.earlier or bool(outdated))

    def _conflict(self, record: FitRecord, here: str) -> str | None:
        task, seed = record.task, record.seed
        header, there = self._headers.setdefault(task.label, (task, here))
        if header.spec.version != task.spec.version:
            return f"{there} has version {header.spec.version}, and {here} has {task.spec.version}"
        if not header.matches(task):
            return f"{there} and {here} had different conditions"
        if record.data:
            data, there = self._digests.setdefault((task.label, seed), (record.data, here))
            if not data.matches(record.data):
                return f"{there} and {here} saw different data for seed {seed}"
        return None
