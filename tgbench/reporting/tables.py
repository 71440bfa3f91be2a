"""What the tables say, as plain text cells. `markup` turns them into a format."""

from collections import defaultdict

from tgbench.contracts.record import TaskInfo
from tgbench.reporting.markup import Table
from tgbench.scoring.boards import Board, Standing, Standings
from tgbench.scoring.controls import has_controls
from tgbench.scoring.uncertainty import Estimate

TITLES = {
    "rate": "Rate invariance: unseen stretches of timing tasks",
    "interval": "Interval invariance: warps of order tasks",
    "trajectory": "Trajectories",
}
KINDS = ("seen", "stretch", "warp")
LEGEND = (
    "Scores: 0 is chance, 1 is perfect, 0.8 passes. = tied with the leader. ? the interval spans "
    "the pass mark. Learned: fits that pass at the trained stretches. Octaves: the range of "
    "stretches passed on every task."
)


def number(estimate: Estimate | None) -> str:
    return "-" if estimate is None else f"{estimate.score:.2f}"


def interval(estimate: Estimate) -> str:
    return "-" if estimate.low is None else f"{estimate.low:.2f}-{estimate.high:.2f}"


def verdict(word: str | None, unsure: bool) -> str:
    return "-" if word is None else word + "?" * unsure


def name(standing: Standing) -> str:
    model = standing.model
    return model.label + " (stored)" * model.stored + " *" * bool(model.note)


def notes(standings: Standings) -> list[str]:
    return [f"* {s.model.label}: {s.model.note}" for s in standings.models if s.model.note]


def board_table(board: Board, wide: bool = False) -> Table:
    """`wide` adds the columns that a terminal has no room for."""
    header = ["#", "model", "score", "95%"]
    if board.name == "trajectory":
        header += ["learned", *(task.name for task in board.tasks)]
    else:
        header += ["verdict", "learned", "worst task", "octaves"]
    header += ["online", "fit (s)"] * wide
    rows = []
    for standing in board.ranked:
        placing = standing.boards[board.name]
        learned = f"{placing.learned} of {placing.fits}"
        row = [
            f"{board.rank(standing)}{'=' * (standing.model.label in board.tied)}",
            name(standing),
            number(placing.estimate),
            interval(placing.estimate),
        ]
        if board.name == "trajectory":
            judged = (standing.tasks[task.name] for task in board.tasks)
            row += [learned, *(verdict(each.verdict, each.unsure) for each in judged)]
        else:
            row += [
                verdict(standing.verdict, standing.unsure),
                learned,
                f"{placing.worst_score:.2f} {placing.worst_task}",
                "-" if placing.octaves is None else f"{placing.octaves:.1f}",
            ]
        row += ["yes" if standing.model.online else "no", f"{placing.fit_seconds:.2f}"] * wide
        rows.append(row)
    rows += [["", name(each), "failed", *[""] * (len(header) - 3)] for each in board.unranked]
    return Table(TITLES[board.name], header, rows)


def task_table(standings: Standings, task: TaskInfo) -> Table:
    kinds = [kind for kind in KINDS if any(each.kind == kind for each in task.conditions)]
    rows = []
    for standing in standings.models:
        if judged := standing.tasks.get(task.name):
            scores = [number(judged.kinds[kind]) for kind in kinds]
            outcome = [
                verdict(judged.verdict, judged.unsure),
                f"{judged.learned} of {judged.seeds}",
            ]
            rows.append([name(standing), *scores, *outcome])
        elif task.kind in standing.model.params:
            rows.append([name(standing), *["-"] * len(kinds), "failed", ""])
    cue = f"{task.cue} task" if task.cue else "neither cue, not ranked"
    return Table(f"{task.name} ({cue})", ["model", *kinds, "verdict", "seeds learned"], rows)


def control_table(standings: Standings, task: TaskInfo) -> Table:
    table = condition_table(standings, task, ("seen", "control"))
    return Table(f"Controls for {task.name}", table.header, table.rows)


def condition_table(
    standings: Standings, task: TaskInfo, kinds: tuple[str, ...] = (*KINDS, "control")
) -> Table:
    names = [condition.name for condition in task.conditions if condition.kind in kinds]
    rows = [
        [name(standing), *(number(judged.conditions[each]) for each in names)]
        for standing in standings.models
        if (judged := standing.tasks.get(task.name))
    ]
    return Table(f"{task.name}, by condition", ["model", *names], rows)


def failure_table(standings: Standings) -> Table:
    seeds = defaultdict(list)
    for cell in standings.failures:
        reason = "".join(c if c.isprintable() else " " for c in cell.error or "")
        seeds[cell.model, cell.task, reason].append(str(cell.seed))
    rows = [[model, task, " ".join(s), reason] for (model, task, reason), s in seeds.items()]
    return Table("Failed and missing jobs", ["model", "task", "seeds", "reason"], rows)


def summary(standings: Standings) -> list[Table]:
    """The boards, the tasks that they do not speak for, and the failures."""
    tables = [
        board_table(board) for board in standings.boards.values() if board.ranked or board.unranked
    ]
    # Without both boards there is no overall verdict, so the tasks' own are the answer.
    partial = not {"rate", "interval"} <= standings.boards.keys()
    tables += [task_table(standings, task) for task in standings.tasks if partial or not task.cue]
    tables += [control_table(standings, task) for task in standings.tasks if has_controls(task)]
    return tables + [failure_table(standings)] * bool(standings.failures)
