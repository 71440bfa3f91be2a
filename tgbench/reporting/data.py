"""A report as plain data, for JSON, CSV and DataFrames."""

from typing import Any, NamedTuple, TypedDict

from tgbench.reporting import curves, tables
from tgbench.reporting.report import Report, Scope
from tgbench.scoring.boards import Board, Standings, board_names
from tgbench.scoring.curves import sweeps
from tgbench.scoring.placings import Standing
from tgbench.scoring.verdicts import TaskStanding

Json = dict[str, Any]


class Sheet(NamedTuple):
    columns: list[str]
    rows: list[list[object]]


class Failure(TypedDict):
    model: str
    task: str
    seed: int
    error: str


def score_sheet(report: Report) -> Sheet:
    """A row for each model, task, seed and condition."""
    conditions = {task.label: task.conditions for task in report.standings.tasks}
    rows: list[list[object]] = []
    for scorecard in sorted(report.scorecards, key=lambda each: each.model.label):
        for cell in sorted(scorecard.cells, key=lambda cell: (cell.task, cell.seed)):
            if cell.error:
                continue
            job = [scorecard.model.label, cell.task, cell.seed]
            for each in conditions[cell.task]:
                score = cell.scores[each.name]
                rows.append([*job, each.name, each.kind, each.stretch, each.warp, score])
    columns = ["model", "task", "seed", "condition", "kind", "stretch", "warp", "score"]
    return _with_suite(Sheet(columns, rows), report.scope)


def leaderboard_sheet(report: Report) -> Sheet:
    """A row for each model."""
    columns = ["model", "verdict", "unsure"]
    for board in board_names():
        columns += [board, f"{board}_low", f"{board}_high"]
    rows = []
    for standing in report.standings.models:
        row: list[object] = [standing.model.label, standing.verdict, standing.unsure]
        for board in board_names():
            if placing := standing.boards.get(board):
                row += [placing.estimate.score, placing.estimate.low, placing.estimate.high]
            else:
                row += [None, None, None]
        model = standing.model
        row += [model.online, standing.stored, standing.seen, standing.weights]
        rows.append([*row, *(model.copy_stretches or (None, None)), model.told_tempo])
    columns += ["online", "stored", "seen", "weights", "copies_low", "copies_high", "told_tempo"]
    return _with_suite(Sheet(columns, rows), report.scope)


def failures(standings: Standings) -> list[Failure]:
    return [
        Failure(model=model, task=cell.task, seed=cell.seed, error=cell.error or "")
        for model, cell in standings.failures
    ]


def leaderboard_json(report: Report) -> Json:
    standings = report.standings
    return {
        "suite": _scope(report.scope),
        "models": [_model(each, standings) for each in standings.models],
        "tasks": [
            {
                "task": task.label,
                "name": task.spec.name,
                "version": task.spec.version,
                "params": dict(task.spec.params),
                "cue": task.cue,
                "kind": task.kind,
                "length_alone": report.length_alone.get(task.label),
            }
            for task in standings.tasks
        ],
        "curves": [curves.as_json(each) for each in sweeps(standings)],
        "failures": failures(standings),
        "findings": list(report.findings),
        "notes": tables.notes(report),
    }


def _with_suite(sheet: Sheet, scope: Scope | None) -> Sheet:
    if scope is None:
        return sheet
    return Sheet([*sheet.columns, "suite"], [[*row, scope.text] for row in sheet.rows])


def _scope(scope: Scope | None) -> Json | None:
    if scope is None:
        return None
    return {
        "name": scope.suite,
        "whole": scope.whole,
        "tasks_run": scope.present,
        "tasks": scope.total,
        "other_tasks": scope.others,
        "text": scope.text,
    }


def _model(standing: Standing, standings: Standings) -> Json:
    return {
        "model": standing.model.label,
        "verdict": standing.verdict,
        "unsure": standing.unsure,
        "reason": standing.reason,
        "online": standing.model.online,
        "stored": standing.stored,
        "note": standing.model.note,
        "seen": standing.seen,
        "weights": standing.weights,
        "copy_stretches": list(copies) if (copies := standing.model.copy_stretches) else None,
        "told_tempo": standing.model.told_tempo,
        **{name: _placing(standing, standings.boards.get(name)) for name in board_names()},
        "tasks": {label: _task(standing.tasks.get(label)) for label in standing.entered},
    }


def _placing(standing: Standing, board: Board | None) -> Json | None:
    if board is None or board.name not in standing.boards:
        return None
    label, placing = standing.model.label, standing.boards[board.name]
    return {
        "score": placing.estimate.score,
        "low": placing.estimate.low,
        "high": placing.estimate.high,
        "rank": board.ranks.get(label),
        "score_on_common_seeds": board.compared[label].score if label in board.compared else None,
        "tied_with_leader": label in board.near_leader,
        "earned": placing.earned,
        "unsure": placing.unsure,
        "worst_task": placing.worst_task,
        "octaves": placing.octaves,
    }


def _task(judged: TaskStanding | None) -> Json:
    if judged is None:
        return dict.fromkeys([*tables.RANKED_KINDS, "verdict"])
    scores = {kind: estimate.score for kind, estimate in judged.kinds.items()}
    return {
        **{kind: scores.get(kind) for kind in tables.RANKED_KINDS},
        "verdict": judged.verdict,
        "unsure": judged.unsure,
        "seeds_learned": judged.learned,
        "seeds": judged.seeds,
        "reason": judged.reason,
        "passed_stretches": list(judged.passed) if judged.passed else None,
        "safe_stretches": list(judged.safe) if judged.safe else None,
        "conditions": {name: each.score for name, each in judged.conditions.items()},
    }
