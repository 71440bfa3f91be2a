"""The invariance map: each model's rate score against its interval score."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from tgbench.reporting import style
from tgbench.scoring.boards import Standings
from tgbench.scoring.verdicts import PASS_MARK

CAPTION = (
    "Right: the model survives a change of tempo and still hears rhythm. Top: it ignores "
    "durations where only order counts. Top right: it does whichever the task asks. Bottom left: "
    "it does neither. Bars are 95% intervals. An open marker passes on average but "
    "not on every task, so it has not earned that verdict."
)
LIMITS = (-0.06, 1.12)


@style.styled()
def draw(standings: Standings) -> Figure | None:
    """None where no model has a score on both boards."""
    placed = [each for each in standings.models if each.verdict]
    if not placed:
        return None
    figure = style.canvas(5.8, 5.6)
    axes, looks = figure.subplots(), style.highlights([each.model for each in standings.models])
    for span, line in ((axes.axvspan, axes.axvline), (axes.axhspan, axes.axhline)):
        span(PASS_MARK, LIMITS[1], color=style.COLOURS[5], alpha=0.1, linewidth=0)
        line(PASS_MARK, color=style.GREY, linewidth=0.8, linestyle="--")
    points = []
    for standing in placed:
        x, y = (standing.boards[name].estimate for name in ("rate", "interval"))
        look = looks.get(standing.model.label, {"color": "#666666", "marker": "o"})
        if x.low is not None:
            bars = [x.low, x.high, np.nan, x.score, x.score], [*[y.score] * 3, y.low, y.high]
            axes.plot(*np.array(bars, dtype=float), color=look["color"], linewidth=0.9, alpha=0.45)
        placings = (standing.boards[name] for name in ("rate", "interval"))
        flattered = any(p.estimate.score >= PASS_MARK and not p.earned for p in placings)
        fill = "white" if flattered else look["color"]
        axes.plot(x.score, y.score, markersize=6.5, markerfacecolor=fill, zorder=3, **look)
        points.append((x.score, y.score))
    ticks = np.linspace(0, 1, 6)
    axes.set(xlim=LIMITS, ylim=LIMITS, xticks=ticks, yticks=ticks)
    axes.set_xlabel("Rate score: timing tasks at unseen stretches")
    axes.set_ylabel("Interval score: order tasks under warps")
    corners = {"neither": (0, 0), "rate": (1, 0), "interval": (0, 1), "both": (1, 1)}
    for word, (right, top) in corners.items():
        axes.text(
            *(0.01 + 0.98 * right, 0.005 + 0.99 * top, word.upper()),
            transform=axes.transAxes,
            ha="right" if right else "left",
            va="top" if top else "bottom",
            color="#777777",
            weight="bold",
        )
    names = [style.shortened(s.model.label) + " *" * bool(s.model.note) for s in placed]
    _label(figure, axes, points, names)
    return figure


def _label(
    figure: Figure, axes: Axes, points: Sequence[tuple[float, float]], names: Sequence[str]
) -> None:
    """Put each name at the nearest free place, with a line to its point if that is far."""
    renderer = FigureCanvasAgg(figure).get_renderer()
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    pixels, frame = axes.transData.transform(points), axes.get_window_extent()
    taken = [text.get_window_extent(renderer) for text in axes.texts]
    taken += [Bbox([point - 6, point + 6]) for point in pixels]
    turns = np.pi / 8 * np.array([2, 6, -2, -6, 0, 8, 4, -4, 1, 7, -1, -7, 3, 5, -3, -5])
    directions = np.column_stack([np.cos(turns), np.sin(turns)])
    crowding = (np.linalg.norm(pixels[:, None] - pixels, axis=2) < 60).sum(axis=1)
    for index in np.argsort(-crowding, kind="stable"):
        text = axes.text(0, 0, names[index], ha="center", va="center", fontsize=8.5, zorder=4)
        half = np.array(text.get_window_extent(renderer).size) / 2 + (2, 0.5)
        options = []
        for radius in range(9, 300, 8):
            for direction in directions:
                anchor = pixels[index] + radius * direction
                centre = anchor + half * np.sign(direction.round(6))
                box = Bbox([centre - half, centre + half])
                outside = not (frame.contains(*box.p0) and frame.contains(*box.p1))
                options.append((box.count_overlaps(taken) + 9 * outside, radius, anchor, box))
            if min(option[0] for option in options) == 0:
                break
        _, radius, anchor, box = min(options, key=lambda option: option[0])
        to_data = axes.transData.inverted().transform
        text.set_position(tuple(to_data((box.p0 + box.p1) / 2)))
        taken.append(box)
        if radius > 9 or crowding[index] > 1:
            axes.plot(*to_data([pixels[index], anchor]).T, color="#444444", linewidth=0.5, zorder=2)
