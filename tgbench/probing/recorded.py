"""Tasks over recorded sequences: the labels as they are, and a timing twin of the same items."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from tgbench.contracts.task import Condition, Cue, Dataset, Task
from tgbench.time.frames import resample, sample_at, stretch_frames, warp_frames

SPLICES = {"slow-normal": (2, 1), "normal-slow": (1, 2)}
RESTS = (0.1, 0.3)


class Split(NamedTuple):
    train: Dataset
    test: Dataset


@dataclass(kw_only=True)
class RecordedTask(Task):
    """An order task: trains on the items as recorded, and tests on stretched and warped ones.

    `split` gives a seed's training and test items. With `splices`, one half of an item is made
    twice as long, as in Wang et al., section 5.
    """

    name: str
    description: str
    split: Callable[[int], Split]
    stretches: Sequence[float] = (0.25, 0.5, 0.71, 1.41, 2, 4)
    warps: Sequence[float] = (2, 4)
    splices: bool = False
    version: int = 1

    cue: Cue = field(default="order", init=False)

    @property
    def conditions(self) -> Sequence[Condition]:
        return (
            *Condition.series([1], self.stretches, self.warps),
            *(Condition(name, "warp") for name in SPLICES if self.splices),
            Condition("half-sample shift", "control"),
            # Slowing down loses no signal, so only speeding up needs this control.
            *(Condition(f"{s:g} and back", "control", s) for s in self.stretches if s < 1),
        )

    def train(self, seed: int = 0) -> Dataset:
        return self._items(self.split(seed).train)

    def test(self, condition: Condition, seed: int = 0) -> Dataset:
        (X, y), rng = self._items(self.split(seed).test), self.rng(seed, condition.name)
        return [_played(frames, condition, rng) for frames in X], y

    def _items(self, dataset: Dataset) -> Dataset:
        return dataset


@dataclass(kw_only=True)
class TimingTwin(RecordedTask):
    """Each item twice, cut in thirds with a short and a long rest between them, in either order.

    The two hold the very same frames. Resampling parts instead would give the class away by its
    smoothness.
    """

    warps: Sequence[float] = ()

    cue: Cue = field(default="timing", init=False)

    def _items(self, dataset: Dataset) -> Dataset:
        X = [
            _with_rests(frames, shares) for frames in dataset[0] for shares in (RESTS, RESTS[::-1])
        ]
        return X, np.resize(["short-long", "long-short"], len(X))


def _with_rests(frames: np.ndarray, shares: Sequence[float]) -> np.ndarray:
    first, second = (
        np.tile(frames.mean(axis=0), (max(1, round(share * len(frames))), 1)) for share in shares
    )
    start, middle, end = np.array_split(frames, 3)
    return np.concatenate([start, first, middle, second, end])


def _played(frames: np.ndarray, condition: Condition, rng: np.random.Generator) -> np.ndarray:
    if condition.name in SPLICES:
        halves = zip(np.array_split(frames, 2), SPLICES[condition.name], strict=True)
        return np.concatenate([stretch_frames(half, factor) for half, factor in halves])
    if condition.warp:
        return warp_frames(frames, condition.warp, rng)
    if condition.stretch is None:
        return sample_at(frames, np.arange(len(frames)) + 0.5)
    stretched = stretch_frames(frames, condition.stretch)
    return resample(stretched, len(frames)) if condition.kind == "control" else stretched
