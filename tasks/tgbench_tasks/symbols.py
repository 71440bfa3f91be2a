"""Short strings of one-hot symbols, whose classes differ in rhythm alone or in order alone."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

import tgbench
from tgbench_tasks.solvable import SolvableTask


class Symbols(SolvableTask):
    """`patterns` gives each class its symbols and their durations in frames."""

    alphabet: str
    patterns: Mapping[str, tuple[str, Sequence[float]]]

    @property
    def classes(self) -> list[str]:  # type: ignore[override]
        return list(self.patterns)

    @cached_property
    def _rows(self) -> dict[str, np.ndarray]:
        return {
            label: np.eye(len(self.alphabet))[[self.alphabet.index(s) for s in symbols]]
            for label, (symbols, _) in self.patterns.items()
        }

    def item(self, label: str, tempo: tgbench.Tempo, rng: np.random.Generator) -> np.ndarray:
        return tgbench.render(
            self._rows[label], self.durations(self.patterns[label][1], tempo, rng)
        )

    def solve(self, frames: np.ndarray) -> str:
        rows, counts = tgbench.runs(frames)

        def misfit(label: str) -> float:
            return float(np.log(counts / self.patterns[label][1]).var())

        return min((c for c in self.classes if np.array_equal(rows, self._rows[c])), key=misfit)
