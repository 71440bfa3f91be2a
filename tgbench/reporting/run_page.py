"""The figures and the page of a run."""

from collections import defaultdict
from collections.abc import Sequence

from matplotlib.figure import Figure

from tgbench.contracts.headers import Provenance
from tgbench.contracts.record import FitRecord
from tgbench.reporting import curve_plots, curves, invariance_map, page, tables, task_plots, tuning
from tgbench.reporting.board_tables import board_tables
from tgbench.reporting.report import TEMPO_LEGEND, Report
from tgbench.scoring.curves import sweeps


def figures(report: Report, records: Sequence[FitRecord]) -> dict[str, Figure]:
    """The "map", "TASK, by PARAMETER" for each grid, and "TASK/NAME" for each task's figures."""
    drawn = {}
    title = f"Suite {report.scope.text}" if report.scope else None
    if figure := invariance_map.draw(report.standings, title):
        drawn["map"] = figure
    for sweep in sweeps(report.standings):
        drawn[curves.subject(sweep)] = curve_plots.draw(sweep, report.standings)
    for task in report.standings.tasks:
        for name, figure in task_plots.draw(task, report.standings, records).items():
            drawn[f"{task.label}/{name}"] = figure
    return drawn


def html(report: Report, records: Sequence[FitRecord], stamp: str, subject: str) -> str:
    models_by_run: dict[Provenance, list[str]] = defaultdict(list)
    seed_counts: set[int] = set()
    libraries: set[tuple[str, str]] = set()
    for scorecard in report.scorecards:
        for provenance in scorecard.provenance:
            models_by_run[provenance].append(scorecard.model.label)
        if scorecard.cells:
            seed_counts.add(len({cell.seed for cell in scorecard.cells}))
        libraries.update(scorecard.model.libraries.items())
    return page.render(
        "run.html",
        stamp=stamp,
        subject=subject,
        report=report,
        figures=figures(report, records),
        caption=invariance_map.CAPTION,
        tables=tables,
        board_tables=board_tables,
        tuning=tuning,
        curves=curves,
        sweeps=sweeps(report.standings),
        probed=any(record.study for record in records),
        tempo_legend=TEMPO_LEGEND,
        runs=models_by_run,
        seeds=sorted(seed_counts),
        libraries=sorted(libraries),
    )
