"""Strings of one-hot symbols, whose classes differ in rhythm alone or in order alone."""

from functools import cached_property
from itertools import pairwise

import numpy as np

import tgbench
from tgbench_tasks import checks
from tgbench_tasks.patterns import PatternTask


class Symbols(PatternTask):
    """A pattern's letters are held for their durations. A lead-in, if there is one, alternates
    between the letters of `lead_in`, which no pattern uses."""

    alphabet: str
    lead_in: str = ""

    def item(self, label: str, tempo: tgbench.Tempo, rng: np.random.Generator) -> np.ndarray:
        rows = self._word_rows[label]
        durations = self.durations(label, tempo, rng)
        if self.lead_in:
            before = self.context_durations(rng)
            first = rng.integers(len(self.lead_in))
            letters = (first + np.arange(len(before))) % len(self.lead_in)
            rows = np.concatenate([self._lead_in_rows[letters], rows])
            durations = np.concatenate([before, durations])
        return tgbench.render(rows, durations)

    def solve(self, frames: np.ndarray) -> str:
        """Of the patterns whose word ends the item, the one nearest to a mere stretch of it."""
        rows, counts = tgbench.runs(frames)
        misfits = []
        for label, pattern in self._patterns.items():
            length = len(pattern.word)
            if np.array_equal(rows[-length:], self._word_rows[label]):
                for timing in pattern.timings:
                    misfits.append((np.log(counts[-length:] / timing).var(), label))
        _, label = min(misfits)
        return label

    @cached_property
    def _word_rows(self) -> dict[str, np.ndarray]:
        return {label: self._one_hot(pattern.word) for label, pattern in self._patterns.items()}

    @cached_property
    def _lead_in_rows(self) -> np.ndarray:
        return self._one_hot(self.lead_in)

    def _one_hot(self, word: str) -> np.ndarray:
        letters = self.alphabet + self.lead_in
        return np.eye(len(letters))[[letters.index(letter) for letter in word]]

    def _count_components(self, word: str) -> int:
        return len(word)

    def _check(self) -> None:
        super()._check()
        if set(self.lead_in) & set(self.alphabet):
            checks.refuse(self, "lead_in", "share no letter with the alphabet")
        for pattern in self._patterns.values():
            if not set(pattern.word) <= set(self.alphabet):
                checks.refuse(self, "alphabet", f"hold every letter of {pattern.word!r}")
            if any(first == second for first, second in pairwise(pattern.word)):
                checks.refuse(self, "patterns", "have no letter twice in a row")
