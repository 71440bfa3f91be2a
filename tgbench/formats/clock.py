"""Puts all items on one clock. To a probe, another sampling rate would be another tempo."""

import logging
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from tgbench.contracts.reader import Labelled, Layout
from tgbench.formats.gaps import MAX_GAP, Mender, own_step
from tgbench.formats.items import Hopeless, report_left_out, subset
from tgbench.formats.units import Clock, choose_clock

# Steps this close are those of one rate.
SAME_RATE = 0.05

log = logging.getLogger("tgbench")


class Times(NamedTuple):
    """`unit` is in seconds, if it is known."""

    values: np.ndarray
    unit: float | None


@dataclass(frozen=True)
class Samples:
    """The rows of all items, each item's in the order of time. `starts` are their first rows."""

    values: np.ndarray
    starts: np.ndarray
    times: Times | None

    @property
    def ends(self) -> np.ndarray:
        return np.append(self.starts[1:], len(self.values))


def on_one_clock(
    place: str,
    samples: Samples,
    about: Labelled,
    layout: Layout,
    problems: dict[int, str],
    cuts: bool = False,
) -> Labelled:
    """`about` with its frames, and without the items that have `problems` or turn out hopeless.

    With `cuts`, a long gap divides an item instead.
    """
    values, starts, ends = samples.values, samples.starts, samples.ends
    times = samples.times.values if samples.times else np.arange(float(len(values)))
    steps, is_even = _own_steps(times, starts, ends)
    intervals = ends - starts - 1
    usual = commonest(steps, intervals)
    is_timed = samples.times is not None and not np.isnan(usual)
    if samples.times is not None and is_timed:
        some_times = times[np.isfinite(times)] if np.isnan(times[starts]).any() else times[starts]
        clock = choose_clock(place, usual, samples.times.unit, some_times, layout)
    else:
        usual, clock = 1.0, Clock(1.0, layout.rate)
    steps[np.isnan(steps)] = usual
    # Jitter leaves the values as they are, as does a clock that is off by less than 1%.
    has_rate = np.abs(steps / clock.step - 1) * intervals <= np.maximum(0.5, intervals / 100)
    is_fine = is_even & has_rate
    if not np.isfinite(values).all():
        is_fine &= np.logical_and.reduceat(np.isfinite(values).all(axis=1), starts)

    mender, problems = Mender(place, cuts), dict(problems)
    X, origins = [], []
    for index, (start, end, fine) in enumerate(
        zip(starts.tolist(), ends.tolist(), is_fine.tolist(), strict=True)
    ):
        if index in problems:
            continue
        if fine:
            X.append(values[start:end])
            origins.append(index)
            continue
        try:
            if steps[index] > usual * (MAX_GAP + 1):
                raise Hopeless("its rate is less than a tenth of the usual one")
            parts = mender.mend(times[start:end], values[start:end], steps[index], clock.step)
        except Hopeless as problem:
            problems[index] = str(problem)
        else:
            X += parts
            origins += [index] * len(parts)
    # Most of a stream may well have no label.
    report_left_out(problems, about.places, (ends - starts) * (about.y != "") if cuts else None)
    mender.report()
    if other_rates := np.count_nonzero(np.abs(steps[origins] / clock.step - 1) > 2 * SAME_RATE):
        log.warning("%s: %s items had another rate, and are resampled.", place, f"{other_rates:,}")
    step = clock.step if is_timed and clock.rate is None else None
    if problems or len(X) != len(starts):
        about = subset(replace(about, X=[values] * len(starts)), origins)
    return replace(about, X=X, rate=clock.rate, step=step)


def commonest(steps: np.ndarray, intervals: np.ndarray) -> float:
    """The step that most items have; of two as common, the finer. NaN if none has one."""
    known = np.flatnonzero(np.isfinite(steps))
    if not len(known):
        return np.nan
    near = known[most_alike(steps[known], SAME_RATE)]
    return float(np.average(steps[near], weights=intervals[near]))


def most_alike(steps: np.ndarray, tolerance: float) -> np.ndarray:
    """The indices of the most steps that lie within `tolerance` of one of them."""
    order = np.argsort(steps)
    rising = steps[order]
    firsts = np.searchsorted(rising, rising * (1 - tolerance))
    ends = np.searchsorted(rising, rising * (1 + tolerance), side="right")
    best = np.argmax(ends - firsts)
    return order[firsts[best] : ends[best]]


def _own_steps(
    times: np.ndarray, starts: np.ndarray, ends: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each item's step, and whether all its times lie within half a step of their even places."""
    intervals = ends - starts - 1
    with np.errstate(invalid="ignore", over="ignore"):
        steps = (times[ends - 1] - times[starts]) / intervals
        differences = np.empty_like(times)
        np.subtract(times[1:], times[:-1], out=differences[:-1])
        differences[ends - 1] = steps
        finest = differences.min()
        if (differences.max() - finest) * intervals.max() < finest / 2:
            return steps, np.ones(len(steps), dtype=bool)  # all have one step, and no jitter
        least = np.minimum.reduceat(differences, starts) / steps
        most = np.maximum.reduceat(differences, starts) / steps
        is_even = (least > 0.5) & (most < 1.5)
        if ((most - least) * intervals >= 1)[is_even].any():
            differences /= np.repeat(steps, intervals + 1)
            differences[~np.repeat(is_even, intervals + 1)] = 1
            drift = np.abs(np.cumsum(differences - 1))  # back at 0 after each item
            is_even &= np.maximum.reduceat(drift, starts) < 0.5
    for index in np.flatnonzero(~is_even & (intervals > 0)):
        steps[index] = own_step(times[starts[index] : ends[index]])
    return steps, is_even | (intervals == 0)
