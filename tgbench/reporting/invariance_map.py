"""The invariance map: each model's rate score against its interval score."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tgbench.reporting import style
from tgbench.reporting.point_labels import label_points
from tgbench.scoring.boards import Standings
from tgbench.scoring.marks import PASS_MARK, passes
from tgbench.scoring.placings import Standing

CAPTION = (
    "Right: the model survives a change of tempo and still hears rhythm. Top: it ignores "
    "durations where only order counts. Top right: it does whichever the task asks. Bottom left: "
    "it does neither. Bars are 95% intervals. An open marker passes on average but "
    "not on every task, so it has not earned that verdict."
)
LIMITS = (-0.06, 1.12)

_CORNERS = {"neither": (0, 0), "rate": (1, 0), "interval": (0, 1), "both": (1, 1)}


@style.styled()
def draw(standings: Standings, title: str | None) -> Figure | None:
    """None where no model has a score on both boards."""
    placed = [each for each in standings.models if each.verdict]
    if not placed:
        return None
    figure = style.canvas(5.8, 5.6)
    axes, looks = figure.subplots(), style.highlights(standings.models)
    _draw_frame(axes)
    if title:
        axes.set_title(style.shortened(title, 70))
    points, names = [], []
    for standing in placed:
        label = standing.model.label
        points.append(_draw_model(axes, standing, looks.get(label, style.UNHIGHLIGHTED)))
        names.append(style.shortened(label) + (" *" if standing.model.note else ""))
    label_points(figure, axes, points, names)
    return figure


def _draw_frame(axes: Axes) -> None:
    passing: style.Look = {"color": style.COLOURS[5], "alpha": 0.1, "linewidth": 0}
    axes.axvspan(PASS_MARK, LIMITS[1], **passing)
    axes.axhspan(PASS_MARK, LIMITS[1], **passing)
    axes.axvline(PASS_MARK, **style.PASS_LINE)
    axes.axhline(PASS_MARK, **style.PASS_LINE)
    ticks = np.linspace(0, 1, 6)
    axes.set(xlim=LIMITS, ylim=LIMITS, xticks=ticks, yticks=ticks)
    axes.set_xlabel("Rate score: timing tasks at unseen stretches")
    axes.set_ylabel("Interval score: order tasks under warps")
    for word, (right, top) in _CORNERS.items():
        axes.text(
            0.99 if right else 0.01,
            0.995 if top else 0.005,
            word.upper(),
            transform=axes.transAxes,
            ha="right" if right else "left",
            va="top" if top else "bottom",
            color="#777777",
            weight="bold",
        )


def _draw_model(axes: Axes, standing: Standing, look: style.Look) -> tuple[float, float]:
    rate, interval = standing.boards["rate"], standing.boards["interval"]
    x, y = rate.estimate, interval.estimate
    bar: style.Look = {"color": look["color"], "linewidth": 0.9, "alpha": 0.45}
    if x.low is not None and x.high is not None:
        axes.plot([x.low, x.high], [y.score, y.score], **bar)
    if y.low is not None and y.high is not None:
        axes.plot([x.score, x.score], [y.low, y.high], **bar)
    flattered = any(passes(each.estimate.score) and not each.earned for each in (rate, interval))
    fill = "white" if flattered else look["color"]
    axes.plot(x.score, y.score, markersize=6.5, markerfacecolor=fill, zorder=3, **look)
    return x.score, y.score
