"""A net that has learned one template, and the compiled loops that run it along an input.

The net is a chain of units. A bump of activity travels down it at the speed that its time constant
sets, and the output weights of the units under the bump predict the input. Only the bump's place
matters, so that is all that is simulated: 0 at the first unit, 1 at the last.

The loops share a file because numba's cache misses an edit to a helper in another one.
"""

from typing import NamedTuple

import numpy as np

import tgbench

# A frame's squared error is in units of the training frames' variance.
ERROR_WEIGHT = 300.0  # how far the errors along a whole template are trusted: 1 over a variance
WORST_ERROR = 3.0  # in tolerances; so that one wrong frame does not undo many right ones
NARROWEST_SLOPE = 0.02  # half the least stretch of template over which its slope is taken
SPEED_LIMIT = 16.0  # the most that errors may change a run's speed, as a factor

kernel = tgbench.compiled(fastmath=True, nogil=True, error_model="numpy")


class Net(NamedTuple):
    weights: np.ndarray  # (units, channels): what each unit predicts
    speed: float  # the share of the chain passed in a frame, at the tempo of training


class Plasticity(NamedTuple):
    """How freely errors move a running net's place and the logarithm of its speed.

    Each `doubt` is a variance at the start of a run, and each `drift` the variance added over the
    length of the template. Both are in the net's own time, so no tempo is favoured.
    """

    place_doubt: float
    place_drift: float
    speed_doubt: float
    speed_drift: float


class Search(NamedTuple):
    """How a net is matched with an input."""

    starts: np.ndarray  # the rates at which copies of the net set out
    plasticity: Plasticity
    tolerance: float  # the squared error at which a frame speaks neither for a net nor against it


class Trace(NamedTuple):
    """One copy of a net after each frame. Each array is (time,)."""

    scores: np.ndarray
    rates: np.ndarray  # its speed over `Net.speed`, apart from the pace that it was given
    places: np.ndarray
    beginnings: np.ndarray  # the frame at which the current run began


class Match(NamedTuple):
    """A net's best run over an item."""

    score: float
    rate: float
    beginning: int
    places: np.ndarray  # at each frame of the run


@kernel
def _compare(
    weights: np.ndarray, frames: np.ndarray, t: int, place: float, width: float
) -> tuple[float, float, float]:
    """The squared error at a place, how it falls further on, and the squared slope there.

    The slope is taken over `width` on each side, so that a jump in the template is felt as far
    away as the place is in doubt.
    """
    last = len(weights) - 1
    exact = min(max(place, 0.0), 1.0) * last
    left = int(exact)
    right, share = min(left + 1, last), exact - left
    behind = int(min(max(place - width, 0.0), 1.0) * last + 0.5)
    ahead = int(min(max(place + width, 0.0), 1.0) * last + 0.5)
    error, descent, steepness, per_width = 0.0, 0.0, 0.0, 0.5 / width
    for channel in range(weights.shape[1]):
        predicted = (1 - share) * weights[left, channel] + share * weights[right, channel]
        miss = frames[t, channel] - predicted
        slope = (weights[ahead, channel] - weights[behind, channel]) * per_width
        error += miss * miss
        descent += miss * slope
        steepness += slope * slope
    return error, descent, steepness


@kernel
def follow(net: Net, frames: np.ndarray, pace: np.ndarray, start: float, search: Search) -> Trace:
    """Run a net from the rate `start`, with its speed at each frame multiplied by `pace`.

    After each frame, place and log speed take a Gauss-Newton step down the prediction error, as
    in an extended Kalman filter. A frame adds to the run's evidence by how far its error is under
    the tolerance, and the score is the evidence times the share of the template passed. A run
    that reaches the end or runs out of evidence starts again, so the template may lie anywhere.
    """
    length = len(frames)
    trace = Trace(np.empty(length), np.empty(length), np.empty(length), np.empty(length, np.int64))
    plasticity, tolerance = search.plasticity, search.tolerance
    t = 0
    while t < length:
        beginning, rate, evidence = t, start, 0.0
        place = -0.5 * net.speed * rate * pace[t]  # so that a frame is compared at its middle
        place_doubt, speed_doubt, joint_doubt = plasticity.place_doubt, plasticity.speed_doubt, 0.0
        while t < length:
            step = net.speed * rate * pace[t]
            place += step
            place_doubt += step * (2 * joint_doubt + step * speed_doubt + plasticity.place_drift)
            joint_doubt += step * speed_doubt
            speed_doubt += step * plasticity.speed_drift

            width = max(np.sqrt(3 * max(place_doubt, 0.0)), NARROWEST_SLOPE, step)
            error, descent, steepness = _compare(net.weights, frames, t, place, width)
            gain = ERROR_WEIGHT * step / (1 + ERROR_WEIGHT * step * steepness * place_doubt)
            place += gain * place_doubt * descent
            change = min(max(gain * joint_doubt * descent, -0.5), 0.5)
            rate *= (2 + change) / (2 - change)  # exp(change), at a fraction of its cost
            rate = min(max(rate, start / SPEED_LIMIT), start * SPEED_LIMIT)
            speed_doubt -= gain * steepness * joint_doubt * joint_doubt
            joint_doubt -= gain * steepness * joint_doubt * place_doubt
            place_doubt -= gain * steepness * place_doubt * place_doubt

            evidence += 1 - min(error / tolerance, WORST_ERROR)
            trace.scores[t] = evidence * min(max(place, 0.0), 1.0)
            trace.rates[t], trace.places[t], trace.beginnings[t] = rate, place, beginning
            t += 1
            if evidence <= 0 or place > 1 + step:
                break
    return trace


@kernel
def best_so_far(
    net: Net, frames: np.ndarray, pace: np.ndarray, search: Search
) -> tuple[np.ndarray, np.ndarray]:
    """After each frame, the best score that any copy has reached, and its rate when it did.

    Until one scores above 0, these are 0 and 1.
    """
    scores, rates = np.zeros(len(frames)), np.ones(len(frames))
    for start in search.starts:
        trace = follow(net, frames, pace, start, search)
        best, rate = 0.0, 1.0
        for t in range(len(frames)):
            if trace.scores[t] > best:
                best, rate = trace.scores[t], trace.rates[t]
            if best > scores[t]:
                scores[t], rates[t] = best, rate
    return scores, rates


@kernel
def best_match(net: Net, frames: np.ndarray, pace: np.ndarray, search: Search) -> Match:
    """The best run of any copy. It has no frames if none scores above 0."""
    best = Match(0.0, 1.0, 0, np.empty(0))
    for start in search.starts:
        trace = follow(net, frames, pace, start, search)
        end = trace.scores.argmax()
        if trace.scores[end] > best.score:
            beginning = trace.beginnings[end]
            places = trace.places[beginning : end + 1].copy()
            best = Match(trace.scores[end], trace.rates[end], beginning, places)
    return best
