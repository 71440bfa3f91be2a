"""What the generated tasks share: classes given as patterns, their context, and a solver."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

import tgbench
from tgbench_tasks import checks


@dataclass(frozen=True)
class Pattern:
    """One class: a word, and the durations of its components in frames, to choose one from."""

    word: str
    timings: list[np.ndarray]


@dataclass
class Solver:
    """An estimator with nothing to learn."""

    solve: Callable[[np.ndarray], str]

    def fit(self, X: Sequence[np.ndarray], y: np.ndarray) -> Self:
        return self

    def predict(self, X: Sequence[np.ndarray]) -> np.ndarray:
        return np.array([self.solve(frames) for frames in X])


class PatternTask(tgbench.GeneratedTask):
    """`patterns` gives each label a list: a word, then one or more lists of durations.

    `phrases` counts the components that a warp moves together. Over many single components its
    changes cancel out, and a model with no interval invariance would pass.
    """

    patterns: Mapping[str, Sequence[str | Sequence[float]]]
    phrases: Sequence[int] = ()
    jitter: float = 0.2

    # Each is [least, most].
    context_components: Sequence[int] = (2, 8)
    context_frames: Sequence[float] = (4, 12)
    context_stretches: Sequence[float] = (0.5, 4)

    def __init__(self, **attributes: Any) -> None:
        super().__init__(**attributes)
        self._check()

    @property
    def classes(self) -> list[str]:  # type: ignore[override]
        return list(self.patterns)

    @abstractmethod
    def solve(self, frames: np.ndarray) -> str:
        """The label, from the frames and knowledge of the generator."""

    @abstractmethod
    def _count_components(self, word: str) -> int:
        """The number of durations that go with a word."""

    def solver(self) -> Solver:
        return Solver(self.solve)

    def durations(self, label: str, tempo: tgbench.Tempo, rng: np.random.Generator) -> np.ndarray:
        """Each is lengthened by up to `jitter` of itself, and then played at `tempo`."""
        timings = self._patterns[label].timings
        nominal = timings[rng.integers(len(timings))] if len(timings) > 1 else timings[0]
        durations = nominal * (1 + self.jitter * rng.random(len(nominal)))
        if not tempo.warp or not self.phrases:
            return tempo.apply(durations, rng)
        phrase_starts = np.cumsum(self.phrases) - self.phrases
        phrase_durations = np.add.reduceat(durations, phrase_starts)
        factors = tempo.apply(phrase_durations, rng) / phrase_durations
        return durations * factors.repeat(self.phrases)

    def context_durations(self, rng: np.random.Generator) -> np.ndarray:
        """Drawn without regard to the item's tempo, so that a clip's ends do not give it away."""
        fastest, slowest = self.context_stretches
        fewest, most = self.context_components
        shortest, longest = self.context_frames
        stretch = fastest * (slowest / fastest) ** rng.random()
        count = rng.integers(fewest, most + 1)
        return stretch * rng.uniform(shortest, longest, count)

    @cached_property
    def _patterns(self) -> dict[str, Pattern]:
        return {label: self._parse(entry) for label, entry in self.patterns.items()}

    def _parse(self, entry: Sequence[str | Sequence[float]]) -> Pattern:
        if len(entry) < 2 or not isinstance(entry[0], str):
            checks.refuse(self, "patterns", "give each class a word, then lists of durations")
        word = entry[0]
        count = self._count_components(word)
        timings = []
        for timing in entry[1:]:
            if isinstance(timing, str) or count < 1 or len(timing) != count:
                checks.refuse(self, "patterns", f"give {word!r} one duration for each component")
            if not all(0 < duration < np.inf for duration in timing):
                checks.refuse(self, "patterns", "have durations that are finite and above 0")
            timings.append(np.array(timing, dtype=float))
        return Pattern(word, timings)

    def _check(self) -> None:
        checks.positive(self, "train_items", "test_items", "phrases")
        checks.positive(self, "train_stretches", "test_stretches", "warps")
        checks.not_empty(self, "train_stretches")
        checks.not_negative(self, "jitter")
        checks.positive_range(self, "context_components", "context_frames", "context_stretches")
        if len(self.patterns) < 2:
            checks.refuse(self, "patterns", "have at least two classes")
        for pattern in self._patterns.values():
            count = self._count_components(pattern.word)
            if self.phrases and sum(self.phrases) != count:
                checks.refuse(self, "phrases", f"add up to the {count} components of a pattern")
