"""Can a model produce a path whose input retraces itself? (Wang, Liu & Ahalt 1996, 3 and 4.)"""

import itertools
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

import tgbench
from tgbench_tasks import checks

# With fewer, every sample may fall where the blind predictor is right, and no score is defined.
LEAST_STEPS = 5


@dataclass(kw_only=True)
class Trajectory(tgbench.Task):
    """A closed path of `steps` steps at stretch 1. A phase runs from 0 to 1 along it."""

    name: str
    description: str
    steps: int
    train_stretches: Sequence[int]
    test_stretches: Sequence[int]
    warps: Sequence[float]

    cue = "order"
    kind = "trajectory"

    def __post_init__(self) -> None:
        checks.positive(self, "steps", "train_stretches", "test_stretches", "warps")
        checks.not_empty(self, "train_stretches")
        if self.steps < LEAST_STEPS:
            checks.refuse(self, "steps", f"be at least {LEAST_STEPS}")

    @abstractmethod
    def path(self, phases: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The input and the target, each (time, 1)."""

    @abstractmethod
    def blind_path(self, phases: np.ndarray) -> np.ndarray:
        """The best output without the memory under test, (time, 1)."""

    def phases(self, counts: Sequence[int]) -> np.ndarray:
        """Equal segments of the path, sampled this many times each."""
        within = [index + np.arange(count) / count for index, count in enumerate(counts)]
        return np.concatenate(within) / len(counts)

    @property
    def conditions(self) -> Sequence[tgbench.Condition]:
        return tgbench.Condition.series(self.train_stretches, self.test_stretches, self.warps)

    def train(self, seed: int = 0) -> tgbench.Dataset:
        lengths = [self.steps * stretch for stretch in self.train_stretches]
        return self.dataset([self.phases([length]) for length in lengths])

    def training_stretches(self, seed: int = 0) -> Sequence[float]:
        return self.train_stretches

    def test(self, condition: tgbench.Condition, seed: int = 0) -> tgbench.Dataset:
        return self.dataset(self.timings(condition))

    def blind(self, condition: tgbench.Condition, seed: int = 0) -> list[np.ndarray]:
        return [self.blind_path(phases) for phases in self.timings(condition)]

    def timings(self, condition: tgbench.Condition) -> list[np.ndarray]:
        """The phases of each of a condition's items."""
        length = self.steps * (condition.stretch or 1)
        if condition.warp is None:
            return [self.phases([round(length)])]
        # Every way to make two of four segments the longer ones.
        ways = sorted(set(itertools.permutations([1, 1, condition.warp, condition.warp])))
        timings = []
        for shares in np.array(ways):
            counts = tgbench.frame_counts(length * shares / shares.sum())
            timings.append(self.phases(counts.tolist()))
        return timings

    def dataset(self, timings: list[np.ndarray]) -> tgbench.Dataset:
        paths = [self.path(phases) for phases in timings]
        return [x for x, _ in paths], [y for _, y in paths]


class FoldedSine(Trajectory):
    """Two periods of a sine, with the input going out for one and back for the other."""

    def path(self, phases: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        angle = 4 * np.pi * phases[:, None]
        return np.minimum(angle, 4 * np.pi - angle), np.sin(angle)

    def blind_path(self, phases: np.ndarray) -> np.ndarray:
        return np.zeros((len(phases), 1))  # without the direction, the two halves cancel


class DiamondHexagon(Trajectory):
    """The input goes 0, 2, 0 twice. The target is a diamond, then that diamond clipped."""

    def phases(self, counts: Sequence[int]) -> np.ndarray:
        return np.append(super().phases(counts), 1)  # the paper counts the closing sample

    def path(self, phases: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        x, diamond, hexagon = self._passes(phases)
        return x, np.where(phases[:, None] < 0.5, diamond, hexagon)

    def blind_path(self, phases: np.ndarray) -> np.ndarray:
        _, diamond, hexagon = self._passes(phases)
        return (diamond + hexagon) / 2

    def _passes(self, phases: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        lap = 2 * phases[:, None] % 1
        diamond = np.interp(lap, [0, 0.25, 0.75, 1], [0, 1, -1, 0])
        return np.interp(lap, [0, 0.5, 1], [0, 2, 0]), diamond, diamond.clip(-0.5, 0.5)
