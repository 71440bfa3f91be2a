"""The easy way to write a classification task: say how to draw one item."""

import copy
from abc import abstractmethod
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, cast

import numpy as np

from tgbench.contracts.levels import declared_attributes
from tgbench.contracts.task import Condition, Dataset, Task
from tgbench.errors import InputError, unknown
from tgbench.time.components import Tempo

FAR_STRETCH = 16


class GeneratedTask(Task):
    """A classification task that makes balanced sets of fresh items from its method `item`.

    The constructor sets attributes of the class, and so defines a task. `load_task` sets them too,
    but makes a level of that task: it has a label of its own, and draws each item from the same
    random numbers.

    Parameters
    ----------
    classes : sequence
        The labels.
    train_items, test_items : int
        The size of the training set, and of each condition.
    far_items : int, optional
        The most items at a stretch of 16 or more, where each is long.
    train_stretches, test_stretches : sequence of float
        The trained stretches, and the unseen ones.
    warps : sequence of float
        The strengths of the warps, for an order task.
    **attributes
        Any other attribute that the class declares.

    Examples
    --------
    >>> import tgbench
    >>> class Limp(tgbench.GeneratedTask):
    ...     name, cue, classes = "limp", "timing", ("left", "right")
    ...     long: float = 12
    ...     def item(self, label, tempo, rng):
    ...         durations = [self.long, 4, 4] if label == "left" else [4, 4, self.long]
    ...         return tgbench.render([[1], [0], [1]], tempo.apply(durations, rng))
    >>> X, y = Limp(long=8, train_items=10).train()
    >>> len(X), sorted({len(frames) for frames in X})
    (10, [16, 32])
    """

    classes: Sequence[Hashable]
    train_items: int = 96
    test_items: int = 240
    far_items: int | None = None
    train_stretches: Sequence[float] = (1, 2)
    test_stretches: Sequence[float] = (0.25, 0.5, 1.41, 4, 8)
    warps: Sequence[float] = ()

    def __init__(self, **attributes: object) -> None:
        known = declared_attributes(type(self))
        for name in attributes:
            if name not in known:
                raise unknown(f"parameter of {type(self).__name__}:", name, known)
        vars(self).update(attributes)

    @abstractmethod
    def item(self, label: Any, tempo: Tempo, rng: np.random.Generator) -> np.ndarray:
        """One sequence of class `label`, (time, channels), its durations played at `tempo`."""

    @property
    def conditions(self) -> Sequence[Condition]:
        return Condition.series(self.train_stretches, self.test_stretches, self.warps)

    def train(self, seed: int = 0) -> Dataset:
        return _dataset(self, None, seed)

    def test(self, condition: Condition, seed: int = 0) -> Dataset:
        return _dataset(self, condition, seed)

    def training_stretches(self, seed: int = 0) -> Sequence[float]:
        variants = _variants(self, None)
        numbers = [number for number, _ in _draws(self, None, seed)]
        return [variants[number % len(variants)][1].stretch for number in numbers]


def _dataset(task: GeneratedTask, condition: Condition | None, seed: int) -> Dataset:
    """The training set has no condition."""
    variants = _variants(task, condition)
    X, y = [], []
    label_of: dict[bytes, Hashable] = {}
    for number, rng in _draws(task, condition, seed):
        label, tempo = variants[number % len(variants)]
        frames = task.item(label, tempo, rng)
        other = label_of.setdefault(frames.tobytes(), label)
        if other != label:
            raise InputError(
                f"Stretch {tempo.stretch:g} makes the classes {other!r} and {label!r} equal. "
                "Make their durations longer, or less alike."
            )
        X.append(frames)
        y.append(label)
    return X, np.array(y)


def _variants(task: GeneratedTask, condition: Condition | None) -> list[tuple[Hashable, Tempo]]:
    """The labels and tempos that the items of a set take in turn."""
    if condition is None:
        tempos = [Tempo(stretch) for stretch in task.train_stretches]
    else:
        tempos = [Tempo(1 if condition.stretch is None else condition.stretch, condition.warp)]
    return [(label, tempo) for tempo in tempos for label in task.classes]


def _count(task: GeneratedTask, condition: Condition | None) -> int:
    if condition is None:
        return task.train_items
    if task.far_items is not None and (condition.stretch or 1) >= FAR_STRETCH:
        return min(task.test_items, task.far_items)
    return task.test_items


def _draws(
    task: GeneratedTask, condition: Condition | None, seed: int
) -> Iterator[tuple[int, np.random.Generator]]:
    """Each item's number, in the order of the set, and the generator to draw it from."""
    count = _count(task, condition)
    stream = "train" if condition is None else condition.name
    if task._tgbench_level is None:
        rng = task.rng(seed, stream)
        for number in rng.permutation(count).tolist():
            yield number, rng
        return
    # At another level an item may use more random numbers, which would shift all later items.
    # So each starts from where the origin's generator stood for the same item.
    starts = _starts(cast(GeneratedTask, task._tgbench_level.origin), condition, seed)
    for number, start in starts.items():
        if number < count:
            yield number, start
    for number in range(len(starts), count):
        yield number, task.rng(seed, f"{stream}/{number}")


def _starts(
    origin: GeneratedTask, condition: Condition | None, seed: int
) -> dict[int, np.random.Generator]:
    if condition is not None:
        if condition.name not in [each.name for each in origin.conditions]:
            return {}
        condition = origin.condition(condition.name)
    variants, starts = _variants(origin, condition), {}
    for number, rng in _draws(origin, condition, seed):
        starts[number] = copy.deepcopy(rng)
        label, tempo = variants[number % len(variants)]
        origin.item(label, tempo, rng)
    return starts
