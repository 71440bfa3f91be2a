"""Name a spoken digit at another tempo. A count of takes is for each digit and speaker."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

import tgbench
from tgbench_tasks import checks
from tgbench_tasks.fsdd import OFFICIAL_TEST_TAKES, TAKES, Series, all_series, dataset


def official_split(train_takes: int, test_takes: int, seed: int) -> tgbench.Split:
    """Each seed draws from the official training set. The test takes are always the same."""
    rng = np.random.default_rng(seed)
    train, test = [], []
    for digit, takes in all_series():
        drawn = rng.choice(range(OFFICIAL_TEST_TAKES, len(takes)), train_takes, replace=False)
        train.append(Series(digit, [takes[index] for index in drawn]))
        test.append(Series(digit, takes[:test_takes]))
    return tgbench.Split(dataset(train), dataset(test))


@dataclass(kw_only=True)
class _OfficialTakes(tgbench.Task):
    """Gives a recorded task its `split`, from two counts that can be parameters."""

    train_takes: int
    test_takes: int
    split: Callable[[int], tgbench.Split] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        checks.between(self, "train_takes", 1, TAKES - OFFICIAL_TEST_TAKES)
        checks.between(self, "test_takes", 1, OFFICIAL_TEST_TAKES)
        checks.positive(self, "stretches", "warps")
        self.split = partial(official_split, self.train_takes, self.test_takes)


@dataclass(kw_only=True)
class SpokenDigits(_OfficialTakes, tgbench.RecordedTask):
    """Which digit is it, under stretches and warps?"""


@dataclass(kw_only=True)
class SpokenDigitsTiming(_OfficialTakes, tgbench.TimingTwin):
    """Which of two rests in a spoken digit is the longer?"""


@dataclass(kw_only=True)
class NaturalTempo(tgbench.Task):
    """Takes are ranked by duration within a digit and speaker, since speakers differ in tempo.

    Each condition is tested on `extreme_takes`.
    """

    name: str
    description: str
    extreme_takes: int
    train_takes: int

    cue = None

    def __post_init__(self) -> None:
        # No take may be in two of the four sets.
        tests = len(self.conditions)
        checks.between(self, "extreme_takes", 1, (TAKES - 1) // tests)
        checks.between(self, "train_takes", 1, TAKES - tests * self.extreme_takes)

    @property
    def conditions(self) -> Sequence[tgbench.Condition]:
        return (
            tgbench.Condition("middling", "seen"),
            tgbench.Condition("fastest", "stretch"),
            tgbench.Condition("slowest", "stretch"),
        )

    def train(self, seed: int = 0) -> tgbench.Dataset:
        return self._part("train", seed)

    def test(self, condition: tgbench.Condition, seed: int = 0) -> tgbench.Dataset:
        return self._part(condition.name, seed)

    def _part(self, part: str, seed: int) -> tgbench.Dataset:
        rng = self.rng(seed, "split")
        chosen = [Series(digit, self._divide(takes, rng)[part]) for digit, takes in all_series()]
        return dataset(chosen)

    def _divide(
        self, takes: list[np.ndarray], rng: np.random.Generator
    ) -> dict[str, list[np.ndarray]]:
        ranked = sorted(takes, key=len)
        size = self.train_takes + self.extreme_takes
        start = (len(ranked) - size) // 2
        middle = [ranked[start + index] for index in rng.permutation(size)]
        return {
            "train": middle[self.extreme_takes :],
            "middling": middle[: self.extreme_takes],
            "fastest": ranked[: self.extreme_takes],
            "slowest": ranked[-self.extreme_takes :],
        }
