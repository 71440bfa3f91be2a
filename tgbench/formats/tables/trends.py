"""Tells a clock, a counter or a subject's number from a signal, by how it moves."""

import re
from enum import Enum, auto

import numpy as np

from tgbench.formats.clock import SAME_RATE, most_alike
from tgbench.formats.gaps import own_step
from tgbench.formats.units import words

_CLOCK_WORDS = re.compile(
    r"\w*time\w*|\w*stamp|t|ts|date|clock|epoch|elapsed|ms|msec|millis\w*|micros\w*|nanos\w*|secs?"
    r"|seconds?|ticks?|frames?|samples?|steps?|index|idx|counter"
)
# No sensor gives such values, and every count since 1970 does.
LARGE = 1e8
_JUDGED_RECORDINGS = 50
_JUDGED_ROWS = 2000


class Trend(Enum):
    SIGNAL = auto()
    TICKS = auto()  # by even steps, as a clock or a counter
    CREEPS = auto()  # now and then, as a coarse clock
    RISES = auto()  # unevenly, as a distance or a bad clock
    CONSTANT = auto()  # within a recording, as a subject's number


def is_clock_name(name: str) -> bool:
    return any(map(_CLOCK_WORDS.fullmatch, words(name)))


def trend(name: str, values: np.ndarray, starts: np.ndarray) -> Trend:
    """Of a column whose recordings begin at `starts`."""
    before, after = values[:-1], values[1:]
    rising, falling = after > before, after < before
    borders = starts[1:] - 1
    rises_between, falls_between = int(rising[borders].sum()), int(falling[borders].sum())
    rises = np.count_nonzero(rising) - rises_between
    falls = np.count_nonzero(falling) - falls_between
    steps = len(values) - len(starts)
    if not steps:
        return Trend.SIGNAL
    if rises + falls < (rises_between + falls_between) / 10:
        return Trend.CONSTANT
    if rises >= 0.6 * steps:
        # A counter wraps around to 0, and a logger writes 0 where it has no time.
        falling[borders] = False
        is_monotone = np.count_nonzero(falling & (after != 0)) <= steps / 20
    else:
        is_monotone = falls >= 0.6 * steps and rises <= steps / 20
    if is_monotone and (is_clock_name(name) or steps >= 3 * len(starts)):
        if is_clock_name(name) or is_even(values if rises > falls else -values, starts):
            return Trend.TICKS
        if rises > falls and steps >= 50:
            return Trend.RISES
    is_large = values[0] > LARGE
    runs_on = not falls_between and rises + rises_between >= 10 and len(starts) > 1
    if rises and not falls and (is_clock_name(name) or is_large or runs_on):
        return Trend.CREEPS
    if falls >= 10 and not rises and not rises_between and len(starts) > 1:
        return Trend.CREEPS  # through all recordings, as a battery's charge
    return Trend.SIGNAL


def numbers_stretches(values: np.ndarray, starts: np.ndarray) -> bool:
    """Whether it holds whole numbers for long, and comes back to none, as a trial's number does."""
    changes = np.flatnonzero(values[1:] != values[:-1]) + 1
    if len(changes) > len(values) / 20:
        return False
    firsts = np.union1d(starts, changes)
    held = np.column_stack([np.searchsorted(starts, firsts, side="right"), values[firsts]])
    is_whole = (values[firsts] % 1 == 0).all() and len(np.unique(values[firsts])) > 2
    return bool(is_whole) and len(np.unique(held, axis=0)) == len(held)


def is_even(values: np.ndarray, starts: np.ndarray, sort: bool = False) -> bool:
    """Whether most steps are the usual ones of their recording, and many recordings share those."""
    ends = np.append(starts[1:], len(values))
    stride = max(1, len(starts) // _JUDGED_RECORDINGS)
    usual, even, total = [], 0, 0
    for start, end in zip(starts[::stride], ends[::stride], strict=True):
        part = values[start : min(end, start + _JUDGED_ROWS)]
        part = np.sort(values[start:end])[:_JUDGED_ROWS] if sort else part
        step, steps = own_step(part), np.diff(part)
        steps = steps if sort else steps[steps > 0]
        total += len(steps)
        if not np.isnan(step):
            usual.append(step)
            even += int(np.count_nonzero(np.abs(steps - step) < step / 2))
    if not usual or even < 0.7 * total:
        return False
    return len(most_alike(np.array(usual), SAME_RATE)) >= 0.4 * len(usual)
