"""Smooth, noisy paths through waypoints, whose classes differ in pace alone or in route alone."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

import tgbench
from tgbench_tasks import checks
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

    def item(self, label: str, tempo: tgbench.Tempo, rng: np.random.Generator) -> np.ndarray:
        stops = rng.normal(self._points, self.scatter)[self._routes[label]]
        durations = self.durations(label, tempo, rng)
        if self.roam:
            before = self.context_durations(rng)
            after = self.context_durations(rng)
            size = (len(before) + len(after), stops.shape[1])
            others = self.centre + rng.uniform(-self.roam, self.roam, size)
            stops = np.concatenate([others[: len(before)], stops, others[len(before) :]])
            durations = np.concatenate([before, durations, after])
        path = travel(stops, tgbench.frame_positions(durations))
        frames = (path + self.noise * rng.standard_normal(path.shape)) / self.unit
        # Rounded, so that the last bits of a platform's arithmetic do not change the data.
        return frames.round(5)

    def solve(self, frames: np.ndarray) -> str:
        if self.cue == "order":
            return min(self.classes, key=lambda label: self._misfit(frames, label))
        # The classes share one route, and differ in when they pass the middle of each leg.
        points = self._align(frames, self.classes[0])
        middles = SOLVER_STEPS * (self._moving_legs + 0.5)
        passed = points.searchsorted(middles, "left") + points.searchsorted(middles, "right")

        def agreement(label: str) -> float:
            durations = self._patterns[label].timings[0]
            expected = durations.cumsum() - durations / 2
            return np.corrcoef(passed, expected[self._moving_legs])[0, 1]

        return max(self.classes, key=agreement)

    def _misfit(self, frames: np.ndarray, label: str) -> float:
        """Each leg counts alike. By frames, a slow context would outweigh a quick route."""
        points, curve = self._align(frames, label), self._curves[label]
        on_route = (points >= 0) & (points < len(curve) - 1)
        points = points[on_route]
        errors = np.square(frames[on_route] * self.unit - curve[points]).sum(axis=1)
        legs = points // SOLVER_STEPS
        return float((errors / np.bincount(legs)[legs]).sum())

    def _align(self, frames: np.ndarray, label: str) -> np.ndarray:
        from tgbench_tasks.alignment import align  # numba is slow to import

        # A frame further than this from the route is better explained as context.
        limit = 16 * (self.scatter**2 + self.noise**2) if self.roam else np.inf
        return align(frames * self.unit, self._curves[label], self._reach, limit)

    @cached_property
    def _points(self) -> np.ndarray:
        return np.array(list(self.waypoints.values()), dtype=float)

    @cached_property
    def _routes(self) -> dict[str, list[int]]:
        """Each class's stops, as rows of `_points`."""
        rows = {name: row for row, name in enumerate(self.waypoints)}
        return {
            label: [rows[name] for name in pattern.word]
            for label, pattern in self._patterns.items()
        }

    @cached_property
    def _curves(self) -> dict[str, np.ndarray]:
        """Each class's route without scatter or noise, at SOLVER_STEPS points a leg."""
        curves = {}
        for label, route in self._routes.items():
            positions = np.arange(SOLVER_STEPS * (len(route) - 1) + 1) / SOLVER_STEPS
            curves[label] = travel(self._points[route], positions)
        return curves

    @cached_property
    def _moving_legs(self) -> np.ndarray:
        return np.flatnonzero(np.diff(self._routes[self.classes[0]]))

    @cached_property
    def _reach(self) -> int:
        """About as many of a curve's points as one frame covers at the quickest tempo."""
        shortest_leg = self._patterns[self.classes[0]].timings[0][self._moving_legs].min()
        quickest = min([*self.train_stretches, *self.test_stretches])
        return round(SOLVER_STEPS / (shortest_leg * quickest)) + 2

    def _count_components(self, word: str) -> int:
        return len(word) - 1

    def _check(self) -> None:
        super()._check()
        checks.not_negative(self, "scatter", "noise", "roam")
        checks.positive(self, "unit")
        for pattern in self._patterns.values():
            if not set(pattern.word) <= set(self.waypoints):
                checks.refuse(self, "waypoints", f"name every letter of {pattern.word!r}")
            if len(set(pattern.word)) < 2:
                checks.refuse(self, "patterns", "each visit at least two waypoints")
        widths = {len(point) for point in self.waypoints.values()}
        if len(widths) > 1 or 0 in widths or not np.isfinite(self._points).all():
            checks.refuse(self, "waypoints", "all have one finite number for each channel")
        if np.size(self.centre) not in (1, *widths) or not np.isfinite(self.centre).all():
            checks.refuse(self, "centre", "be one finite number, or one for each channel")
