"""Intervals and tests over seeds."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import fsum, sqrt

from scipy.special import stdtr, stdtrit

from tgbench.scoring.marks import reaches

LEVEL = 0.95


@dataclass(frozen=True)
class Estimate:
    """A mean over seeds with its 95% t interval, cut to [0, 1]. One seed gives no interval."""

    score: float
    low: float | None
    high: float | None
    by_seed: Mapping[int, float] = field(repr=False)

    def spans(self, mark: float) -> bool:
        if self.low is None or self.high is None:
            return False
        return reaches(self.high, mark) and not reaches(self.low, mark)


def mean(values: Iterable[float]) -> float:
    """The same for any order of the values, and without the noise of the last digits."""
    listed = list(values)
    return round(fsum(listed) / len(listed), 12)


def estimate(by_seed: Mapping[int, float]) -> Estimate:
    centre = mean(by_seed.values())
    if len(by_seed) < 2:
        return Estimate(centre, None, None, by_seed)
    quantile = float(stdtrit(len(by_seed) - 1, (1 + LEVEL) / 2))
    margin = quantile * _standard_error(list(by_seed.values()))
    return Estimate(centre, max(0.0, centre - margin), min(1.0, centre + margin), by_seed)


def paired_p(first: Estimate, second: Estimate) -> float | None:
    """The two-sided t test on the seeds that both have, or None if they share fewer than two."""
    shared = first.by_seed.keys() & second.by_seed.keys()
    if len(shared) < 2:
        return None
    gaps = [first.by_seed[seed] - second.by_seed[seed] for seed in shared]
    gap, error = abs(mean(gaps)), _standard_error(gaps)
    if error == 0:
        return float(gap == 0)
    return float(2 * stdtr(len(gaps) - 1, -gap / error))


def not_told_apart(leader: Estimate, others: Mapping[str, Estimate]) -> set[str]:
    """Those that paired tests, with Holm's correction, cannot tell from the leader."""
    tested = [(paired_p(leader, other), name) for name, other in others.items()]
    remaining = sorted((p, name) for p, name in tested if p is not None)
    while remaining and remaining[0][0] <= (1 - LEVEL) / len(remaining):
        remaining.pop(0)
    return {name for _, name in remaining}


def _standard_error(values: list[float]) -> float:
    centre = fsum(values) / len(values)
    variance = fsum((value - centre) ** 2 for value in values) / (len(values) - 1)
    return round(sqrt(variance / len(values)), 12)


def mean_if_known(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return mean(known) if len(known) == len(values) else None
