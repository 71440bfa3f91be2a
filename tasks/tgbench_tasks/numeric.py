"""Name a string of three digits at a new tempo. (Abu-Bakar & Chater, experiments 1 and 2.)"""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

import tgbench
from tgbench_tasks import checks


@dataclass(kw_only=True)
class Numeric(tgbench.Task):
    """`trained` and `unseen` list the three digits' durations in frames, one entry a tempo."""

    name: str
    description: str
    cue: tgbench.Cue | None
    trained: Sequence[Sequence[int]]
    unseen: Sequence[Sequence[int]]
    warps: Sequence[float] = ()

    def __post_init__(self) -> None:
        checks.not_empty(self, "trained")
        for parameter in ("trained", "unseen"):
            if any(len(timing) != 3 for timing in getattr(self, parameter)):
                checks.refuse(self, parameter, "give three durations for each tempo")
        checks.positive(self, "trained", "unseen", "warps")
        if len(self._timings) < len(self.trained) + len(self.unseen):
            raise tgbench.InputError(
                f"The task {self.name!r}: the tempos of trained and unseen must all differ in "
                "their total duration."
            )

    @property
    def types(self) -> list[str]:
        """An order task drops types such as 112 and 122, which differ only in durations."""
        every = ["".join(digits) for digits in itertools.product("123", repeat=3)]
        if self.cue is None:
            return every
        # Three runs, as in 121, or one, as in 111.
        return [name for name in every if len(list(itertools.groupby(name))) != 2]

    @property
    def conditions(self) -> Sequence[tgbench.Condition]:
        seen = [self._stretch(timing) for timing in self.trained]
        unseen = [self._stretch(timing) for timing in self.unseen]
        return tgbench.Condition.series(seen, unseen, self.warps)

    def train(self, seed: int = 0) -> tgbench.Dataset:
        return self._dataset(self.trained)

    def test(self, condition: tgbench.Condition, seed: int = 0) -> tgbench.Dataset:
        timing = self._timings[condition.stretch or 1]
        if condition.warp is None:
            return self._dataset([timing])
        # Every way to make one or two of the three digits the longer ones.
        ways = list(itertools.product([1, condition.warp], repeat=3))[1:-1]
        return self._dataset([sum(timing) * shares / shares.sum() for shares in np.array(ways)])

    @property
    def _timings(self) -> dict[float, Sequence[int]]:
        return {self._stretch(timing): timing for timing in [*self.trained, *self.unseen]}

    def _stretch(self, timing: Sequence[int]) -> float:
        return round(sum(timing) / sum(self.trained[0]), 2)

    def _dataset(self, timings: Sequence[Sequence[float]]) -> tgbench.Dataset:
        types = self.types
        digits = np.eye(3)[[[int(digit) - 1 for digit in name] for name in types]]
        X: list[np.ndarray] = []
        for timing in timings:
            X.extend(digits.repeat(tgbench.frame_counts(timing), axis=1))
        return X, np.array(types * len(timings))
