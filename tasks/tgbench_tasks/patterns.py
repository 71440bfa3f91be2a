"""What the tasks of `core` share: classes given as patterns, and their context."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

import tgbench
from tgbench_tasks import checks, phrasing
from tgbench_tasks.solvable import SolvableTask


@dataclass(frozen=True)
class Pattern:
    """One class: a word, and the durations of its components in frames, to choose one from."""

    word: str
    timings: list[np.ndarray]


class PatternTask(SolvableTask):
    """`patterns` gives each label a list: a word, then one or more lists of durations.

    `phrases` counts the components that a warp moves together.
    """

    patterns: Mapping[str, Sequence[str | Sequence[float]]]
    phrases: Sequence[int] = ()
    jitter: float = 0.2

    # Each is [least, most].
    context_components: Sequence[int] = (2, 8)
    context_frames: Sequence[float] = (4, 12)
    context_stretches: Sequence[float] = (0.5, 4)

    @property
    def classes(self) -> list[str]:  # type: ignore[override]
        return list(self.patterns)

    @abstractmethod
    def _count_components(self, word: str) -> int:
        """The number of durations that go with a word."""

    def durations(self, label: str, tempo: tgbench.Tempo, rng: np.random.Generator) -> np.ndarray:
        """Each is lengthened by up to `jitter` of itself, and then played at `tempo`."""
        timings = self._patterns[label].timings
        nominal = timings[rng.integers(len(timings))] if len(timings) > 1 else timings[0]
        durations = phrasing.jittered(nominal, self.jitter, rng)
        return phrasing.played(durations, self.phrases, tempo, rng)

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
        super()._check()
        checks.positive(self, "phrases")
        checks.not_negative(self, "jitter")
        checks.positive_range(self, "context_components", "context_frames", "context_stretches")
        if len(self.patterns) < 2:
            checks.refuse(self, "patterns", "have at least two classes")
        for pattern in self._patterns.values():
            count = self._count_components(pattern.word)
            if self.phrases and sum(self.phrases) != count:
                checks.refuse(self, "phrases", f"add up to the {count} components of a pattern")
