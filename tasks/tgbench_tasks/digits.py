"""Name a spoken digit at another tempo, on the Free Spoken Digit Dataset (CC BY-SA 4.0)."""

import io
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import numpy as np

import tgbench
from tgbench_tasks.downloads import Download, recordings

FSDD = Download(
    "fsdd-1.0.10.zip",
    "https://github.com/Jakobovski/free-spoken-digit-dataset/archive/refs/tags/v1.0.10.zip",
    "805d126b19fa6708357f6689a286b87b0d469b9cf1a67995df0a95a5cadd2a38",
)
OFFICIAL_TEST_TAKES = 5


@cache
def _takes() -> dict[tuple[str, str], list[np.ndarray]]:
    """For each digit and speaker, the 50 takes in their official order."""
    takes: dict[tuple[str, str], dict[int, np.ndarray]] = defaultdict(dict)
    for name, content in recordings(FSDD.fetch()).items():
        digit, speaker, index = name.split("_")
        takes[digit, speaker][int(index)] = tgbench.log_mel(io.BytesIO(content))
    return {cell: [found[index] for index in sorted(found)] for cell, found in takes.items()}


def _dataset(chosen: dict[tuple[str, str], list[np.ndarray]]) -> tgbench.Dataset:
    labels = [digit for (digit, _), takes in chosen.items() for _ in takes]
    return [frames for takes in chosen.values() for frames in takes], np.array(labels)


def _official_split(train_takes: int, test_takes: int, seed: int) -> tgbench.Split:
    rng, train = np.random.default_rng(seed), {}
    for cell, takes in _takes().items():
        drawn = rng.choice(range(OFFICIAL_TEST_TAKES, len(takes)), train_takes, replace=False)
        train[cell] = [takes[index] for index in drawn]
    test = {cell: takes[:test_takes] for cell, takes in _takes().items()}
    return tgbench.Split(_dataset(train), _dataset(test))


def spoken(twin: bool, train_takes: int, test_takes: int, **attributes: Any) -> tgbench.Task:
    """Each seed draws `train_takes` for every digit and speaker from the official training set."""
    cls = tgbench.TimingTwin if twin else tgbench.RecordedTask
    return cls(split=partial(_official_split, train_takes, test_takes), **attributes)


@dataclass(kw_only=True)
class NaturalTempo(tgbench.Task):
    """Takes are ranked by duration within a digit and speaker, since speakers differ in tempo."""

    name: str
    description: str
    extreme_takes: int
    train_takes: int

    cue = None

    @property
    def conditions(self) -> Sequence[tgbench.Condition]:
        extremes = (tgbench.Condition(name, "stretch") for name in ("fastest", "slowest"))
        return tgbench.Condition("middling", "seen"), *extremes

    def train(self, seed: int = 0) -> tgbench.Dataset:
        return self._part("train", seed)

    def test(self, condition: tgbench.Condition, seed: int = 0) -> tgbench.Dataset:
        return self._part(condition.name, seed)

    def _part(self, part: str, seed: int) -> tgbench.Dataset:
        rng, chosen, count = self.rng(seed, "split"), {}, self.extreme_takes
        for cell, takes in _takes().items():
            ranked, size = sorted(takes, key=len), self.train_takes + count
            middle = [ranked[i] for i in (len(ranked) - size) // 2 + rng.permutation(size)]
            chosen[cell] = {
                "train": middle[count:],
                "middling": middle[:count],
                "fastest": ranked[:count],
                "slowest": ranked[-count:],
            }[part]
        return _dataset(chosen)
