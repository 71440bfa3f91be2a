"""What a file's times are counted in, and so which clock its items are put on."""

import logging
import math
import re
from typing import NamedTuple

import numpy as np

from tgbench.contracts.reader import Layout
from tgbench.errors import InputError

SECONDS = {"s": 1.0, "ms": 1e-3, "us": 1e-6, "ns": 1e-9}
# Those that are known only where they are named.
STATED_SECONDS = SECONDS | {"min": 60.0, "h": 3600.0, "d": 86_400.0}
_WORDS = {
    "s": "s|secs?|seconds?",
    "ms": "ms|msecs?|millis|milliseconds?",
    "us": "[uµμ]s|usecs?|micros|microseconds?",
    "ns": "ns|nsecs?|nanos|nanoseconds?",
    "min": "mins?|minutes?",
    "h": "h|hrs?|hours?",
    "d": "days",
}
# The seconds since 1970 of the years 1990 to 2050.
_EPOCHS = (6.3e8, 2.5e9)
# The same years in days since 1900, as Excel counts them.
_EXCEL_DAYS = (32_874, 54_789)
# As a part of a second, a smaller step would be a rate of over 11 kHz.
_LEAST_FRACTION = 9e-5
# Units are a factor of 1,000 apart, so at most one brings two clocks this close.
_NEAR = 8

log = logging.getLogger("tgbench")


class Clock(NamedTuple):
    """`step` is the time from frame to frame in the file's unit. `rate` needs that unit."""

    step: float
    rate: float | None


def words(name: str) -> list[str]:
    """Of a column's name: "elapsedTime (ms)" has elapsed, time and ms."""
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())


def stated_unit(name: str, layout: Layout) -> float | None:
    """In seconds, if the user or the column's name says it."""
    if layout.time_unit:
        return STATED_SECONDS[layout.time_unit]
    for unit, pattern in _WORDS.items():
        if any(re.fullmatch(pattern, word) for word in words(name)):
            return STATED_SECONDS[unit]
    return None


def evident_unit(times: np.ndarray, step: float) -> float | None:
    """Counted dates show their unit by their size, and fractions are those of a second."""
    middle = float(np.median(times))
    for unit in SECONDS.values():
        if _EPOCHS[0] < middle * unit < _EPOCHS[1] and step * unit <= 3600:
            return unit
    if _EXCEL_DAYS[0] < middle < _EXCEL_DAYS[1] and step <= _LEAST_FRACTION:
        return STATED_SECONDS["d"]
    return 1.0 if _LEAST_FRACTION < step < 1 and not counts_frames(step) else None


def counts_frames(step: float) -> bool:
    return math.isclose(step, 1, rel_tol=0.01)


def choose_clock(
    place: str, step: float, unit: float | None, times: np.ndarray, layout: Layout
) -> Clock:
    """For items whose commonest step is `step`. `times` are a sample of their times."""
    if unit is None and layout.rate and not counts_frames(step):
        unit = _nearest_unit(step, 1 / layout.rate)
    unit = unit or evident_unit(times, step)
    if unit is not None:
        rate = layout.rate or _rate_of_other_file(place, step * unit, layout)
        return Clock(1 / (rate * unit), rate)
    if layout.rate and counts_frames(step):
        log.info("%s: its times are taken to count frames. If not, give --time-unit.", place)
        return Clock(step, layout.rate)
    if layout.rate or layout.window or not _is_near(step, layout.step or step):
        raise no_unit(place, step)
    return Clock(layout.step or step, None)


def no_unit(place: str, step: float) -> InputError:
    if counts_frames(step):
        return InputError(f"{place}: its times go up by 1. Give --rate HZ, or their --time-unit.")
    choices = [f"{name} ({1 / (step * unit):.3g} Hz)" for name, unit in SECONDS.items()]
    return InputError(
        f"{place}: its times go up by {step:.6g}, in a unit that it does not name. "
        f"Give --time-unit {', '.join(choices[:-1])} or {choices[-1]}. That holds for --test too; "
        "a column's name, such as time_ms, holds for its own file."
    )


def _rate_of_other_file(place: str, seconds: float, layout: Layout) -> float:
    """That of `layout.step`, in the unit that brings it near `seconds`. Without one, its own."""
    if layout.step is None:
        return round_rate(1 / seconds)
    unit = _nearest_unit(layout.step, seconds)
    if unit is None:
        raise InputError(
            f"{place} has {1 / seconds:.3g} frames a second, and the training data's rate is not "
            "known. Give --rate HZ."
        )
    return 1 / (layout.step * unit)


def round_rate(rate: float) -> float:
    """A measured 63.98 Hz is 64 Hz."""
    precise, short = float(f"{rate:.5g}"), float(f"{rate:.2g}")
    is_short = not precise.is_integer() and math.isclose(short, rate, rel_tol=0.005)
    return short if is_short else precise


def _nearest_unit(step: float, seconds: float) -> float | None:
    return next((unit for unit in SECONDS.values() if _is_near(step * unit, seconds)), None)


def _is_near(step: float, other: float) -> bool:
    return 1 / _NEAR <= step / other <= _NEAR
