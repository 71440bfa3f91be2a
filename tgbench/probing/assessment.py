"""One model on one of a probe's tasks: where it is safe, and how sure that is."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from tgbench.contracts.record import FitRecord
from tgbench.contracts.study import OUTSIDE, REFUSED, Study
from tgbench.contracts.task import Condition
from tgbench.probing.evidence import Tally, too_few_groups
from tgbench.probing.playback import SHIFT, middle_alone, round_trip, window_kept
from tgbench.scoring.marks import KEPT, reaches
from tgbench.scoring.verdicts import Range

MIN_ITEMS = 30
MIN_ITEMS_A_CLASS = 5


class Check(NamedTuple):
    """Whether a condition `keeps` most of the score, and whether the interval leaves no doubt.

    `control` is the one that scores least among those that speak for the condition. It `excuses`
    a drop if it loses at least half as much.
    """

    condition: Condition
    score: float
    keeps: bool
    sure: bool
    control: Condition
    excuses: bool


class Assessment:
    """From the records of one model and task, one a seed."""

    def __init__(self, records: Sequence[FitRecord], study: Study) -> None:
        self.task, self.study = records[0].task, study
        self.conditions = self.task.conditions

        def by_condition(name: str) -> np.ndarray:
            return np.hstack([_table(record, name) for record in records])

        predicted, truth = by_condition("predicted"), by_condition("truth")[0]
        items, groups = by_condition("item")[0], by_condition("group")[0]
        sizes = [len(record.arrays["truth"]) // len(self.conditions) for record in records]
        self._right = dict(zip(self.conditions, predicted == truth, strict=True))
        seeds = np.repeat(np.arange(len(records)), sizes)
        self._crossed = len(np.unique(items)) > min(
            len(np.unique(each.arrays["item"])) for each in records
        )
        self.by_items = too_few_groups(groups, truth)
        has_clusters = all("cluster" in record.arrays for record in records)
        clusters = by_condition("cluster")[0] if has_clusters else items
        self._answers = truth, clusters if self.by_items else groups, items, seeds
        # That a model fails on two speakers does not show that it would on others.
        if np.ptp(groups) and self.by_items and not self.tally(self.conditions[:1]).beats_chance:
            self.by_items, self._answers = False, (truth, groups, items, seeds)
        self.tallies = {each: self.tally([each]) for each in self.conditions}
        self.seen = self.tallies[self.conditions[0]]

        pairs = zip(self.conditions, predicted, strict=True)
        self.refused = {each for each, answers in pairs if (answers == REFUSED).any()}
        self.outside = float(np.mean(predicted[0] == OUTSIDE))
        self.strangers: list[str] = np.asarray(records[0].arrays.get("strangers", [])).tolist()
        self.refusals: list[str] = np.asarray(records[0].arrays.get("refusals", [])).tolist()
        classes = records[0].arrays["classes"].tolist()
        self.class_sizes = {
            label: len(np.unique(items[truth == number])) for number, label in enumerate(classes)
        }
        self.items, self.groups = len(np.unique(items)), len(np.unique(groups))

    def tally(self, conditions: Sequence[Condition]) -> Tally:
        right = np.mean([self._right[each] for each in conditions], axis=0)
        return Tally.of(right, *self._answers, crossed=self._crossed)

    @property
    def scarcity(self) -> str | None:
        """Why there are too few test items to say anything, if so."""
        total = sum(self.class_sizes.values())
        rarest, count = min(self.class_sizes.items(), key=lambda pair: pair[1])
        if total < MIN_ITEMS:
            return f"there are only {total} test items, and a verdict needs {MIN_ITEMS}"
        if count < MIN_ITEMS_A_CLASS:
            return (
                f"the class {rarest!r} has only {count} test item{'s' if count > 1 else ''}, and "
                f"a verdict needs {MIN_ITEMS_A_CLASS} of each"
            )
        return None

    @property
    def has_something_to_lose(self) -> bool:
        return not self.scarcity and self.seen.beats_chance

    @property
    def stretches(self) -> list[float]:
        return sorted(
            each.stretch for each in self.conditions if each.kind == "stretch" and each.stretch
        )

    @property
    def warps(self) -> list[Check]:
        return [self.check(each) for each in self.conditions if each.kind == "warp"]

    def whole(self, stretch: float) -> Check | None:
        """With all of the item; None if the model takes no item of that length."""
        condition = next(each for each in self.conditions if each.name == f"stretch {stretch:g}")
        return None if condition in self.refused else self.check(condition)

    def windowed(self, stretch: float) -> Check | None:
        condition = window_kept(stretch)
        return self.check(condition) if condition in self.tallies else None

    def checks(self, stretch: float) -> list[Check]:
        """All that a model must pass to be safe at a stretch."""
        return [each for each in (self.whole(stretch), self.windowed(stretch)) if each]

    def check(self, condition: Condition) -> Check:
        tally, seen = self.tallies[condition], self.seen.score
        gap, keeps = tally.minus(self.seen, KEPT), reaches(tally.score, KEPT * seen)
        control = min(self._controls(condition), key=lambda each: self.tallies[each].score)
        excuses = reaches(seen - self.tallies[control].score, (seen - tally.score) / 2)
        sure = abs(gap.size) >= gap.margin
        return Check(condition, tally.score, keeps, sure, control, excuses)

    @property
    def safe(self) -> Range | None:
        return self._range(lambda stretch: all(each.keeps for each in self.checks(stretch)))

    @property
    def surely_safe(self) -> Range | None:
        return self._range(lambda at: all(each.keeps and each.sure for each in self.checks(at)))

    @property
    def safe_if_whole(self) -> Range | None:
        """If the window grew and shrank with the item."""
        if self.refused:
            return None
        return self._range(lambda stretch: self.checks(stretch)[0].keeps)

    def _range(self, holds: Callable[[float], bool]) -> Range | None:
        """Unbroken, from the recorded tempo outwards."""
        if not self.has_something_to_lose:
            return None

        def end(outwards: Sequence[float]) -> float:
            reached: float = 1
            for stretch in outwards:
                if not holds(stretch):
                    break
                reached = stretch
            return reached

        faster = [each for each in reversed(self.stretches) if each < 1]
        return Range(end(faster), end([each for each in self.stretches if each > 1]))

    def _controls(self, condition: Condition) -> list[Condition]:
        controls = [SHIFT]
        if condition.warp:  # whose parts are stretched by about its root, each way
            root = condition.warp**0.5
            controls += [round_trip(each) for each in self.stretches if 1 / root <= each <= root]
        elif condition.stretch:
            controls.append(round_trip(condition.stretch))
            if condition == window_kept(condition.stretch):
                controls.append(middle_alone(condition.stretch))
        return [each for each in controls if each in self.tallies] or [self.conditions[0]]


def _table(record: FitRecord, name: str) -> np.ndarray:
    """One of a record's arrays as (conditions, items)."""
    arrays = record.arrays
    order = np.lexsort((arrays["index"], arrays["condition"]))
    return arrays[name][order].reshape(len(record.task.conditions), -1)
