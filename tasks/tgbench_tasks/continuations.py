"""Can a model carry on a bar that it has heard only twice, at the tempo it was heard at?"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

import tgbench
from tgbench_tasks import checks
from tgbench_tasks.paths import travel
from tgbench_tasks.solvable import Solver


@dataclass(kw_only=True)
class Continuation(tgbench.Task):
    """A wave swings up and down once a note, to a new height each time. A new bar of `notes`
    notes is heard two to three times, and the target goes on for one more bar of silence.

    Notes last 1 to 3 beats, and 2 on average. The inputs are the wave, and whether it is heard.
    """

    name: str
    description: str
    notes: int
    beat: float
    train_items: int
    test_items: int
    train_stretches: Sequence[float]
    test_stretches: Sequence[float]

    cue = "timing"
    kind = "trajectory"

    def __post_init__(self) -> None:
        checks.positive(self, "beat", "train_items", "test_items")
        checks.positive(self, "train_stretches", "test_stretches")
        checks.not_empty(self, "train_stretches")
        if self.notes % 2 or not 4 <= self.notes <= 100:
            checks.refuse(self, "notes", "be even, and from 4 to 100")

    @property
    def conditions(self) -> Sequence[tgbench.Condition]:
        return tgbench.Condition.series(self.train_stretches, self.test_stretches)

    def training_stretches(self, seed: int = 0) -> Sequence[float]:
        return np.resize(self.train_stretches, self.train_items).tolist()

    def train(self, seed: int = 0) -> tgbench.Dataset:
        return self._dataset(self.training_stretches(), self.rng(seed, "train"))

    def test(self, condition: tgbench.Condition, seed: int = 0) -> tgbench.Dataset:
        stretches = [condition.stretch or 1] * self.test_items
        return self._dataset(stretches, self.rng(seed, condition.name))

    def blind(self, condition: tgbench.Condition, seed: int = 0) -> list[np.ndarray]:
        """The input itself: the wave while it is heard, and then its mean."""
        X, _ = self.test(condition, seed)
        return [frames[:, :1] for frames in X]

    def solver(self) -> Solver:
        return Solver(_carry_on)

    def _dataset(self, stretches: Sequence[float], rng: np.random.Generator) -> tgbench.Dataset:
        items = [self._item(stretch, rng) for stretch in stretches]
        return [frames for frames, _ in items], [wave for _, wave in items]

    def _item(self, stretch: float, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        beats = rng.integers(1, 4, self.notes)
        while beats.sum() != 2 * self.notes:
            beats = rng.integers(1, 4, self.notes)
        heights = rng.uniform(0.5, 1, self.notes) * np.resize([1, -1], self.notes)
        durations = stretch * self.beat * beats
        tgbench.frame_counts(durations)  # refuses a tempo that would drop a note
        bar = durations.sum()

        # Not a fixed number of bars, or the start of the silence would give the bar's length.
        heard_frames = round(bar * rng.uniform(2, 3))
        times = np.arange(heard_frames + round(bar))
        edges = np.append(0, durations.cumsum())
        places = np.interp((times + bar * rng.random()) % bar, edges, np.arange(len(edges)))
        stops = np.append(heights, heights[0])[:, None]
        wave = travel(stops, places).round(5)
        heard = (times < heard_frames)[:, None]
        return np.hstack([wave * heard, heard]) + 0.0, wave


def _carry_on(frames: np.ndarray) -> np.ndarray:
    """Repeats the wave at the lag at which it has best repeated itself."""
    wave = frames[frames[:, 1] > 0, 0]
    lags = range(len(wave) // 3, len(wave) // 2 + 2)
    bar = min(lags, key=lambda lag: np.square(wave[lag:] - wave[:-lag]).mean())
    return np.append(wave, np.resize(wave[-bar:], len(frames) - len(wave)))[:, None]
