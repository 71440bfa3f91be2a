"""Names beside the points of a plot, placed so that none covers another."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

# In pixels: the distances from its point at which a name is tried, and what counts as close.
RADII = range(9, 300, 8)
MARKER_RADIUS, CROWDED = 6, 60
OUTSIDE_COST = 9  # leaving the axes is as bad as covering this many things

# Diagonals first, where a name crosses no error bar.
_ANGLES = np.pi / 8 * np.array([2, 6, -2, -6, 0, 8, 4, -4, 1, 7, -1, -7, 3, 5, -3, -5])
_DIRECTIONS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


class _Place(NamedTuple):
    cost: int
    radius: int
    anchor: np.ndarray
    box: Bbox


def label_points(
    figure: Figure, axes: Axes, points: Sequence[tuple[float, float]], names: Sequence[str]
) -> None:
    """Put each name at the nearest free place, with a line to its point if that is in doubt."""
    renderer = FigureCanvasAgg(figure).get_renderer()
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    pixels, frame = axes.transData.transform(points), axes.get_window_extent()
    to_data = axes.transData.inverted().transform
    taken = [text.get_window_extent(renderer) for text in axes.texts]
    taken += [Bbox([point - MARKER_RADIUS, point + MARKER_RADIUS]) for point in pixels]
    neighbours = (np.linalg.norm(pixels[:, None] - pixels, axis=2) < CROWDED).sum(axis=1) - 1
    for index in np.argsort(-neighbours, kind="stable"):
        text = axes.text(0, 0, names[index], ha="center", va="center", fontsize=8.5, zorder=4)
        half_size = np.array(text.get_window_extent(renderer).size) / 2 + (2, 0.5)
        place = _nearest_free(pixels[index], half_size, taken, frame)
        text.set_position(tuple(to_data((place.box.p0 + place.box.p1) / 2)))
        taken.append(place.box)
        if place.radius > RADII[0] or neighbours[index]:
            x, y = to_data([pixels[index], place.anchor]).T
            axes.plot(x, y, color="#444444", linewidth=0.5, zorder=2)


def _nearest_free(
    point: np.ndarray, half_size: np.ndarray, taken: list[Bbox], frame: Bbox
) -> _Place:
    """Or, if there is none, the place that covers least."""
    tried = []
    for radius in RADII:
        for direction in _DIRECTIONS:
            anchor = point + radius * direction
            centre = anchor + half_size * np.sign(direction.round(6))
            box = Bbox([centre - half_size, centre + half_size])
            cost = box.count_overlaps(taken)
            if not (frame.contains(*box.p0) and frame.contains(*box.p1)):
                cost += OUTSIDE_COST
            tried.append(_Place(cost, radius, anchor, box))
            if not cost:
                return tried[-1]
    return min(tried, key=lambda place: place.cost)
