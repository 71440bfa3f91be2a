"""The figures of one task."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from tgbench.contracts.headers import TaskHeader
from tgbench.contracts.record import FitRecord
from tgbench.contracts.study import WINDOW_KEPT
from tgbench.contracts.task import Condition
from tgbench.kinds import kind_named
from tgbench.reporting import stimuli, style
from tgbench.reporting.tables import RANKED_KINDS
from tgbench.scoring.boards import Standings
from tgbench.scoring.marks import PASS_MARK
from tgbench.scoring.verdicts import TaskStanding

WIDTH = 4.6

Looks = Mapping[str, style.Look]  # by model
Judged = Mapping[str, TaskStanding]  # by model


class Tick(NamedTuple):
    """A condition's place on a logarithmic axis."""

    condition: Condition
    position: float
    text: str


@style.styled()
def draw(task: TaskHeader, standings: Standings, records: Sequence[FitRecord]) -> dict[str, Figure]:
    """By name: stimuli, seeds, stretch, window, warp and paths, as far as the task has them."""
    looks = style.highlights(standings.models)
    judged = {
        each.model.label: each.tasks[task.label]
        for each in standings.models
        if task.label in each.tasks
    }
    done = [record for record in records if record.task.label == task.label and not record.error]
    figures = {}
    if done:
        figures["stimuli"] = stimuli.of_record(done[0], WIDTH)
    if judged:
        study = done[0].study if done else None
        if not (study and study.trained):
            figures["seeds"] = _seeds(task, judged, looks)
        if study:
            figures |= _tempo_curves(task, judged, looks)
        else:
            figures["stretch"] = _stretch_curves(task, judged, looks)
        if any(condition.kind == "warp" for condition in task.conditions):
            figures["warp"] = _curves(_warp_ticks(task), judged, looks, "Warp strength")
    highlighted = [record for record in done if record.model.label in looks]
    if highlighted and kind_named(task.kind).paths(highlighted[0].arrays, 0):
        figures["paths"] = _paths(task, highlighted, looks)
    return figures


def _seeds(task: TaskHeader, judged: Judged, looks: Looks) -> Figure:
    """A column for each kind of condition, and a row for each model."""
    kinds = [kind for kind in RANKED_KINDS if any(each.kind == kind for each in task.conditions)]
    lefts = 1.3 * np.arange(len(kinds))
    figure = style.canvas(WIDTH, 0.9 + 0.22 * len(judged))
    axes = figure.subplots()
    for left, kind in zip(lefts, kinds, strict=True):
        axes.axvspan(left, left + 1, color="#F3F3F3", linewidth=0)
        axes.axvline(left + PASS_MARK, **style.PASS_LINE)
        axes.text(left + 0.5, 1.02, kind, ha="center", transform=axes.get_xaxis_transform())
    for row, (label, standing) in enumerate(judged.items()):
        scores = np.array([list(standing.kinds[kind].by_seed.values()) for kind in kinds])
        # Fanned out, so that seeds with equal scores can be counted.
        fan = row + np.linspace(-0.3, 0.3, standing.seeds + 2)[1:-1]
        x, y = (scores + lefts[:, None]).ravel(), np.tile(fan, len(kinds))
        axes.plot(x, y, linestyle="", alpha=0.7, ms=3.5, **looks.get(label, style.UNHIGHLIGHTED))
    axes.set_yticks(range(len(judged)), [style.shortened(label) for label in judged])
    axes.set_xticks([left + end for left in lefts for end in (0, 1)], ["0", "1"] * len(kinds))
    axes.set(ylim=(len(judged) - 0.5, -0.5), xlabel="Each seed's score")
    return figure


def _stretch_curves(task: TaskHeader, judged: Judged, looks: Looks) -> Figure:
    even = [each for each in task.conditions if each.kind in ("seen", "stretch")]
    ticks = [Tick(each, each.stretch, f"{each.stretch:g}") for each in even if each.stretch]
    if len(ticks) < len(even):  # some conditions pool their stretches
        named = [Tick(each, 2.0**index, each.name) for index, each in enumerate(even)]
        return _curves(named, judged, looks, "Tempo")
    ticks.sort(key=lambda tick: tick.position)
    figure = _curves(ticks, judged, looks, "Stretch (shaded: trained)")
    shade: style.Look = {"color": style.COLOURS[5], "alpha": 0.22, "linewidth": 10, "zorder": 0}
    for tick in ticks:
        if tick.condition.kind == "seen":
            figure.axes[0].axvline(tick.position, **shade)
    return figure


