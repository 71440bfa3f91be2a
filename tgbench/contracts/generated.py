"""The easy way to write a classification task: say how to draw one item."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np

from tgbench.contracts.task import Condition, Dataset, Task
from tgbench.errors import InputError
from tgbench.time.components import Tempo


class GeneratedTask(Task):
    """Balanced sets of fresh items. Keyword arguments override the class's attributes."""

    classes: Sequence[Any]
    train_items: int = 96
    test_items: int = 240
    train_stretches: Sequence[float] = (1, 2)
    test_stretches: Sequence[float] = (0.25, 0.5, 1.41, 4, 8)
    warps: Sequence[float] = ()

    def __init__(self, **attributes: Any) -> None:
        vars(self).update(attributes)

    @abstractmethod
    def item(self, label: Any, tempo: Tempo, rng: np.random.Generator) -> np.ndarray:
        """One sequence of class `label`, (time, channels), its durations played at `tempo`."""

    @property
    def conditions(self) -> Sequence[Condition]:
        return Condition.series(self.train_stretches, self.test_stretches, self.warps)

    def train(self, seed: int = 0) -> Dataset:
        tempos = [Tempo(stretch) for stretch in self.train_stretches]
        return self._draw(self.train_items, tempos, self.rng(seed, "train"))

    def test(self, condition: Condition, seed: int = 0) -> Dataset:
        tempo = Tempo(condition.stretch or 1, condition.warp)
        return self._draw(self.test_items, [tempo], self.rng(seed, condition.name))

    def _draw(self, count: int, tempos: list[Tempo], rng: np.random.Generator) -> Dataset:
        cells = [(label, tempo) for tempo in tempos for label in self.classes]
        plan = [cells[index % len(cells)] for index in rng.permutation(count)]
        X = [self.item(label, tempo, rng) for label, tempo in plan]
        label_of: dict[bytes, Any] = {}
        for frames, (label, tempo) in zip(X, plan, strict=True):
            if (other := label_of.setdefault(frames.tobytes(), label)) != label:
                raise InputError(
                    f"Stretch {tempo.stretch:g} makes the classes {other!r} and {label!r} equal."
                )
        return X, np.array([label for label, _ in plan])
