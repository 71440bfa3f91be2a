"""Smooth, noisy paths through waypoints, whose classes differ in pace alone or in route alone."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

import tgbench
from tgbench_tasks.patterns import PatternTask

SOLVER_STEPS = 8  # points on each leg that the solver aligns frames with


def travel(stops: np.ndarray, positions: np.ndarray) -> np.ndarray:
    """Points along the legs between `stops`. Each leg starts and ends at rest."""
    leg, share = np.divmod(positions, 1)
    return tgbench.sample_at(stops, leg + share * share * (3 - 2 * share))


class Paths(PatternTask):
    """A pattern's letters name waypoints, and its durations the legs between them. A letter
    given twice is a rest.

    Each item moves every waypoint by a normal deviate of `scatter`, and each frame gets `noise`.
    With `roam`, the item stands between two paths through random points, at most that far from
    `centre` in each channel. Frames are divided by `unit`.
    """

    waypoints: Mapping[str, Sequence[float]]
    scatter: float
    noise: float
    roam: float = 0
    centre: Sequence[float] | float = 0
    unit: float = 1

    @cached_property
    def _points(self) -> np.ndarray:
        return np.array(list(self.waypoints.values()), dtype=float)

    @cached_property
    def _routes(self) -> dict[str, list[int]]:
        names = list(self.waypoints)
        return {c: [names.index(name) for name in self.patterns[c][0]] for c in self.classes}

    def item(self, label: str, tempo: tgbench.Tempo, rng: np.random.Generator) -> np.ndarray:
        stops = rng.normal(self._points, self.scatter)[self._routes[label]]
        durations = self.durations(label, tempo, rng)
        if self.roam:
            before, after = self.context_durations(rng), self.context_durations(rng)
            size = (len(before) + len(after), stops.shape[1])
            others = self.centre + rng.uniform(-self.roam, self.roam, size)
            stops = np.concatenate([others[: len(before)], stops, others[len(before) :]])
            durations = np.concatenate([before, durations, after])
        path = travel(stops, tgbench.frame_positions(durations))
        # Rounded, so that the last bits of a platform's arithmetic do not change the data.
        return ((path + self.noise * rng.standard_normal(path.shape)) / self.unit).round(5)

    @cached_property
    def _curves(self) -> dict[str, np.ndarray]:
        """Each class's route without scatter or noise, at SOLVER_STEPS points a leg."""
        return {
            label: travel(
                self._points[route], np.arange(SOLVER_STEPS * (len(route) - 1) + 1) / SOLVER_STEPS
            )
            for label, route in self._routes.items()
        }

    @cached_property
    def _moving(self) -> np.ndarray:
        """The legs that are not rests."""
        return np.flatnonzero(np.diff(self._routes[self.classes[0]]))

    def solve(self, frames: np.ndarray) -> str:
        from tgbench_tasks.alignment import align

        # A frame further than this from the route is better explained as context.
        limit = 16 * (self.scatter**2 + self.noise**2) if self.roam else np.inf
        # One frame may cover about as much of the route as it does at the quickest tempo.
        quickest = min(np.array(self.patterns[self.classes[0]][1])[self._moving]) * min(
            self.test_stretches
        )
        reach = round(SOLVER_STEPS / quickest) + 2

        def aligned(label: str) -> tuple[float, np.ndarray]:
            return align(frames * self.unit, self._curves[label], reach, limit)

        if self.cue == "order":
            return min(self.classes, key=lambda label: aligned(label)[0])
        # The classes share one route, and differ in when they pass the middle of each leg.
        legs = self._moving
        points, middles = aligned(self.classes[0])[1], SOLVER_STEPS * (legs + 0.5)
        passed = points.searchsorted(middles, "left") + points.searchsorted(middles, "right")

        def agreement(label: str) -> float:
            durations = np.array(self.patterns[label][1])
            return np.corrcoef(passed, (durations.cumsum() - durations / 2)[legs])[0, 1]

        return max(self.classes, key=agreement)
