"""The figures of one task."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from tgbench.contracts.ragged import Ragged
from tgbench.contracts.record import Record, TaskInfo
from tgbench.contracts.task import Condition
from tgbench.reporting import stimuli, style
from tgbench.reporting.tables import KINDS
from tgbench.scoring.boards import Standing, Standings
from tgbench.scoring.verdicts import PASS_MARK

WIDTH = 4.6
Looks = dict[str, dict[str, Any]]


@style.styled()
def draw(task: TaskInfo, standings: Standings, records: Sequence[Record]) -> dict[str, Figure]:
    """By name: stimuli, seeds, stretch, warp and paths, as far as the task has them."""
    looks = style.highlights([each.model for each in standings.models])
    scored = [each for each in standings.models if task.name in each.tasks]
    done = [record for record in records if record.task == task.name and not record.error]
    figures = {"stimuli": stimuli.of_record(done[0], task, WIDTH)} if done else {}
    if scored:
        figures["seeds"] = _seeds(task, scored, looks)
        figures |= dict(_curves(task, scored, looks))
    if task.kind == "trajectory" and (shown := [r for r in done if r.model in looks]):
        figures["paths"] = _paths(task, shown, looks)
    return figures


def _seeds(task: TaskInfo, scored: Sequence[Standing], looks: Looks) -> Figure:
    kinds = [kind for kind in KINDS if kind in scored[0].tasks[task.name].kinds]
    figure = style.canvas(WIDTH, 0.9 + 0.22 * len(scored))
    axes, gap = figure.subplots(), 1.3
    for column, kind in enumerate(kinds):
        left = gap * column
        axes.axvspan(left, left + 1, color="#F3F3F3", linewidth=0)
        axes.axvline(left + PASS_MARK, color=style.GREY, linewidth=0.8, linestyle="--")
        axes.text(left + 0.5, 1.02, kind, ha="center", transform=axes.get_xaxis_transform())
    for row, standing in enumerate(scored):
        by_kind = standing.tasks[task.name].kinds
        scores = np.array([list(by_kind[kind].by_seed.values()) for kind in kinds])
        # Fanned out, so that seeds with equal scores can be counted.
        fan = row + np.linspace(-0.3, 0.3, scores.shape[1] + 2)[1:-1]
        look = looks.get(standing.model.label, {"color": "#666666", "marker": "o"})
        x = scores + gap * np.arange(len(kinds))[:, None]
        axes.plot(x.ravel(), np.tile(fan, len(kinds)), linestyle="", alpha=0.7, ms=3.5, **look)
    axes.set_yticks(range(len(scored)), [style.shortened(each.model.label) for each in scored])
    ends = [gap * column + end for column in range(len(kinds)) for end in (0, 1)]
    axes.set_xticks(ends, ["0", "1"] * len(kinds))
    axes.set(ylim=(len(scored) - 0.5, -0.5), xlabel="Each seed's score")
    return figure


def _curves(
    task: TaskInfo, scored: Sequence[Standing], looks: Looks
) -> Iterator[tuple[str, Figure]]:
    even = [c for c in task.conditions if c.kind in ("seen", "stretch")]
    if all(condition.stretch for condition in even):
        even.sort(key=lambda condition: condition.stretch or 0)
        stretches = [condition.stretch or 0 for condition in even]
        ticks = {value: f"{value:g}" for value in stretches}
        figure, axes = _lines(task, even, ticks, scored, looks, "Stretch (shaded: trained)")
        for trained in (c.stretch or 1 for c in even if c.kind == "seen"):
            axes.axvline(trained, color=style.COLOURS[5], alpha=0.22, linewidth=10, zorder=0)
    else:
        ticks = {2.0**index: condition.name for index, condition in enumerate(even)}
        figure, _ = _lines(task, even, ticks, scored, looks, "Tempo")
    yield "stretch", figure
    if warped := [condition for condition in task.conditions if condition.kind == "warp"]:
        graded = sorted((c for c in warped if c.warp), key=lambda condition: condition.warp or 0)
        ticks = {1: "none"} | {c.warp or 0: f"{c.warp:g}×" for c in graded}
        ungraded = [condition for condition in warped if not condition.warp]
        ticks |= {max(ticks) * 3 ** (i + 1): c.name for i, c in enumerate(ungraded)}
        plain = max((c for c in even if c.kind == "seen"), key=lambda c: c.stretch or 0)
        shown = [plain, *graded, *ungraded]
        yield "warp", _lines(task, shown, ticks, scored, looks, "Warp strength")[0]


def _lines(
    task: TaskInfo,
    conditions: Sequence[Condition],
    ticks: dict[float, str],
    scored: Sequence[Standing],
    looks: Looks,
    title: str,
) -> tuple[Figure, Axes]:
    figure = style.canvas(WIDTH, 2.4 + 0.09 * min(len(scored), len(looks) + 1))
    axes = figure.subplots()
    axes.axhline(PASS_MARK, color=style.GREY, linewidth=0.8, linestyle="--")
    plain: dict[str, Any] = {"color": style.GREY, "linewidth": 0.7, "zorder": 1}
    for standing in scored:
        scores = [standing.tasks[task.name].conditions[c.name].score for c in conditions]
        axes.plot(list(ticks), scores, fillstyle="none", **looks.get(standing.model.label, plain))
    axes.set_xscale("log")
    axes.minorticks_off()
    axes.set_xticks(list(ticks), list(ticks.values()))
    axes.set(ylim=(-0.05, 1.05), yticks=[0, 0.4, PASS_MARK, 1], xlabel=title, ylabel="Mean score")
    labels = [each.model.label for each in scored]
    entries = {label: looks[label] for label in labels if label in looks}
    if others := len(labels) - len(entries):
        entries[f"{others} more"] = plain
    _legend(figure, entries)
    return figure, axes


def _paths(task: TaskInfo, records: Sequence[Record], looks: Looks) -> Figure:
    """The first output over time, for each model's first seed, in the first condition of a kind."""
    first = {record.model: record for record in reversed(records)}
    shown = sorted({c.kind: n for n, c in reversed(list(enumerate(task.conditions)))}.values())
    figure = style.canvas(WIDTH, 1 + 1.15 * len(shown))
    desired: dict[str, Any] = {"color": style.GREY, "linewidth": 5}
    entries = {"desired": desired} | {m: {"color": looks[m]["color"]} for m in looks if m in first}
    for axes, number in zip(figure.subplots(len(shown), squeeze=False)[:, 0], shown, strict=True):
        for model, record in first.items():
            arrays = record.arrays
            item = np.flatnonzero(arrays["condition"] == number)[0]
            truth, produced = (
                Ragged(arrays[name], arrays["lengths"]).split()[item][:, 0]
                for name in ("truth", "predicted")
            )
            axes.plot(truth, zorder=1, **desired)
            axes.plot(produced, linewidth=1, **entries[model])
        condition = task.conditions[number]
        axes.set_title(f"{condition.name}{' (trained)' * (condition.kind == 'seen')}")
    axes.set_xlabel("Frame")
    _legend(figure, entries)
    return figure


def _legend(figure: Figure, entries: Looks) -> None:
    handles = [Line2D([], [], fillstyle="none", **look) for look in entries.values()]
    names = [style.shortened(name) for name in entries]
    columns = 3 if max(map(len, names)) < 17 else 2
    figure.legend(handles, names, loc="outside lower center", ncols=columns, fontsize=8)
