"""Puts what the test items show into a probe's boards, which are first built from seeds alone."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from tgbench.contracts.task import Condition
from tgbench.probing import wording
from tgbench.probing.assessment import Assessment
from tgbench.probing.evidence import Gap, Tally
from tgbench.probing.references import LENGTH_ALONE
from tgbench.scoring.boards import Board, Standings
from tgbench.scoring.marks import KEPT, PASS_MARK, passes, reaches, shown
from tgbench.scoring.placings import Placing, Standing, place
from tgbench.scoring.uncertainty import LEVEL, Estimate, mean
from tgbench.scoring.verdicts import TaskStanding, deciding_kind

# By model, and then by task.
Assessments = Mapping[str, Mapping[str, Assessment]]


def revised(standings: Standings, assessments: Assessments) -> Standings:
    models = {
        each.model.label: _standing(each, standings, assessments.get(each.model.label, {}))
        for each in standings.models
    }
    boards = {name: _board(each, models, assessments) for name, each in standings.boards.items()}
    return replace(standings, models=list(models.values()), boards=boards)


def doubt(assessed: Assessment) -> str | None:
    """Why no verdict can be given, if so."""
    seen, study = assessed.seen.score, assessed.study
    if assessed.scarcity:
        return assessed.scarcity
    if not assessed.seen.beats_chance:
        return "its score cannot be told from chance" if passes(seen) else None
    if assessed.refused:
        return "the boards need items of other lengths"
    needed = PASS_MARK if passes(seen) else KEPT * seen
    for kind in ("stretch", "warp"):
        conditions = _of_kind(assessed, kind)
        if not conditions or reaches(assessed.tally(conditions).score, needed):
            continue
        dropped = [
            each for each in map(assessed.check, conditions) if not reaches(each.score, needed)
        ]
        if dropped and all(each.excuses for each in dropped):
            return wording.excuse(assessed, dropped[0])
        by_length = study.references[LENGTH_ALONE]
        if not study.twin and reaches(by_length, KEPT * seen):
            return f"length alone scores {shown(by_length)}, so the labels depend on duration"
        if kind == "warp" and study.cue is None:
            return "it drops under warps, which may change these labels"
        return None
    for check in map(assessed.windowed, assessed.stretches if assessed.task.cue else ()):
        if (
            check
            and passes(seen)
            and not passes(check.score)
            and not (check.keeps or check.excuses)
        ):
            return "it holds up only if the window stretches too"
    return None


def _standing(standing: Standing, standings: Standings, own: Mapping[str, Assessment]) -> Standing:
    tasks = {
        label: _task(judged, own[label]) if label in own else judged
        for label, judged in standing.tasks.items()
    }
    placings = dict(standing.boards)
    for name in standing.boards:
        members = standings.boards[name].tasks
        if any(task.label in own for task in members) and (placing := place(members, tasks)):
            deciding = [tasks[task.label].kinds[deciding_kind(task)] for task in members]
            placings[name] = _with_interval(placing, deciding)
    return replace(standing, tasks=tasks, boards=placings)


def _task(judged: TaskStanding, assessed: Assessment) -> TaskStanding:
    conditions = {
        each.name: _estimate(judged.conditions[each.name], tally)
        for each, tally in assessed.tallies.items()
    }
    kinds = {
        kind: _estimate(estimate, assessed.tally(_of_kind(assessed, kind)))
        for kind, estimate in judged.kinds.items()
    }
    reason = doubt(assessed)
    # Unsure, if the interval of a score that it passed, or first missed, spans the mark.
    unsure = False
    for kind in ("seen", "stretch", "warp") if assessed.task.cue else ("seen",):
        if kind in kinds:
            unsure = unsure or kinds[kind].spans(PASS_MARK)
            if not passes(kinds[kind].score):
                break
    return replace(
        judged,
        conditions=conditions,
        kinds=kinds,
        verdict="inconclusive" if reason else judged.verdict,
        reason=reason,
        unsure=unsure and not reason,
        safe=assessed.safe,
        passed=judged.passed if assessed.has_something_to_lose else None,
    )


def _estimate(over_seeds: Estimate, tally: Tally) -> Estimate:
    low, high = tally.interval
    return replace(over_seeds, score=mean([tally.score]), low=low, high=high)


def _with_interval(placing: Placing, parts: Sequence[Estimate]) -> Placing:
    """The tasks share their items, so their errors are taken to add up."""
    estimate = replace(
        placing.estimate,
        score=mean(each.score for each in parts),
        low=mean(each.score if each.low is None else each.low for each in parts),
        high=mean(each.score if each.high is None else each.high for each in parts),
    )
    return replace(placing, estimate=estimate)


def _board(board: Board, models: Mapping[str, Standing], assessments: Assessments) -> Board:
    labels = [each.model.label for each in board.ranked]
    board = replace(
        board,
        ranked=[models[label] for label in labels],
        unranked=[models[each.model.label] for each in board.unranked],
    )
    assessed = all(task.label in assessments.get(m, {}) for m in labels for task in board.tasks)
    if not assessed or not board.seeds or len(labels) < 2:
        return board

    def gap_to_leader(label: str) -> Gap:
        gaps = []
        for task in board.tasks:
            pair = [assessments[each][task.label] for each in (labels[0], label)]
            first, second = (each.tally(_of_kind(each, deciding_kind(task))) for each in pair)
            gaps.append(first.minus(second))
        sizes, errors, freedoms = zip(*gaps, strict=True)
        return Gap(mean(sizes), mean(errors), min(freedoms))

    remaining = sorted((gap_to_leader(label).p, label) for label in labels[1:])
    while remaining and remaining[0][0] <= (1 - LEVEL) / len(remaining):  # Holm's correction
        remaining.pop(0)
    return replace(board, near_leader=frozenset(label for _, label in remaining))


def _of_kind(assessed: Assessment, kind: str) -> list[Condition]:
    return [each for each in assessed.conditions if each.kind == kind]
