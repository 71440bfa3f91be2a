"""The compiled forward and backward passes of a left-to-right hidden Markov model.

They work on logarithms throughout. Rescaled probabilities would be quicker, but lose for good a
path that falls far behind, and in a left-to-right model that may be the only one to fit later.
"""

import math
from typing import NamedTuple

import numpy as np

import tgbench

NEGLIGIBLE = -37.0  # the logarithm of a share that double precision cannot add to 1
HALVINGS = 6  # bring any exponent down to NEGLIGIBLE within reach of a short series
# Power series, the highest power first: exp(x) in x, and artanh(x) / x in x squared.
EXP_SERIES = tuple(1 / math.factorial(power) for power in reversed(range(10)))
ARTANH_SERIES = tuple(1 / (2 * power + 1) for power in reversed(range(14)))

# Full fastmath would assume that nothing is infinite, but an impossible path's logarithm is.
kernel = tgbench.compiled(nogil=True, fastmath={"contract"}, error_model="numpy")
inlined = tgbench.compiled(fastmath={"contract"}, error_model="numpy", forceinline=True)


class Chain(NamedTuple):
    """One class's model. A path starts in the first state, and may end in any."""

    means: np.ndarray  # (states, channels)
    variances: np.ndarray  # (states, channels)
    log_moves: np.ndarray  # (states, 1 + reach): column k moves k states on, so 0 stays


class Expectations(NamedTuple):
    """What a chain makes of one item."""

    log_likelihood: float
    occupancy: np.ndarray  # (time, states): the probability of each state at each frame
    moves: np.ndarray  # the expected number of each of `Chain.log_moves`


class Totals(NamedTuple):
    """`Expectations`, summed over items."""

    log_likelihood: float
    moves: np.ndarray
    held: np.ndarray  # (states,): the expected number of frames in each state
    sums: np.ndarray  # (states, channels): of those frames
    squares: np.ndarray  # (states, channels): of their squares


@inlined
def _polynomial(coefficients: tuple[float, ...], x: float) -> float:
    value = 0.0
    for coefficient in coefficients:
        value = value * x + coefficient
    return value


@inlined
def _log_add(a: float, b: float) -> float:
    """`np.logaddexp`, to within 1e-13. Nearly all the time goes here, and a loop that calls the
    library's exp and log is not vectorised."""
    gap = -abs(a - b)
    gap = gap if gap > NEGLIGIBLE else NEGLIGIBLE  # also for the NaN of two impossible paths
    ratio = _polynomial(EXP_SERIES, gap / 2**HALVINGS)
    for _ in range(HALVINGS):
        ratio *= ratio
    x = ratio / (2 + ratio)  # log(1 + ratio) is 2 artanh(x)
    return (a if a > b else b) + 2 * x * _polynomial(ARTANH_SERIES, x * x)


@kernel
def _log_densities(chain: Chain, frames: np.ndarray) -> np.ndarray:
    # With the states along the rows, the innermost loop is long enough to be vectorised.
    means, halved_precisions = chain.means.T.copy(), (0.5 / chain.variances).T.copy()
    peaks = -0.5 * np.log(2 * np.pi * chain.variances).sum(axis=1)
    densities = np.empty((len(frames), len(peaks)))
    for t in range(len(frames)):
        for state in range(len(peaks)):
            densities[t, state] = peaks[state]
        for channel in range(len(means)):
            for state in range(len(peaks)):
                gap = frames[t, channel] - means[channel, state]
                densities[t, state] -= gap * gap * halved_precisions[channel, state]
    return densities


@kernel
def _forward(log_moves: np.ndarray, densities: np.ndarray) -> np.ndarray:
    """The log probability of the frames so far and of each state, (time, states)."""
    length, states = densities.shape
    forward = np.full((length, states), -np.inf)
    forward[0, 0] = densities[0, 0]
    by_move = log_moves.T.copy()
    arriving = np.empty(states)
    for t in range(1, length):
        for state in range(states):
            arriving[state] = forward[t - 1, state] + by_move[0, state]
        for move in range(1, min(len(by_move), states)):
            targets = arriving[move:]
            for source in range(len(targets)):
                moving = forward[t - 1, source] + by_move[move, source]
                targets[source] = _log_add(targets[source], moving)
        for state in range(states):
            forward[t, state] = arriving[state] + densities[t, state]
    return forward


@kernel
def _log_sum(values: np.ndarray) -> float:
    total = -np.inf
    for value in values:
        total = _log_add(total, value)
    return total


@kernel
def log_likelihood(chain: Chain, frames: np.ndarray) -> float:
    """The log density of the frames, summed over all paths."""
    return _log_sum(_forward(chain.log_moves, _log_densities(chain, frames))[-1])


@kernel
def prefix_log_likelihoods(chain: Chain, frames: np.ndarray) -> np.ndarray:
    """The `log_likelihood` of the frames up to each one, (time,)."""
    forward = _forward(chain.log_moves, _log_densities(chain, frames))
    return np.array([_log_sum(row) for row in forward])


@kernel
def expectations(chain: Chain, frames: np.ndarray) -> Expectations:
    """The expectation step of Baum-Welch.

    Going back, each state hands its occupancy to the states before it, in the shares in which
    they fed it on the way forward. That needs no second table of logarithms.
    """
    log_moves, densities = chain.log_moves, _log_densities(chain, frames)
    forward = _forward(log_moves, densities)
    total = _log_sum(forward[-1])
    occupancy, moves = np.zeros_like(forward), np.zeros_like(log_moves)
    occupancy[-1] = np.exp(forward[-1] - total)
    least = np.exp(NEGLIGIBLE)
    for t in range(len(frames) - 1, 0, -1):
        for state in range(len(log_moves)):
            if occupancy[t, state] < least:
                continue
            arriving = forward[t, state] - densities[t, state]
            for move in range(min(log_moves.shape[1], state + 1)):
                source = state - move
                share = np.exp(forward[t - 1, source] + log_moves[source, move] - arriving)
                occupancy[t - 1, source] += share * occupancy[t, state]
                moves[source, move] += share * occupancy[t, state]
    return Expectations(total, occupancy, moves)


@kernel
def totals(chain: Chain, frames: np.ndarray, bounds: np.ndarray) -> Totals:
    """Item i is the frames bounds[i]:bounds[i + 1]."""
    likelihood, moves = 0.0, np.zeros_like(chain.log_moves)
    held = np.zeros(len(chain.means))
    sums, squares = np.zeros_like(chain.means), np.zeros_like(chain.means)
    for item in range(len(bounds) - 1):
        own = frames[bounds[item] : bounds[item + 1]]
        expected = expectations(chain, own)
        likelihood += expected.log_likelihood
        moves += expected.moves
        held += np.ones(len(own)) @ expected.occupancy
        sums += expected.occupancy.T @ own
        squares += expected.occupancy.T @ own**2
    return Totals(likelihood, moves, held, sums, squares)
