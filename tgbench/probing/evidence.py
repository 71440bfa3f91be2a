"""Intervals and tests over test items. Items of one group count as one draw.

A score is a weighted sum over answers, so its variance follows from each group's share of the
residuals. An item that several seeds tested adds to its own group, and so counts once.
"""

from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

import numpy as np
from scipy.special import betaincinv, stdtr, stdtrit

from tgbench.scoring.marks import reaches
from tgbench.scoring.uncertainty import LEVEL

MIN_SCORE = 0.2  # below this there is nothing to lose
TAIL = (1 - LEVEL) / 2


class Gap(NamedTuple):
    """A difference of scores, with its standard error."""

    size: float
    error: float
    freedom: int

    @property
    def margin(self) -> float:
        return self.error * float(stdtrit(self.freedom, 1 - TAIL))

    @property
    def p(self) -> float:
        return float(2 * stdtr(self.freedom, -abs(self.size) / self.error))


def too_few_groups(groups: np.ndarray, truth: np.ndarray) -> bool:
    """One or two speakers say nothing of others, so there the separate recordings count as the
    draws. Not so where a group lacks a class: then the label may be no more than its name."""
    count = len(np.unique(groups))
    pairs = len(set(zip(groups.tolist(), truth.tolist(), strict=True))) if count == 2 else 0
    return count == 1 or pairs == 2 * len(np.unique(truth))


@dataclass(frozen=True)
class Tally:
    """One model's answers under one condition.

    `accuracy` is balanced. `residuals` has a sum for each group's number. `draws` is the most that
    the answers can be worth, in independent ones of equal weight. `inflation` is a factor on
    the variance of the score.
    """

    accuracy: float
    classes: int
    residuals: np.ndarray
    groups: int
    freedom: int
    draws: float
    inflation: float

    @classmethod
    def of(
        cls,
        right: np.ndarray,
        truth: np.ndarray,
        groups: np.ndarray,
        items: np.ndarray | None = None,
        seeds: np.ndarray | None = None,
        crossed: bool = False,
    ) -> "Tally":
        """Each has an entry an answer. `right` may be a mean over conditions.

        `crossed` says that the items also served to train for each other. Two neighbours are then
        right or wrong together, which at most doubles the variance.
        """
        items = np.arange(len(truth)) if items is None else items
        if groups.min() == groups.max():  # one group says nothing of others
            groups = items
        classes = int(truth.max()) + 1
        cells = truth if seeds is None else truth + classes * seeds
        sizes = np.bincount(cells)
        weights = 1 / (sizes[cells] * np.count_nonzero(sizes))
        recall = np.bincount(truth, weights * right) / np.bincount(truth, weights)
        residuals = np.bincount(groups, weights * (right - recall[truth]))

        count = len(np.unique(groups))
        # Where groups hold one class each, a whole group can be right by luck.
        nested = len(np.unique(groups * classes + truth)) <= 1.5 * count
        freedom = max(1, count - (classes if nested else 1))
        units = groups if nested else np.unique(items * classes + truth, return_inverse=True)[1]
        draws = 1 / float(np.square(np.bincount(units, weights)).sum())
        accuracy = float(weights @ right)
        return cls(accuracy, classes, residuals, count, freedom, draws, 2 if crossed else 1)

    @property
    def score(self) -> float:
        return max(0.0, self._as_score(self.accuracy))

    @property
    def interval(self) -> tuple[float, float]:
        """Korn and Graubard's: Clopper and Pearson's, for the number of independent answers that
        would vary as much. Unlike a t interval, it is no mere point at a perfect score."""
        share = min(1.0, self.accuracy)
        variance = self.inflation * self._variance(self.residuals)
        draws = self.draws
        if variance > 1e-18:
            draws = min(draws, share * (1 - share) / variance)
        many = max(self.freedom, round(self.draws) - 1)
        draws *= float(stdtrit(many, TAIL) / stdtrit(self.freedom, TAIL)) ** 2
        right, wrong = draws * share, draws * (1 - share)
        low = float(betaincinv(right, wrong + 1, TAIL)) if right > 1e-9 else 0.0
        high = float(betaincinv(right + 1, wrong, 1 - TAIL)) if wrong > 1e-9 else 1.0
        return max(0.0, self._as_score(low)), max(0.0, self._as_score(high))

    @property
    def beats_chance(self) -> bool:
        return self.interval[0] > 0 and reaches(self.score, MIN_SCORE)

    def minus(self, other: "Tally", times: float = 1) -> Gap:
        """This score less `times` another on the same items, paired by group."""
        residuals = np.zeros(max(len(self.residuals), len(other.residuals)))
        residuals[: len(self.residuals)] += self.residuals
        residuals[: len(other.residuals)] -= times * other.residuals
        # One answer's worth of doubt, since none that differ among few does not prove that none do.
        variance = self._variance(residuals) + self.draws**-2
        error = sqrt(variance) * self.classes / (self.classes - 1)
        return Gap(self.score - times * other.score, error, min(self.freedom, other.freedom))

    def _variance(self, residuals: np.ndarray) -> float:
        return float(residuals @ residuals) * self.groups / self.freedom

    def _as_score(self, accuracy: float) -> float:
        return (self.classes * accuracy - 1) / (self.classes - 1)
