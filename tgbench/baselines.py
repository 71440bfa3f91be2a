"""Stored scores, among which a newcomer is placed without refitting the models behind them."""

import json
import logging
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

from tgbench.contracts.record import Plan
from tgbench.errors import InputError
from tgbench.results import Results
from tgbench.running.store import FORMAT, write_atomically
from tgbench.scoring.scores import Cell

log = logging.getLogger("tgbench")


def save(results: Results, path: Path) -> None:
    """One line for the tasks, each model and each job, which keeps a diff readable."""
    if results.failures:
        raise InputError(
            "These results have failed or missing jobs, so their scores are not saved."
        )
    lines = [{"format": FORMAT, "tasks": list(map(asdict, results.standings.tasks))}]
    lines += [{"plan": asdict(replace(plan, tasks=()))} for plan in results.plans]
    for cell in results.cells:
        scores = {name: round(score, 6) for name, score in cell.scores.items()}
        lines.append(asdict(replace(cell, scores=scores, fit_seconds=round(cell.fit_seconds, 3))))
    write_atomically(path, "".join(json.dumps(line) + "\n" for line in lines).encode())


def load(path: Path, fresh: Sequence[Plan]) -> tuple[list[Plan], list[Cell]]:
    """The stored models that `fresh` lacks, on its tasks; none if a task's version differs."""
    header, *lines = map(json.loads, path.read_bytes().splitlines())
    versions = {task["name"]: task["version"] for task in header["tasks"]}
    tasks, labels = fresh[0].tasks, {plan.model.label for plan in fresh}
    if other := [task.name for task in tasks if versions.get(task.name) != task.version]:
        log.warning("The stored baselines are left out: they lack this version of %s.", other[0])
        return [], []
    plans = [Plan.from_json(line["plan"]) for line in lines if "plan" in line]
    cells = [Cell(**line) for line in lines if "plan" not in line]
    names = {task.name for task in tasks}
    return (
        [
            replace(plan, model=replace(plan.model, stored=True), tasks=tasks)
            for plan in plans
            if plan.model.label not in labels
        ],
        [cell for cell in cells if cell.model not in labels and cell.task in names],
    )
