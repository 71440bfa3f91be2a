"""One item that is not as it should be: its repeated rows, its gaps, and its own rate."""

import logging
import math
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np

from tgbench.contracts.reader import Labelled
from tgbench.formats.items import Hopeless, leave_out
from tgbench.formats.limits import Budget

# The most frames in a row that are made up.
MAX_GAP = 10
# A rate that falls by less than this factor is taken for the same, and is not filtered.
LEAST_THINNING = 1.1
# How many frames of the lower rate the filter reaches to each side.
FILTER_REACH = 10
_IF_BURSTS = "If its times say only when bursts of rows arrived, give --time none and --rate HZ"

log = logging.getLogger("tgbench")


def own_step(times: np.ndarray) -> float:
    """The mean of the usual steps, which neither gaps nor rounded times bend. NaN if none."""
    steps = np.diff(times)
    steps = np.sort(steps[steps > 0])
    if not len(steps):
        return math.nan
    usual = steps[(len(steps) - 1) // 2]
    return float(steps[(steps > usual / 2) & (steps < usual * 1.5)].mean())


@dataclass
class Mender:
    """Puts items on even steps, and counts what that took. With `cuts`, a long gap ends an item."""

    place: str
    cuts: bool = False
    budget: Budget = field(default_factory=Budget)
    repeats: int = 0
    gaps: int = 0
    frames: int = 0
    long_gaps: int = 0
    cuts_bursts: bool = False

    def mend(
        self, times: np.ndarray, values: np.ndarray, own: float, step: float
    ) -> list[np.ndarray]:
        """From rising `times`, about `own` apart, to frames `step` apart. NaN is missing."""
        times, values = self._usable_rows(times, values)
        known = times[np.isfinite(values).all(axis=1)]
        if not len(known):
            raise Hopeless("none of its rows has all channels. Name fewer with --channel")
        # The frames that lack before each complete row, and after the last.
        edges = np.concatenate([[times[0] - own], known, [times[-1] + own]])
        missing = np.maximum(np.round(np.diff(edges) / own) - 1, 0)
        is_long = missing > MAX_GAP
        has_bursts = int((np.diff(times) > 2 * own).sum()) > max(2, len(times) / 100)
        advice = f". {_IF_BURSTS}" if has_bursts else ""
        if is_long.any() and not self.cuts:
            raise Hopeless(f"more than {MAX_GAP} frames in a row are missing{advice}")
        filled = missing[~is_long]
        if filled.sum() > len(known):
            raise Hopeless(f"more than half of its frames are missing{advice}")
        self.gaps += int(np.count_nonzero(filled))
        self.frames += int(filled.sum())
        self.long_gaps += int(is_long.sum())
        if not is_long.any():
            return [self._resampled(times, values, own, step)]
        self.cuts_bursts |= has_bursts
        bounds = np.unique([0, *np.flatnonzero(is_long), len(known)])
        rows = np.searchsorted(times, known)
        parts = [slice(rows[first], rows[end - 1] + 1) for first, end in pairwise(bounds)]
        return [self._resampled(times[part], values[part], own, step) for part in parts]

    def report(self) -> None:
        notices = {
            f"Rows that repeat a time, and are dropped: {self.repeats:,}.": self.repeats,
            f"Short gaps that are filled: {self.gaps:,}, with {self.frames:,} frames.": self.gaps,
            f"Long gaps at which it is cut: {self.long_gaps:,}.": self.long_gaps,
            f"{_IF_BURSTS}.": self.cuts_bursts,
        }
        if happened := [notice for notice, count in notices.items() if count]:
            log.warning("%s: %s", self.place, " ".join(happened))

    def _usable_rows(self, times: np.ndarray, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Those with a time of their own, up to any padding."""
        has_values = np.flatnonzero(~np.isnan(values).all(axis=1))
        if not len(has_values):
            raise Hopeless("it has no values")
        usable = np.isfinite(times)
        usable[has_values[-1] + 1 :] = False
        if not usable.any():
            raise Hopeless("it has no times. Name their column with --time")
        if not usable.all():
            times, values = times[usable], values[usable]
        again = np.flatnonzero(np.diff(times) == 0) + 1
        if not len(again):
            return times, values
        if (np.abs(values[again] - values[again - 1]) > 0).any(axis=1).sum() > len(times) / 10:
            raise Hopeless(
                "its times repeat, with other values. If one id stands for several items, give "
                "--id COLUMN,COLUMN. If the clock is too coarse, give --time none and --rate HZ"
            )
        self.repeats += len(again)
        return np.delete(times, again), np.delete(values, again, axis=0)

    def _resampled(
        self, times: np.ndarray, values: np.ndarray, own: float, step: float
    ) -> np.ndarray:
        # Rounded, so that a value whose time is on the new clock is kept to the last digit.
        positions = np.round((times - times[0]) / step, 3)
        length = int(positions[-1] + 0.49 * min(1, own / step)) + 1
        self.budget.add_values(self.place, length * values.shape[1])
        if step > LEAST_THINNING * own:
            even = np.arange(round(positions[-1] * step / own) + 1) * own / step
            positions, values = (
                even,
                _low_passed(_interpolated(even, positions, values), step / own),
            )
        return _interpolated(np.arange(length), positions, values)


def _interpolated(grid: np.ndarray, positions: np.ndarray, values: np.ndarray) -> np.ndarray:
    frames = np.empty((len(grid), values.shape[1]))
    for channel, column in enumerate(values.T):
        finite = np.isfinite(column)
        frames[:, channel] = np.interp(grid, positions[finite], column[finite])
    return frames


def _low_passed(frames: np.ndarray, factor: float) -> np.ndarray:
    """Without what is too quick for a rate `factor` times lower, where it would seem slow."""
    from scipy.signal import firwin, oaconvolve  # slow to import

    reach = min(round(FILTER_REACH * factor), len(frames) - 1)
    taps = firwin(2 * reach + 1, 1 / factor, window=("kaiser", 5.0))
    # Turned about its ends, an item keeps its level and its slope there.
    padded = np.pad(frames, [(reach, reach), (0, 0)], mode="reflect", reflect_type="odd")
    return oaconvolve(padded, taps[:, None], mode="valid", axes=0)


def mended(place: object, data: Labelled, step: float = 1.0) -> Labelled:
    """For items that came without times: their gaps filled, and a frame every `step` of theirs."""
    mender, X, problems = Mender(str(place)), list(data.X), {}
    for index, frames in enumerate(X):
        if step != 1 or not len(frames) or not np.isfinite(frames).all():
            try:
                (X[index],) = mender.mend(np.arange(float(len(frames))), frames, 1, step)
            except Hopeless as problem:
                problems[index] = str(problem)
    data = leave_out(replace(data, X=X), problems)
    mender.report()
    return data
