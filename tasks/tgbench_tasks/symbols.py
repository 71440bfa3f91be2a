"""Strings of one-hot symbols, whose classes differ in rhythm alone or in order alone."""

from functools import cached_property

import numpy as np

import tgbench
from tgbench_tasks.patterns import PatternTask


class Symbols(PatternTask):
    """A pattern's letters are held for their durations. A lead-in, if there is one, alternates
    between the letters of `lead_in`, which no pattern uses."""

    alphabet: str
    lead_in: str = ""

    @cached_property
    def _rows(self) -> dict[str, np.ndarray]:
        letters = self.alphabet + self.lead_in
        spelled = {label: pattern[0] for label, pattern in self.patterns.items()}
        return {
            label: np.eye(len(letters))[[letters.index(letter) for letter in word]]
            for label, word in (spelled | {"": self.lead_in}).items()
        }

    def item(self, label: str, tempo: tgbench.Tempo, rng: np.random.Generator) -> np.ndarray:
        rows, durations = self._rows[label], self.durations(label, tempo, rng)
        if self.lead_in:
            before = self.context_durations(rng)
            letters = (rng.integers(len(self.lead_in)) + np.arange(len(before))) % len(self.lead_in)
            rows = np.concatenate([self._rows[""][letters], rows])
            durations = np.concatenate([before, durations])
        return tgbench.render(rows, durations)

    def solve(self, frames: np.ndarray) -> str:
        rows, counts = tgbench.runs(frames)
        return min(
            (np.log(counts[-len(timing) :] / timing).var(), label)
            for label, (_, *timings) in self.patterns.items()
            if np.array_equal(rows[-len(self._rows[label]) :], self._rows[label])
            for timing in timings
        )[1]
