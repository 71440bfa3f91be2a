"""What the generated tasks share: classes given as patterns, their context, and a solver."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

import tgbench


@dataclass
class Solver:
    """An estimator with nothing to learn."""

    solve: Callable[[np.ndarray], str]

    def fit(self, X: Sequence[np.ndarray], y: np.ndarray) -> Self:
        return self

    def predict(self, X: Sequence[np.ndarray]) -> np.ndarray:
        return np.array([self.solve(frames) for frames in X])


class PatternTask(tgbench.GeneratedTask):
    """A class's pattern is a word, then one or more lists of durations in frames to choose from.

    `phrases` counts the components that a warp moves together. Over many single components its
    changes cancel out, and a model with no interval invariance would pass.
    """

    patterns: Mapping[str, Sequence[Any]]
    phrases: Sequence[int] = ()
    jitter = 0.2

    context_components = (2, 8)
    context_frames = (4, 12)
    context_stretches = (0.5, 4)

    @property
    def classes(self) -> list[str]:  # type: ignore[override]
        return list(self.patterns)

    @abstractmethod
    def solve(self, frames: np.ndarray) -> str:
        """The label, from the frames and knowledge of the generator."""

    def solver(self) -> Solver:
        return Solver(self.solve)

    def durations(self, label: str, tempo: tgbench.Tempo, rng: np.random.Generator) -> np.ndarray:
        """Each is lengthened by up to `jitter` of itself, and then played at `tempo`."""
        _, *timings = self.patterns[label]
        nominal = timings[rng.integers(len(timings))] if len(timings) > 1 else timings[0]
        durations = nominal * (1 + self.jitter * rng.random(len(nominal)))
        if not (tempo.warp and self.phrases):
            return tempo.apply(durations, rng)
        totals = np.add.reduceat(durations, np.cumsum([0, *self.phrases[:-1]]))
        return durations * (tempo.apply(totals, rng) / totals).repeat(self.phrases)

    def context_durations(self, rng: np.random.Generator) -> np.ndarray:
        """Drawn without regard to the item's tempo, so that a clip's ends do not give it away."""
        fastest, slowest = self.context_stretches
        stretch = fastest * (slowest / fastest) ** rng.random()
        count = rng.integers(self.context_components[0], self.context_components[1] + 1)
        return stretch * rng.uniform(*self.context_frames, count)
