"""The compiled loops of a leaky recurrent layer whose clock may run at a changing rate.

They share a file because numba's cache misses an edit to a helper in another one.
"""

from typing import NamedTuple

import numpy as np

import tgbench

FAN_IN = 8
RATE_LIMIT = 16.0

kernel = tgbench.compiled(fastmath=True, nogil=True)


class Reservoir(NamedTuple):
    """Each unit hears FAN_IN `sources` through `weights`; `leak` is 1 over its time constant."""

    sources: np.ndarray
    weights: np.ndarray
    leak: np.ndarray


@kernel
def _advance(
    net: Reservoir, drive: np.ndarray, rate: float, old: np.ndarray, new: np.ndarray
) -> None:
    sources, weights, leak = net
    for unit in range(len(leak)):
        a = drive[unit]
        for k in range(FAN_IN):
            a += weights[unit, k] * old[sources[unit, k]]
        # Softsign saturates like tanh, at a fraction of its cost.
        new[unit] = old[unit] + min(1.0, rate * leak[unit]) * (a / (1 + abs(a)) - old[unit])


@kernel
def states(net: Reservoir, drive: np.ndarray, rates: np.ndarray) -> np.ndarray:
    """Each frame's state, and beside it the mean state so far, over the net's own time."""
    length, units = drive.shape
    found = np.zeros((length + 1, 2 * units))
    total, elapsed = np.zeros(units), 0.0
    for t in range(length):
        _advance(net, drive[t], rates[t], found[t], found[t + 1])
        elapsed += rates[t]
        for unit in range(units):
            total[unit] += rates[t] * found[t + 1, unit]
            found[t + 1, units + unit] = total[unit] / elapsed
    return found[1:]


@kernel
def rates_by_prediction(
    net: Reservoir, drive: np.ndarray, changes: np.ndarray, predictor: np.ndarray, gain: float
) -> np.ndarray:
    """The net expects the input to change by rate × predictor @ state. After each frame the log
    of the rate moves down the gradient of that error (Cottrell, Nguyen & Tsung 1993)."""
    both = np.zeros((2, len(net.leak)))  # the old state and the new take turns in its rows
    rates = np.empty(len(drive))
    rate = 1.0
    for t in range(len(drive)):
        old, slope = both[t % 2], 0.0
        for channel in range(len(predictor)):
            expected = 0.0
            for unit in range(len(old)):
                expected += predictor[channel, unit] * old[unit]
            slope += (changes[t, channel] - rate * expected) * expected
        rate *= np.exp(min(max(gain * slope, -0.5), 0.5))
        rate = min(max(rate, 1 / RATE_LIMIT), RATE_LIMIT)
        rates[t] = rate
        _advance(net, drive[t], rate, old, both[(t + 1) % 2])
    return rates


@kernel
def rates_by_oscillator(
    onsets: np.ndarray, rest: float, coupling: float, focus: float
) -> np.ndarray:
    """An oscillator of period `rest` entrains to onsets (Large & Kolen 1994): one that comes near
    a beat pulls the phase and the period towards it. The rate is `rest` over the period."""
    rates = np.empty(len(onsets))
    period, phase = rest, 0.0
    started = False
    for t in range(len(onsets)):
        if started:
            phase += 1 / period
        if onsets[t]:
            started = True
            angle = 2 * np.pi * phase
            pull = np.sin(angle) / np.cosh(focus * (np.cos(angle) - 1)) ** 2 / (2 * np.pi)
            phase -= pull
            period = min(max(period * (1 + coupling * pull), rest / RATE_LIMIT), rest * RATE_LIMIT)
        rates[t] = rest / period
    return rates
