"""Standings as plain data, for JSON, CSV and DataFrames."""

from collections.abc import Iterable
from typing import Any

from tgbench.contracts.record import TaskInfo
from tgbench.reporting.tables import KINDS
from tgbench.scoring.boards import BOARDS, Board, Standing, Standings
from tgbench.scoring.scores import Cell
from tgbench.scoring.verdicts import TaskStanding

SCORE_COLUMNS = ("model", "task", "seed", "condition", "kind", "stretch", "warp", "score")
LEADERBOARD_COLUMNS = (
    "model",
    "verdict",
    "unsure",
    *(board + part for board in BOARDS for part in ("", "_low", "_high")),
    "online",
    "stored",
)


def score_rows(tasks: Iterable[TaskInfo], cells: Iterable[Cell]) -> list[tuple[Any, ...]]:
    conditions = {task.name: task.conditions for task in tasks}
    return [
        (cell.model, cell.task, cell.seed, c.name, c.kind, c.stretch, c.warp, cell.scores[c.name])
        for cell in sorted(cells, key=lambda cell: (cell.model, cell.task, cell.seed))
        if not cell.error
        for c in conditions[cell.task]
    ]


def leaderboard_rows(standings: Standings) -> list[tuple[Any, ...]]:
    def scores(standing: Standing, board: str) -> tuple[float | None, ...]:
        if board not in standing.boards:
            return None, None, None
        estimate = standing.boards[board].estimate
        return estimate.score, estimate.low, estimate.high

    return [
        (
            *(each.model.label, each.verdict, each.unsure),
            *(value for board in BOARDS for value in scores(each, board)),
            *(each.model.online, each.model.stored),
        )
        for each in standings.models
    ]


def leaderboard_json(standings: Standings) -> dict[str, Any]:
    return {
        "models": [
            {
                "model": each.model.label,
                "verdict": each.verdict,
                "unsure": each.unsure,
                "reason": each.reason,
                "online": each.model.online,
                "stored": each.model.stored,
                "note": each.model.note,
                **{name: _placing(each, standings.boards.get(name)) for name in BOARDS},
                "tasks": {
                    task.name: _task(each.tasks.get(task.name))
                    for task in standings.tasks
                    if task.kind in each.model.params
                },
            }
            for each in standings.models
        ],
        "tasks": [
            {"task": task.name, "version": task.version, "cue": task.cue, "kind": task.kind}
            | {"length_alone": standings.length_alone.get(task.name)}
            for task in standings.tasks
        ],
        "failures": [
            {"model": cell.model, "task": cell.task, "seed": cell.seed, "error": cell.error}
            for cell in standings.failures
        ],
    }


def _placing(standing: Standing, board: Board | None) -> dict[str, Any] | None:
    if board is None or (placing := standing.boards.get(board.name)) is None:
        return None
    return {
        "score": placing.estimate.score,
        "low": placing.estimate.low,
        "high": placing.estimate.high,
        "rank": board.rank(standing),
        "tied_with_leader": standing.model.label in board.tied,
        "earned": placing.earned,
        "unsure": placing.unsure,
        "worst_task": placing.worst_task,
        "octaves": placing.octaves,
    }


def _task(judged: TaskStanding | None) -> dict[str, Any]:
    if judged is None:
        return dict.fromkeys([*KINDS, "verdict"])
    return {
        **{kind: judged.kinds[kind].score if kind in judged.kinds else None for kind in KINDS},
        "verdict": judged.verdict,
        "unsure": judged.unsure,
        "seeds_learned": judged.learned,
        "seeds": judged.seeds,
        "reason": judged.reason,
        "passed_stretches": judged.passed and list(judged.passed),
        "safe_stretches": judged.safe and list(judged.safe),
        "conditions": {name: each.score for name, each in judged.conditions.items()},
    }
