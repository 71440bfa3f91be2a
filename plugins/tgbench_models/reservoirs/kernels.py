"""The compiled loops of a leaky recurrent layer.

They share a file because numba's cache misses an edit to a helper in another one.
"""

from typing import NamedTuple

import numpy as np

import tgbench

FAN_IN = 8

kernel = tgbench.compiled(fastmath=True, nogil=True)


class Reservoir(NamedTuple):
    """Each unit hears FAN_IN `sources` through `weights`; `leak` is 1 over its time constant."""

    sources: np.ndarray
    weights: np.ndarray
    leak: np.ndarray


@kernel
def _advance(net: Reservoir, drive: np.ndarray, old: np.ndarray, new: np.ndarray) -> None:
    sources, weights, leak = net
    for unit in range(len(leak)):
        a = drive[unit]
        for k in range(FAN_IN):
            a += weights[unit, k] * old[sources[unit, k]]
        # Softsign saturates like tanh, at a fraction of its cost.
        new[unit] = old[unit] + min(1.0, leak[unit]) * (a / (1 + abs(a)) - old[unit])


@kernel
def states(net: Reservoir, drive: np.ndarray) -> np.ndarray:
    """Each frame's state, and beside it the mean state so far."""
    length, units = drive.shape
    found = np.zeros((length + 1, 2 * units))
    total = np.zeros(units)
    for t in range(length):
        _advance(net, drive[t], found[t], found[t + 1])
        for unit in range(units):
            total[unit] += found[t + 1, unit]
            found[t + 1, units + unit] = total[unit] / (t + 1)
    return found[1:]
