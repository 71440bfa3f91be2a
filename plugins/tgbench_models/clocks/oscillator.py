"""Finds a signal's onsets, and entrains an oscillator to them. Neither looks ahead."""

from typing import NamedTuple

import numpy as np

import tgbench

ITEM_START = -0.5  # frame t is sampled at time t, and lasts half a frame on each side
SHORTEST_INTERVAL = 0.5
OFF_BEAT_POWER = 4  # the higher, the further from a beat an onset may fall and keep the lock
PERIOD_LIMIT = 64.0  # the most that the period may differ from the resting one, as a factor

kernel = tgbench.compiled(nogil=True)


class Onsets(NamedTuple):
    frames: np.ndarray  # the frame that reveals each
    intervals: np.ndarray  # the time since the one before, or since the item began


@kernel
def _distance(a: np.ndarray, b: np.ndarray) -> float:
    total = 0.0
    for channel in range(len(a)):
        total += (a[channel] - b[channel]) ** 2
    return np.sqrt(total)


@kernel
def find_onsets(frames: np.ndarray, threshold: float) -> Onsets:
    """A movement begins where the signal first sets out, turns back, or jumps from rest.

    A movement leads from its origin to its peak, the farthest point so far. The next is noticed
    once the signal is `threshold` from that peak. A threshold on distance, unlike one on speed,
    finds the same onsets at every tempo.
    """
    revealing, intervals = np.empty(len(frames), np.int64), np.empty(len(frames))
    count, latest = 0, ITEM_START
    origin, peak = frames[0], frames[0]
    for t in range(1, len(frames)):
        away = _distance(frames[t], peak)
        onward = count > 0 and _distance(frames[t], origin) > _distance(peak, origin)
        rested = _distance(frames[t - 1], frames[max(t - 2, 0)]) < threshold / 2
        if away > threshold and (rested or not onward):
            # Timed between the frames, since a quick movement lasts only a few.
            before = _distance(frames[t - 1], peak)
            time = t - 1 + (threshold - before) / (away - before)
            revealing[count], intervals[count] = t, max(time - latest, SHORTEST_INTERVAL)
            count, latest = count + 1, time
            origin, peak = peak, frames[t]
        elif onward:
            peak = frames[t]
    return Onsets(revealing[:count], intervals[:count])


@kernel
def entrain(onsets: Onsets, length: int, rest: float, coupling: float) -> np.ndarray:
    """The period of an adaptive oscillator at each of `length` frames, from the period `rest`.

    The first interval sets the period. Each later onset resets the phase, and corrects the period
    by the phase that it met. One near a beat pulls that beat towards itself, however many beats
    have passed in silence, so long notes do not slow the clock. One far from any beat shows that
    the lock is lost, and draws the period towards its interval.
    """
    periods = np.full(length, rest)
    period = rest
    for index, interval in enumerate(onsets.intervals):
        if index == 0:
            period = interval
        else:
            cycles = interval / period
            angle = 2 * np.pi * cycles
            lateness = np.sin(angle) / (2 * np.pi * max(cycles, 1))
            # Within half a cycle, the nearest beat is the one that the last onset took.
            off_beat = 1.0 if cycles < 0.5 else np.sin(angle / 2) ** OFF_BEAT_POWER
            period *= np.exp(coupling * (lateness + off_beat * np.log(cycles)))
        period = min(max(period, rest / PERIOD_LIMIT), rest * PERIOD_LIMIT)
        until = onsets.frames[index + 1] if index + 1 < len(onsets.frames) else length
        periods[onsets.frames[index] : until] = period
    return periods
