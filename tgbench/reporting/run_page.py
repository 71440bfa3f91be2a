"""The figures and the page of a run."""

from collections.abc import Sequence

from matplotlib.figure import Figure

from tgbench.contracts.record import Plan, Record
from tgbench.reporting import invariance_map, page, tables, task_plots
from tgbench.scoring.boards import Standings


def figures(standings: Standings, records: Sequence[Record]) -> dict[str, Figure]:
    """The "map", and "TASK/KIND" for each figure of each task."""
    drawn = {"map": figure} if (figure := invariance_map.draw(standings)) else {}
    for task in standings.tasks:
        for kind, figure in task_plots.draw(task, standings, records).items():
            drawn[f"{task.name}/{kind}"] = figure
    return drawn


def html(
    standings: Standings,
    plans: Sequence[Plan],
    records: Sequence[Record],
    findings: Sequence[str],
    stamp: str,
) -> str:
    runs: dict[tuple[tuple[str, str], ...], list[str]] = {}
    for plan in plans:
        runs.setdefault(tuple(plan.provenance.items()), []).append(plan.model.label)
    return page.render(
        "run.html",
        stamp=stamp,
        standings=standings,
        findings=findings,
        figures=figures(standings, records),
        caption=invariance_map.CAPTION,
        tables=tables,
        runs=runs,
        seeds=sorted({len(plan.seeds) for plan in plans}),
        libraries=sorted({pair for plan in plans for pair in plan.model.libraries.items()}),
    )
