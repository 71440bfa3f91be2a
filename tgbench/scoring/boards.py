"""Boards and overall verdicts."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import log2

from tgbench.contracts.record import ModelInfo, Plan, TaskInfo
from tgbench.scoring.controls import LENGTH_CONTROL
from tgbench.scoring.scores import Cell
from tgbench.scoring.uncertainty import Estimate, estimate, mean, tied_with
from tgbench.scoring.verdicts import PASS_MARK, TaskStanding, deciding_kind, judge

BOARDS = ("rate", "interval", "trajectory")
MISSING = "no record: the run was stopped, or did not include this job"


@dataclass(frozen=True)
class Placing:
    """One model on one board. `passed` holds the stretches that it passes on every task."""

    estimate: Estimate
    earned: bool
    unsure: bool
    learned: int
    fits: int
    worst_task: str
    worst_score: float
    passed: tuple[float, float] | None
    fit_seconds: float

    @property
    def octaves(self) -> float | None:
        return log2(self.passed[1] / self.passed[0]) if self.passed else None


@dataclass(frozen=True)
class Standing:
    """One model. A task or a board with a failed job is absent from `tasks` or `boards`."""

    model: ModelInfo
    tasks: Mapping[str, TaskStanding]
    boards: Mapping[str, Placing]

    @property
    def verdict(self) -> str | None:
        if "rate" not in self.boards or "interval" not in self.boards:
            return None
        if self.reason:
            return "inconclusive"
        earned = [name for name in ("rate", "interval") if self.boards[name].earned]
        return "both" if len(earned) == 2 else earned[0] if earned else "neither"

    @property
    def reason(self) -> str | None:
        return next((f"{name}: {t.reason}" for name, t in self.tasks.items() if t.reason), None)

    @property
    def unsure(self) -> bool:
        if self.verdict in (None, "inconclusive"):
            return False
        return self.boards["rate"].unsure or self.boards["interval"].unsure


@dataclass(frozen=True)
class Board:
    """`ranked` is best first. `unranked` models had a failed or missing job on this board."""

    name: str
    tasks: Sequence[TaskInfo]
    ranked: Sequence[Standing]
    unranked: Sequence[Standing]
    tied: frozenset[str]

    def rank(self, standing: Standing) -> int:
        score = standing.boards[self.name].estimate.score
        return 1 + sum(other.boards[self.name].estimate.score > score for other in self.ranked)


@dataclass(frozen=True)
class Standings:
    tasks: Sequence[TaskInfo]
    models: Sequence[Standing]
    boards: Mapping[str, Board]
    failures: Sequence[Cell]
    length_alone: Mapping[str, float]


def board_of(task: TaskInfo) -> str | None:
    if task.cue is None:
        return None
    if task.kind == "trajectory":
        return "trajectory"
    return "rate" if task.cue == "timing" else "interval"


def rank(plans: Sequence[Plan], cells: Iterable[Cell]) -> Standings:
    tasks = list({task.name: task for plan in plans for task in plan.tasks}.values())
    on_board = {name: [task for task in tasks if board_of(task) == name] for name in BOARDS}
    on_board = {name: members for name, members in on_board.items() if members}
    by_pair: dict[tuple[str, str], dict[int, Cell]] = defaultdict(dict)
    for cell in cells:
        by_pair[cell.model, cell.task][cell.seed] = cell
    by_length = {
        task.name: judge(task, row).kinds["seen"].score
        for task in tasks
        if (row := [c for c in by_pair[LENGTH_CONTROL, task.name].values() if not c.error])
    }
    models, failures = [], []
    for plan in sorted(plans, key=lambda plan: plan.model.label):
        label, judged = plan.model.label, {}
        for task in (task for task in tasks if task.kind in plan.model.params):
            found = by_pair[label, task.name]
            row = [found.get(s) or Cell(label, task.name, s, error=MISSING) for s in plan.seeds]
            if failed := [cell for cell in row if cell.error]:
                failures += failed
            else:
                judged[task.name] = judge(task, row, by_length.get(task.name))
        placings = {
            name: _place(members, judged)
            for name, members in on_board.items()
            if all(task.name in judged for task in members)
        }
        if label != LENGTH_CONTROL:  # it is not ranked, but its failures count
            models.append(Standing(plan.model, judged, placings))
    models.sort(key=_overall, reverse=True)
    boards = {name: _board(name, members, models) for name, members in on_board.items()}
    return Standings(tasks, models, boards, failures, by_length)


def _overall(standing: Standing) -> tuple[int, float]:
    scores = [p.estimate.score for name, p in standing.boards.items() if name != "trajectory"]
    return len(scores), sum(scores)


def _place(tasks: Sequence[TaskInfo], judged: Mapping[str, TaskStanding]) -> Placing:
    standings = [judged[task.name] for task in tasks]
    deciding = {task.name: judged[task.name].kinds[deciding_kind(task) or ""] for task in tasks}
    needed = [*deciding.values(), *(standing.kinds["seen"] for standing in standings)]
    missed = [each for each in needed if each.score < PASS_MARK]
    worst = min(sorted(deciding), key=lambda name: deciding[name].score)
    # A task whose conditions pool their stretches says nothing about the range.
    graded = [judged[task.name] for task in tasks if any(c.stretch for c in task.conditions)]
    ranges = [standing.passed for standing in graded if standing.passed]
    low, high = max((r[0] for r in ranges), default=1), min((r[1] for r in ranges), default=0)
    return Placing(
        estimate=estimate(
            {s: mean(each.by_seed[s] for each in deciding.values()) for s in needed[0].by_seed}
        ),
        earned=not missed and not any(standing.reason for standing in standings),
        # One sure miss settles a lost verdict; one unsure pass unsettles a won one.
        unsure=(all if missed else any)(each.spans(PASS_MARK) for each in missed or needed),
        learned=sum(standing.learned for standing in standings),
        fits=sum(standing.seeds for standing in standings),
        worst_task=worst,
        worst_score=deciding[worst].score,
        passed=(low, high) if len(ranges) == len(graded) and low <= high else None,
        fit_seconds=mean(standing.fit_seconds for standing in standings),
    )


def _board(name: str, tasks: Sequence[TaskInfo], models: Sequence[Standing]) -> Board:
    entered = [each for each in models if tasks[0].kind in each.model.params]
    ranked = sorted(
        (each for each in entered if name in each.boards),
        key=lambda each: (-each.boards[name].estimate.score, each.model.label),
    )
    rest = {each.model.label: each.boards[name].estimate for each in ranked[1:]}
    tied = tied_with(ranked[0].boards[name].estimate, rest) if ranked else set()
    return Board(name, tasks, ranked, [e for e in entered if name not in e.boards], frozenset(tied))
