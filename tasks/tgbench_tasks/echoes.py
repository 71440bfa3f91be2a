"""Can a model tell whether a phrase that it has never heard is repeated at another tempo?"""

import math
from abc import abstractmethod
from typing import ClassVar

import numpy as np

import tgbench
from tgbench_tasks import checks, phrasing
from tgbench_tasks.beats import count_beats
from tgbench_tasks.solvable import SolvableTask

LEAST_NOTES = 4
LONGEST_BEATS = 3


class Echo(SolvableTask):
    """A new phrase of two thirds of `notes` to `notes` notes, and then a second: the same, or with
    two inner neighbours swapped.

    Between them come from half of `interlude` to `interlude` other notes, which the last channel
    marks. Without those, a count of each symbol's notes would show that all come twice. They and
    the second phrase are played at up to `spread` times the first one's tempo, or as much below.
    """

    SYMBOLS: ClassVar[int]

    notes: int = 7
    interlude: int = 20
    beat: float = 5
    spread: float = 1.25

    @abstractmethod
    def _phrase(self, notes: int, rng: np.random.Generator) -> np.ndarray:
        """A random value for each note."""

    @abstractmethod
    def _sounded(self, phrase: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each note's symbol, and its beats."""

    @abstractmethod
    def _differ(self, first: np.ndarray, second: np.ndarray) -> bool:
        """From the frames of the two phrases."""

    @property
    def classes(self) -> tuple[str, str]:  # type: ignore[override]
        return "same", "swapped"

    def item(self, label: str, tempo: tgbench.Tempo, rng: np.random.Generator) -> np.ndarray:
        # Both classes draw a swap, so that neither phrase gives the label away by itself.
        phrase, swapped = self._pair(rng)
        others = int(rng.integers(math.ceil(self.interlude / 2), self.interlude + 1))
        between = self._phrase(others, rng)
        parts = [phrase, between, swapped if label == "swapped" else phrase]
        symbols, beats = zip(*map(self._sounded, parts), strict=True)
        sizes = [len(part) for part in parts]
        stretches = [1, *(phrasing.own_stretch(self.spread, rng) for _ in range(2))]
        durations = self.beat * np.concatenate(beats) * np.repeat(stretches, sizes)
        durations = phrasing.played(durations, phrasing.quarters(len(durations)), tempo, rng)
        notes = np.eye(self.SYMBOLS)[np.concatenate(symbols)]
        return tgbench.render(np.column_stack([notes, np.repeat([0, 1, 0], sizes)]), durations)

    def solve(self, frames: np.ndarray) -> str:
        between = np.flatnonzero(frames[:, -1])
        differ = self._differ(frames[: between[0]], frames[between[-1] + 1 :])
        return "swapped" if differ else "same"

    def _pair(self, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        fewest = max(LEAST_NOTES, math.ceil(2 * self.notes / 3))
        notes = int(rng.integers(fewest, self.notes + 1))
        while True:
            phrase = self._phrase(notes, rng)
            left = int(rng.integers(1, notes - 2))
            swapped = _swapped(phrase, left)
            symbols, _ = self._sounded(swapped)
            if phrase[left] != phrase[left + 1] and np.diff(symbols).all():
                return phrase, swapped

    def _check(self) -> None:
        super()._check()
        checks.positive(self, "beat")
        checks.between(self, "notes", LEAST_NOTES, 100)
        checks.between(self, "interlude", 1, 100)
        checks.between(self, "spread", 1, 4)


class RhythmEcho(Echo):
    """Notes last 1 to 3 beats, and alternate between two symbols."""

    SYMBOLS = 2

    def _phrase(self, notes: int, rng: np.random.Generator) -> np.ndarray:
        return rng.integers(1, LONGEST_BEATS + 1, size=notes)

    def _sounded(self, phrase: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return np.arange(len(phrase)) % self.SYMBOLS, phrase

    def _differ(self, first: np.ndarray, second: np.ndarray) -> bool:
        """Whether the second is nearer to some swap of the first's beats than to those beats."""
        heard, echo = (tgbench.runs(frames)[1] for frames in (first, second))
        ends = heard.cumsum() / heard.sum() * count_beats(heard, LONGEST_BEATS)
        phrase = np.diff(ends.round(), prepend=0)

        def misfit(beats: np.ndarray) -> float:
            gaps = np.append(0, echo.cumsum() / echo.sum() - beats.cumsum() / beats.sum())
            return float(gaps.var())

        swaps = [_swapped(phrase, left) for left in range(1, len(phrase) - 2)]
        return min(map(misfit, swaps)) < misfit(phrase)


class OrderEcho(Echo):
    """Notes of three symbols last one beat each, and no symbol follows itself."""

    SYMBOLS = 3

    def _phrase(self, notes: int, rng: np.random.Generator) -> np.ndarray:
        steps = rng.integers(1, self.SYMBOLS, notes)
        return (rng.integers(self.SYMBOLS) + steps.cumsum()) % self.SYMBOLS

    def _sounded(self, phrase: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return phrase, np.ones(len(phrase))

    def _differ(self, first: np.ndarray, second: np.ndarray) -> bool:
        return not np.array_equal(tgbench.runs(first)[0], tgbench.runs(second)[0])


def _swapped(phrase: np.ndarray, left: int) -> np.ndarray:
    swapped = phrase.copy()
    swapped[[left, left + 1]] = phrase[[left + 1, left]]
    return swapped
