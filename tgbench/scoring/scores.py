"""From records to each model's scorecard. 0 is chance and 1 is perfect."""

from collections import defaultdict

import numpy as np

from tgbench.contracts.record import FitRecord, RecordSet
from tgbench.contracts.scorecard import Cell, Scorecard
from tgbench.kinds import kind_named


def score(record: FitRecord) -> Cell:
    task = record.task
    data = record.data.portable if record.data else None
    if record.error:
        return Cell(task.label, record.seed, data=data, error=record.error)
    kind, arrays = kind_named(task.kind), record.arrays
    scores = {
        condition.name: kind.score(arrays, arrays["condition"] == number)
        for number, condition in enumerate(task.conditions)
    }
    items = int(np.bincount(arrays["condition"]).min())
    seconds = float(arrays["seconds"][0])
    return Cell(task.label, record.seed, scores, data, items, seconds, weights=record.weights)


def scorecards(found: RecordSet) -> list[Scorecard]:
    position = {task.label: number for number, task in enumerate(found.tasks)}
    by_model: dict[str, list[FitRecord]] = defaultdict(list)
    for record in sorted(found.records, key=lambda each: (position[each.task.label], each.seed)):
        by_model[record.model.label].append(record)
    cards = []
    for model in found.models:
        records = by_model[model.label]
        tasks = {record.task.label: record.task for record in records}
        origins = dict.fromkeys(record.provenance for record in records if record.provenance)
        cells = tuple(score(record) for record in records)
        cards.append(Scorecard(model, tuple(tasks.values()), cells, tuple(origins)))
    return cards
