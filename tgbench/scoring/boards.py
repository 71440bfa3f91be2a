"""The boards: models ranked against each other, on the seeds that they have in common."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from tgbench.contracts.headers import TaskHeader
from tgbench.contracts.scorecard import Cell, Scorecard
from tgbench.kinds import all_kinds, kind_named
from tgbench.scoring.marks import reaches
from tgbench.scoring.placings import VERDICT_BOARDS, Standing, place
from tgbench.scoring.uncertainty import Estimate, estimate, not_told_apart
from tgbench.scoring.verdicts import TaskStanding, judge

# Says why a model's scores on a task cannot carry a verdict, or returns None.
Doubt = Callable[[TaskHeader, TaskStanding], str | None]


@dataclass(frozen=True)
class Board:
    """`ranked` is best first, by `compared`: each model's estimate on the common `seeds`. Where
    there are none, `compared` and `ranks` are empty. `unranked` models lack a job or a task, and
    `told` ones stand apart, since they are told the tempo."""

    name: str
    tasks: Sequence[TaskHeader]
    ranked: Sequence[Standing]
    unranked: Sequence[Standing]
    seeds: Sequence[int]
    compared: Mapping[str, Estimate]
    ranks: Mapping[str, int]
    near_leader: frozenset[str]
    told: Sequence[Standing]

    @property
    def seeds_differ(self) -> bool:
        counts = [len(each.boards[self.name].estimate.by_seed) for each in self.ranked]
        return any(count > len(self.seeds) for count in counts)


@dataclass(frozen=True)
class Standings:
    """`models` is best first. `controls` are judged like them, but stand on no board."""

    tasks: Sequence[TaskHeader]
    models: Sequence[Standing]
    controls: Sequence[Standing]
    boards: Mapping[str, Board]

    @property
    def failures(self) -> list[tuple[str, Cell]]:
        """Each failed or missing job, with its model's label."""
        by_label = sorted([*self.models, *self.controls], key=lambda each: each.model.label)
        return [(each.model.label, cell) for each in by_label for cell in each.failures]


def board_names() -> list[str]:
    return [*VERDICT_BOARDS, *(name for name, kind in all_kinds().items() if kind.own_board)]


def board_of(task: TaskHeader) -> str | None:
    if task.cue is None:
        return None
    if kind_named(task.kind).own_board:
        return task.kind
    return "rate" if task.cue == "timing" else "interval"


def rank(
    tasks: Sequence[TaskHeader], scorecards: Sequence[Scorecard], doubt: Doubt | None = None
) -> Standings:
    tasks_by_board = {
        name: members
        for name in board_names()
        if (members := [task for task in tasks if board_of(task) == name])
    }
    by_label = sorted(scorecards, key=lambda each: each.model.label)
    standings = [_standing(each, tasks, tasks_by_board, doubt) for each in by_label]
    models = [each for each in standings if not each.model.control]
    boards = {name: _board(name, members, models) for name, members in tasks_by_board.items()}

    def overall(standing: Standing) -> tuple[bool, int, float, float]:
        scores = [
            boards[name].compared.get(standing.model.label, placing.estimate).score
            for name, placing in standing.boards.items()
            if name in VERDICT_BOARDS
        ]
        seen = 0 if scores else standing.seen or 0
        return not standing.model.told_tempo, len(scores), sum(scores), seen

    controls = [each for each in standings if each.model.control]
    return Standings(tasks, sorted(models, key=overall, reverse=True), controls, boards)


def _standing(
    scorecard: Scorecard,
    tasks: Sequence[TaskHeader],
    tasks_by_board: Mapping[str, Sequence[TaskHeader]],
    doubt: Doubt | None,
) -> Standing:
    cells: dict[str, list[Cell]] = defaultdict(list)
    for cell in scorecard.cells:
        cells[cell.task].append(cell)
    entered = [task for task in tasks if task.label in cells]
    judged, failures = {}, []
    for task in entered:
        if failed := [cell for cell in cells[task.label] if cell.error]:
            failures += failed
            continue
        standing = judge(task, cells[task.label])
        if doubt and (reason := doubt(task, standing)):
            standing = replace(standing, verdict="inconclusive", reason=reason, unsure=False)
        if scorecard.model.told_tempo and standing.verdict != "not learned":
            standing = replace(standing, verdict="told the tempo", unsure=False)
        judged[task.label] = standing
    placings = {
        name: placing
        for name, members in tasks_by_board.items()
        if (placing := place(members, judged))
    }
    labels = [task.label for task in entered]
    return Standing(scorecard.model, scorecard.stored, labels, judged, placings, failures)


def _board(name: str, tasks: Sequence[TaskHeader], models: Sequence[Standing]) -> Board:
    told = [each for each in models if name in each.boards and each.model.told_tempo]
    told.sort(key=lambda each: -each.boards[name].estimate.score)
    ranked = [each for each in models if name in each.boards and not each.model.told_tempo]
    own = {each.model.label: each.boards[name].estimate for each in ranked}
    seeds = _common_seeds(list(own.values()))
    compared = {}
    if seeds:
        compared = {k: estimate({s: v.by_seed[s] for s in seeds}) for k, v in own.items()}
    order = compared or own
    ranked.sort(key=lambda each: -order[each.model.label].score)

    best_first = {each.model.label: order[each.model.label] for each in ranked} if seeds else {}
    near_leader: set[str] = set()
    if best_first:
        leader, *others = best_first
        near_leader = not_told_apart(best_first[leader], {k: best_first[k] for k in others})

    labels = {task.label for task in tasks}
    unranked = [
        each
        for each in models
        if name not in each.boards and not each.stored and labels.intersection(each.entered)
    ]
    return Board(
        name,
        tasks,
        ranked,
        unranked,
        seeds,
        compared,
        _ranks(best_first),
        frozenset(near_leader),
        told,
    )


def _common_seeds(estimates: Sequence[Estimate]) -> list[int]:
    seed_sets = [set(each.by_seed) for each in estimates]
    return sorted(set.intersection(*seed_sets)) if seed_sets else []


def _ranks(best_first: Mapping[str, Estimate]) -> dict[str, int]:
    """Equal scores share a rank."""
    ranks: dict[str, int] = {}
    rank, score_of_rank = 0, float("inf")
    for position, (label, each) in enumerate(best_first.items(), 1):
        if not reaches(each.score, score_of_rank):
            rank, score_of_rank = position, each.score
        ranks[label] = rank
    return ranks
