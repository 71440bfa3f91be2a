"""Reads the runs in a folder of format 1, which kept one plan.json for each model."""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from tgbench.contracts.headers import ModelHeader, Provenance, TaskHeader
from tgbench.contracts.record import FIRST_SERIES, FitRecord
from tgbench.errors import InputError
from tgbench.kinds import can_answer
from tgbench.storage import format_1
from tgbench.storage.encoding import decode
from tgbench.storage.record_files import read_record
from tgbench.storage.rows import Row, missing


def rows_in(root: Path) -> Iterator[Row]:
    for path in sorted(root.glob("*/plan.json")):
        try:
            fields = json.loads(path.read_bytes())
            model = decode(ModelHeader, format_1.model_fields(fields["model"]))
            planned = [decode(TaskHeader, format_1.task_fields(each)) for each in fields["tasks"]]
            origin, seeds = decode(Provenance, fields["provenance"]), tuple(fields["seeds"])
        except (OSError, KeyError, TypeError, ValueError):
            raise InputError(f"{path} is damaged. Delete it, and run that model again.") from None
        tasks = {task.label: task for task in planned}
        records: dict[tuple[str, int], FitRecord] = {}
        for record in _latest_first(path.parent):
            if record.model.identity != model.identity:
                continue
            if tasks.setdefault(record.task.label, record.task).matches(record.task):
                cell = (record.task.label, record.seed)
                records.setdefault(cell, replace(record, model=model, provenance=origin))
        # The plans of earlier runs are gone, so any of those may have been stopped: every task
        # needs every seed that is known of.
        every_seed = {*seeds, *(seed for _, seed in records)}
        for task in tasks.values():
            for seed in every_seed if can_answer(model, task.kind) else ():
                records.setdefault((task.label, seed), missing(model, FIRST_SERIES, task, seed))
        yield Row(model, FIRST_SERIES, list(tasks.values()), list(records.values()))


def _latest_first(folder: Path) -> list[FitRecord]:
    found = []
    for path in sorted(folder.glob("*.npz")):
        record = read_record(path)
        if isinstance(record, FitRecord) and record.provenance is None:
            with np.load(path, allow_pickle=False) as file:
                finished = json.loads(file["header"].item())["about"]["finished"]
            found.append((finished, record))
    found.sort(key=lambda pair: pair[0], reverse=True)
    return [record for _, record in found]
