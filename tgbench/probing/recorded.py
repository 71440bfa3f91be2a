"""Tasks over recorded sequences: the labels as they are, and a timing twin of the same items."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import repeat
from typing import NamedTuple

import numpy as np

from tgbench.contracts.task import Condition, Cue, Dataset, Task
from tgbench.probing.playback import Playback

RESTS = (0.1, 0.3)


class Split(NamedTuple):
    """One seed's training and test items, for a `RecordedTask`.

    Parameters
    ----------
    train, test : tuple
        Each is (X, y): a list of (time, channels) arrays, and an array with a label for each.

    Examples
    --------
    >>> import numpy as np, tgbench
    >>> X, y = [np.zeros((20, 3))] * 6, np.array(["tap", "wave"] * 3)
    >>> split = tgbench.Split(train=(X[:4], y[:4]), test=(X[4:], y[4:]))
    >>> split.test[1].tolist()
    ['tap', 'wave']
    """

    train: Dataset
    test: Dataset


@dataclass(kw_only=True)
class RecordedTask(Task):
    """An order task: trains on the items as recorded, and tests on stretched and warped ones.

    Use it to put recordings of your own into a suite; `tgbench.probe` makes one by itself.

    Parameters
    ----------
    name, description : str
        As for any `Task`.
    split : callable
        From a seed to its `Split`.
    stretches, warps : sequence of float
        The unseen stretches, and the strengths of the warps.
    splices : bool
        Also test with one half of each item twice as long, as in Wang et al., section 5.
    version : int
        Raise it whenever the recordings change.

    Examples
    --------
    >>> import numpy as np, tgbench
    >>> ramp = np.linspace(0, 1, 20)[:, None]
    >>> items = [ramp, ramp[::-1]], np.array(["up", "down"])
    >>> task = tgbench.RecordedTask(
    ...     name="ramps", description="", split=lambda seed: tgbench.Split(items, items)
    ... )
    >>> X, y = task.test(task.condition("stretch 2"))
    >>> X[0].shape
    (40, 1)
    """

    name: str
    description: str
    split: Callable[[int], Split]
    stretches: Sequence[float] = (0.25, 0.5, 0.71, 1.41, 2, 4)
    warps: Sequence[float] = (2, 4)
    splices: bool = False
    version: int = 1

    cue: Cue | None = field(default="order", init=False)

    @property
    def conditions(self) -> Sequence[Condition]:
        return self.playback().conditions

    def train(self, seed: int = 0) -> Dataset:
        return self._items(self.split(seed).train, seed)

    def test(self, condition: Condition, seed: int = 0) -> Dataset:
        X, y = self.split(seed).test
        played = self.playback().play(X, condition, repeat(self.rng(seed, condition.name)))
        return self._items((played, y), seed)

    def playback(self) -> Playback:
        return Playback(self.stretches, self.warps, self.splices)

    def _items(self, dataset: Dataset, seed: int) -> Dataset:
        return dataset


@dataclass(kw_only=True)
class TimingTwin(RecordedTask):
    """A timing task from any recordings: does a model notice which of two rests is longer?

    Each item comes twice, cut in thirds with a short and a long rest between them, in either
    order. The two hold the very same frames. Resampling parts instead would give the class away by
    its smoothness. All rests are one and the same frame, unlike any in the recordings: a model that
    aligns sequences would otherwise pay for each frame of a rest, and so measure it by accident.
    For that reason too, they go in after an item is stretched, which would blur them.

    Parameters
    ----------
    name, description, split, stretches, version
        As for `RecordedTask`. The split's labels are not used.

    Examples
    --------
    >>> import numpy as np, tgbench
    >>> items = [np.linspace(0, 1, 30)[:, None]], np.array(["up"])
    >>> twin = tgbench.TimingTwin(
    ...     name="ramps-timing", description="", split=lambda seed: tgbench.Split(items, items)
    ... )
    >>> X, y = twin.train()
    >>> [len(frames) for frames in X], y.tolist()
    ([42, 42], ['short-long', 'long-short'])
    """

    warps: Sequence[float] = ()
    version: int = 2

    cue: Cue | None = field(default="timing", init=False)

    def _items(self, dataset: Dataset, seed: int) -> Dataset:
        rest = self._rest(self.split(seed).train[0])
        X = []
        for frames in dataset[0]:
            few, many = (round(share * len(frames) / len(rest)) for share in RESTS)
            short, long = np.tile(rest, (max(1, few), 1)), np.tile(rest, (max(2, many), 1))
            start, middle, end = np.array_split(frames, 3)
            X.append(np.concatenate([start, short, middle, long, end]))
            X.append(np.concatenate([start, long, middle, short, end]))
        return X, np.resize(["short-long", "long-short"], len(X))

    def _rest(self, X: Sequence[np.ndarray]) -> np.ndarray:
        """What a rest repeats: a frame as far below the training frames as those are spread."""
        low = np.min([frames.min(axis=0) for frames in X], axis=0).astype(float)
        spread = np.max([frames.max(axis=0) for frames in X], axis=0) - low
        return (low - (spread if spread.any() else 1))[None]
