"""What the tables say, as plain text cells. `markup` turns them into a format."""

from collections import defaultdict
from collections.abc import Sequence

from tgbench.contracts.headers import TaskHeader
from tgbench.contracts.task import ConditionKind
from tgbench.kinds import kind_named
from tgbench.reporting.markup import Table
from tgbench.reporting.report import Report, Scope
from tgbench.scoring.boards import Board, Standings
from tgbench.scoring.marks import shown
from tgbench.scoring.placings import VERDICT_BOARDS, Standing
from tgbench.scoring.uncertainty import Estimate

TITLES = {
    "rate": "Rate invariance: unseen stretches of timing tasks",
    "interval": "Interval invariance: warps of order tasks",
}
RANKED_KINDS: tuple[ConditionKind, ...] = ("seen", "stretch", "warp")
LEGEND = (
    "Scores: 0 is chance, 1 is perfect, 0.8 passes. = not told apart from the leader. ? the "
    "interval spans the pass mark. Learned: fits that pass at the trained stretches. Octaves: the "
    "range of stretches passed on every task."
)


def blocks(report: Report) -> list[Table | str]:
    """All that a run prints."""
    standings = report.standings
    found: list[Table | str] = [report.scope.sentence] if report.scope else []
    found += report.findings
    for board in standings.boards.values():
        if board.ranked or board.unranked:
            found.append(board_table(board, report.scope))
    # Without both boards there is no overall verdict, so the tasks' own are the answer.
    no_verdicts = any(name not in standings.boards for name in VERDICT_BOARDS)
    incomplete = any(not each.failures for b in standings.boards.values() for each in b.unranked)
    for task in standings.tasks:
        if no_verdicts or incomplete or not task.cue:
            found.append(task_table(standings, task))
    found += report.control_tables
    if standings.failures:
        found.append(failure_table(standings))
    return [*found, LEGEND, *notes(report)]


def notes(report: Report) -> list[str]:
    boards = report.standings.boards.values()
    found = [*report.notes, *(_seed_note(board) for board in boards if board.seeds_differ)]
    for standing in report.standings.models:
        if standing.model.note:
            found.append(f"* {standing.model.label}: {standing.model.note}")
    return found


def name(standing: Standing) -> str:
    text = standing.model.label
    if standing.stored and not text.endswith(" (stored)"):
        text += " (stored)"
    return f"{text} *" if standing.model.note else text


def board_table(board: Board, scope: Scope | None, wide: bool = False) -> Table:
    """`wide` adds the columns that a terminal has no room for."""
    header = ["#", "model", "score", "95%"]
    if board.seeds_differ and board.seeds:
        header.insert(2, "common")
    if board.name in VERDICT_BOARDS:
        title = TITLES[board.name]
        header += ["verdict", "learned", "worst task", "octaves"]
    else:
        title = kind_named(board.name).own_board or board.name
        header += ["learned", *(task.label for task in board.tasks)]
    if wide:
        header += ["online", "fit (s)"]
    if scope and not scope.whole:
        title += f" ({scope.text})"

    rows = [_board_row(board, standing, wide) for standing in board.ranked]
    for standing in board.unranked:
        labels = [task.label for task in board.tasks]
        failed = any(cell.task in labels for cell in standing.failures)
        row = ["", name(standing), "failed" if failed else "incomplete"]
        rows.append(row + [""] * (len(header) - len(row)))
    return Table(title, header, rows)


def task_table(standings: Standings, task: TaskHeader) -> Table:
    kinds = [kind for kind in RANKED_KINDS if any(each.kind == kind for each in task.conditions)]
    rows = []
    for standing in standings.models:
        if judged := standing.tasks.get(task.label):
            scores = [shown(judged.kinds[kind].score) for kind in kinds]
            verdict = _verdict(judged.verdict, judged.unsure)
            rows.append([name(standing), *scores, verdict, f"{judged.learned} of {judged.seeds}"])
        elif task.label in standing.entered:
            rows.append([name(standing), *("-" for _ in kinds), "failed", ""])
    cue = f"{task.cue} task" if task.cue else "neither cue, not ranked"
    return Table(f"{task.label} ({cue})", ["model", *kinds, "verdict", "seeds learned"], rows)


def condition_table(
    standings: Standings,
    task: TaskHeader,
    kinds: Sequence[ConditionKind] = (*RANKED_KINDS, "control"),
) -> Table:
    names = [condition.name for condition in task.conditions if condition.kind in kinds]
    rows = []
    for standing in standings.models:
        if judged := standing.tasks.get(task.label):
            scores = [shown(judged.conditions[each].score) for each in names]
            rows.append([name(standing), *scores])
    return Table(f"{task.label}, by condition", ["model", *names], rows)


def failure_table(standings: Standings) -> Table:
    seeds = defaultdict(list)
    for model, cell in standings.failures:
        reason = "".join(c if c.isprintable() else " " for c in cell.error or "")
        seeds[model, cell.task, reason].append(str(cell.seed))
    rows = [[model, task, " ".join(own), reason] for (model, task, reason), own in seeds.items()]
    return Table("Failed and missing jobs", ["model", "task", "seeds", "reason"], rows)


def _board_row(board: Board, standing: Standing, wide: bool) -> list[str]:
    label, placing = standing.model.label, standing.boards[board.name]
    rank = str(board.ranks.get(label, "-"))
    row = [f"{rank}=" if label in board.near_leader else rank, name(standing)]
    if board.seeds_differ and board.seeds:
        row.append(shown(board.compared[label].score))
    row += [shown(placing.estimate.score), _interval(placing.estimate)]
    learned = f"{placing.learned} of {placing.fits}"
    if board.name in VERDICT_BOARDS:
        worst = f"{shown(placing.worst_score)} {placing.worst_task}"
        octaves = "-" if placing.octaves is None else f"{placing.octaves:.1f}"
        row += [_verdict(standing.verdict, standing.unsure), learned, worst, octaves]
    else:
        judged = [standing.tasks[task.label] for task in board.tasks]
        row += [learned, *(_verdict(each.verdict, each.unsure) for each in judged)]
    if wide:
        row += ["yes" if standing.model.online else "no", f"{placing.fit_seconds:.2f}"]
    return row


def _interval(estimate: Estimate) -> str:
    if estimate.low is None or estimate.high is None:
        return "-"
    return f"{shown(estimate.low)}-{shown(estimate.high)}"


def _verdict(word: str | None, unsure: bool) -> str:
    if word is None:
        return "-"
    return f"{word}?" if unsure else word


def _seed_note(board: Board) -> str:
    if not board.seeds:
        return f"The models of the {board.name} board have no seed in common, and are not ranked."
    seeds = ", ".join(map(str, board.seeds))
    return (
        f"The models of the {board.name} board were run on different seeds. They are ranked on "
        f'the common ones ({seeds}), as the column "common" shows; the others use all seeds.'
    )