def _tempo_curves(task: TaskHeader, judged: Judged, looks: Looks) -> dict[str, Figure]:
    """A probe's curves, with their intervals: of whole items, and with the window kept."""
    sets = {
        "stretch": [each for each in task.conditions if each.kind == "stretch"],
        "window": [each for each in task.conditions if each.name.endswith(WINDOW_KEPT)],
    }
    figures = {}
    for name, conditions in sets.items():
        if not conditions:
            continue
        ticks = [_tempo_tick(each) for each in [task.conditions[0], *conditions]]
        ticks.sort(key=lambda tick: tick.position)
        title = "Tempo, with the window kept" if name == "window" else "Tempo"
        figures[name] = figure = _curves(ticks, judged, looks, f"{title} (shaded: 95%)")
        for label in [each for each in judged if each in looks]:
            estimates = [judged[label].conditions[tick.condition.name] for tick in ticks]
            lows, highs = np.array([(each.low, each.high) for each in estimates], dtype=float).T
            shade: style.Look = {"color": looks[label]["color"], "alpha": 0.12, "linewidth": 0}
            figure.axes[0].fill_between([tick.position for tick in ticks], lows, highs, **shade)
    return figures


def _tempo_tick(condition: Condition) -> Tick:
    stretch = condition.stretch or 1
    words = f"{stretch:.2g}×\nslower" if stretch > 1 else f"{1 / stretch:.2g}×\nfaster"
    return Tick(condition, stretch, "1" if stretch == 1 else words)


def _warp_ticks(task: TaskHeader) -> list[Tick]:
    """No warp, the warps by their strength, and then those that have none, such as splices."""
    trained = [each for each in task.conditions if each.kind == "seen"]
    warped = [each for each in task.conditions if each.kind == "warp"]
    ticks = [Tick(max(trained, key=lambda each: each.stretch or 0), 1, "none")]
    ticks += [Tick(each, each.warp, f"{each.warp:g}×") for each in warped if each.warp]
    ticks.sort(key=lambda tick: tick.position)
    for each in warped:
        if not each.warp:
            ticks.append(Tick(each, 3 * ticks[-1].position, each.name))
    return ticks


def _curves(ticks: Sequence[Tick], judged: Judged, looks: Looks, title: str) -> Figure:
    figure = style.canvas(WIDTH, 2.4 + 0.09 * min(len(judged), len(looks) + 1))
    axes = figure.subplots()
    axes.axhline(PASS_MARK, **style.PASS_LINE)
    faint: style.Look = {"color": style.GREY, "linewidth": 0.7, "zorder": 1}
    positions = [tick.position for tick in ticks]
    for label, standing in judged.items():
        scores = [standing.conditions[tick.condition.name].score for tick in ticks]
        axes.plot(positions, scores, fillstyle="none", **looks.get(label, faint))
    axes.set_xscale("log")
    axes.minorticks_off()
    axes.set_xticks(positions, [tick.text for tick in ticks])
    axes.set(ylim=(-0.05, 1.05), yticks=[0, 0.4, PASS_MARK, 1], xlabel=title, ylabel="Mean score")
    entries = {label: looks[label] for label in judged if label in looks}
    if len(entries) < len(judged):
        entries[f"{len(judged) - len(entries)} more"] = faint
    _legend(figure, entries)
    return figure


def _paths(task: TaskHeader, records: Sequence[FitRecord], looks: Looks) -> Figure:
    """Each model's first seed, on the first item of the first condition of each kind."""
    first_seed: dict[str, FitRecord] = {}
    for record in records:
        first_seed.setdefault(record.model.label, record)
    first_of_kind: dict[str, int] = {}
    for number, condition in enumerate(task.conditions):
        first_of_kind.setdefault(condition.kind, number)

    figure = style.canvas(WIDTH, 1 + 1.15 * len(first_of_kind))
    desired: style.Look = {"color": style.GREY, "linewidth": 5}
    entries = {label: {"color": looks[label]["color"]} for label in looks if label in first_seed}
    panels = figure.subplots(len(first_of_kind), squeeze=False)[:, 0]
    for axes, number in zip(panels, first_of_kind.values(), strict=True):
        for label, record in first_seed.items():
            item = int(np.flatnonzero(record.arrays["condition"] == number)[0])
            if paths := kind_named(task.kind).paths(record.arrays, item):
                axes.plot(paths[0], zorder=1, **desired)
                axes.plot(paths[1], linewidth=1, **entries[label])
        axes.set_title(stimuli.title_of(task.conditions[number]))
    panels[-1].set_xlabel("Frame")
    _legend(figure, {"desired": desired, **entries})
    return figure


def _legend(figure: Figure, entries: Looks) -> None:
    handles = [Line2D([], [], fillstyle="none", **look) for look in entries.values()]
    names = [style.shortened(name) for name in entries]
    columns = 3 if max(map(len, names)) < 17 else 2
    figure.legend(handles, names, loc="outside lower center", ncols=columns, fontsize=8)
