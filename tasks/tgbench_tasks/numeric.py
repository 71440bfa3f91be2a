"""Name a string of three digits at a new tempo. (Abu-Bakar & Chater, experiments 1 and 2.)"""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

import tgbench


@dataclass(kw_only=True)
class Numeric(tgbench.Task):
    """`trained` and `unseen` list the three digits' durations in frames, one entry a tempo."""

    name: str
    description: str
    cue: tgbench.Cue | None
    trained: Sequence[Sequence[int]]
    unseen: Sequence[Sequence[int]]
    warps: Sequence[float] = ()

    @property
    def types(self) -> list[str]:
        """An order task drops types such as 112 and 122, which differ only in durations."""
        every = ["".join(digits) for digits in itertools.product("123", repeat=3)]
        return [t for t in every if self.cue is None or (t[0] == t[1]) == (t[1] == t[2])]

    @property
    def conditions(self) -> Sequence[tgbench.Condition]:
        seen, unseen = ([self._stretch(d) for d in group] for group in (self.trained, self.unseen))
        return tgbench.Condition.series(seen, unseen, self.warps)

    def train(self, seed: int = 0) -> tgbench.Dataset:
        return self._dataset(self.trained)

    def test(self, condition: tgbench.Condition, seed: int = 0) -> tgbench.Dataset:
        (even,) = (
            d for d in [*self.trained, *self.unseen] if self._stretch(d) == condition.stretch
        )
        if condition.warp is None:
            return self._dataset([even])
        # Every way to make one or two of the three digits the longer ones.
        shares = np.array(list(itertools.product([1, condition.warp], repeat=3))[1:-1])
        return self._dataset([sum(even) * share / share.sum() for share in shares])

    def _stretch(self, durations: Sequence[int]) -> float:
        return round(sum(durations) / sum(self.trained[0]), 2)

    def _dataset(self, timings: Sequence[Sequence[float]]) -> tgbench.Dataset:
        rows = {name: np.eye(3)[[int(digit) - 1 for digit in name]] for name in self.types}
        X = [tgbench.render(digits, durations) for durations in timings for digits in rows.values()]
        return X, np.array(list(rows) * len(timings))
