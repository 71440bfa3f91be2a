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
# These allocate nothing, and counting references to their arrays would double their time.
inlined = tgbench.compiled(fastmath=True, error_model="numpy", forceinline=True, _nrt=False)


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


class Run(NamedTuple):
    """One copy of a net on its way down the chain."""

    place: float
    rate: float  # its speed over `Net.speed`, apart from the pace that it is given
    place_doubt: float
    speed_doubt: float
    joint_doubt: float  # their covariance
    evidence: float
    over: bool


class Lead(NamedTuple):
    """The best that any copy of a net has done, after each frame. The arrays are (time,)."""

    scores: np.ndarray  # 0 until one scores more
    rates: np.ndarray  # the copy's rate when it scored so
    start: float  # of the copy that leads in the end


class Match(NamedTuple):
    """A net's best run over an item."""

    score: float
    rate: float
    beginning: int
    places: np.ndarray  # at each frame of the run


@inlined
def _within_chain(place: float) -> float:
    return min(max(place, 0.0), 1.0)


@inlined
def _prediction(weights: np.ndarray, place: float, channel: int) -> float:
    """The bump lies on the two units nearest to its place."""
    last = len(weights) - 1
    exact = _within_chain(place) * last
    left = int(exact)
    right, share = min(left + 1, last), exact - left
    return (1 - share) * weights[left, channel] + share * weights[right, channel]


@inlined
def _error(weights: np.ndarray, frames: np.ndarray, t: int, place: float) -> float:
    error = 0.0
    for channel in range(weights.shape[1]):
        error += (frames[t, channel] - _prediction(weights, place, channel)) ** 2
    return error


@inlined
def _gradient(
    weights: np.ndarray, frames: np.ndarray, t: int, place: float, width: float
) -> tuple[float, float]:
    """How fast half the squared error falls further on, and the template's squared slope.

    The slope is taken over `width` on each side, so that a jump in the template is felt as far
    away as the place is in doubt.
    """
    behind = int(_within_chain(place - width) * (len(weights) - 1) + 0.5)
    ahead = int(_within_chain(place + width) * (len(weights) - 1) + 0.5)
    descent, steepness, per_width = 0.0, 0.0, 0.5 / width
    for channel in range(weights.shape[1]):
        slope = (weights[ahead, channel] - weights[behind, channel]) * per_width
        descent += (frames[t, channel] - _prediction(weights, place, channel)) * slope
        steepness += slope * slope
    return descent, steepness


@inlined
def _no_run() -> Run:
    return Run(0.0, 1.0, 0.0, 0.0, 0.0, 0.0, True)


@inlined
def _advance(
    run: Run, start: float, net: Net, frames: np.ndarray, t: int, pace: float, search: Search
) -> Run:
    """Take a run over frame t, with its speed multiplied by `pace`.

    Place and log speed take a Gauss-Newton step down the prediction error, as in an extended
    Kalman filter. The frame adds to the evidence by how far its error is under the tolerance. A run
    that reaches the end or runs out of evidence is over, and the copy begins another at the rate
    `start`, so the template may lie anywhere in an item.
    """
    plasticity = search.plasticity
    place, rate, place_doubt, speed_doubt, joint_doubt, evidence, over = run
    if over:
        place = -0.5 * net.speed * start * pace  # so that a frame is compared at its middle
        place_doubt, speed_doubt = plasticity.place_doubt, plasticity.speed_doubt
        rate, joint_doubt, evidence = start, 0.0, 0.0

    step = net.speed * rate * pace
    place += step
    error = _error(net.weights, frames, t, place)
    evidence += 1 - min(error / search.tolerance, WORST_ERROR)
    if evidence <= 0:
        return _no_run()

    place_doubt += step * (2 * joint_doubt + step * speed_doubt + plasticity.place_drift)
    joint_doubt += step * speed_doubt
    speed_doubt += step * plasticity.speed_drift

    width = max(np.sqrt(3 * max(place_doubt, 0.0)), NARROWEST_SLOPE, step)
    descent, steepness = _gradient(net.weights, frames, t, place, width)
    gain = ERROR_WEIGHT * step / (1 + ERROR_WEIGHT * step * steepness * place_doubt)
    place += gain * place_doubt * descent
    change = min(max(gain * joint_doubt * descent, -0.5), 0.5)
    rate *= (2 + change) / (2 - change)  # exp(change), at a fraction of its cost
    rate = min(max(rate, start / SPEED_LIMIT), start * SPEED_LIMIT)
    speed_doubt -= gain * steepness * joint_doubt * joint_doubt
    joint_doubt -= gain * steepness * joint_doubt * place_doubt
    place_doubt -= gain * steepness * place_doubt * place_doubt
    return Run(place, rate, place_doubt, speed_doubt, joint_doubt, evidence, place > 1 + step)


@inlined
def _score(run: Run) -> float:
    """Without the share of the chain passed, a slow net would win on a template's opening."""
    return run.evidence * _within_chain(run.place)


@kernel
def race(net: Net, frames: np.ndarray, pace: np.ndarray, search: Search) -> Lead:
    """Run a copy of the net from each of the search's starts."""
    scores, rates = np.empty(len(frames)), np.empty(len(frames))
    best, best_rate, best_start = 0.0, 1.0, 1.0
    runs = [_no_run() for _ in search.starts]
    for t in range(len(frames)):
        # The copies take turns at each frame, so that the processor can overlap their steps.
        for copy in range(len(runs)):
            run = _advance(runs[copy], search.starts[copy], net, frames, t, pace[t], search)
            runs[copy] = run
            if _score(run) > best:
                best, best_rate, best_start = _score(run), run.rate, search.starts[copy]
        scores[t], rates[t] = best, best_rate
    return Lead(scores, rates, best_start)


@kernel
def best_match(net: Net, frames: np.ndarray, pace: np.ndarray, search: Search) -> Match:
    """Run the winner of the race again, for its places. There are none if it scored 0."""
    lead = race(net, frames, pace, search)
    end = lead.scores.argmax() + 1 if lead.scores[-1] > 0 else 0
    places = np.empty(end)
    run, beginning = _no_run(), 0
    for t in range(end):
        if run.over:
            beginning = t
        run = _advance(run, lead.start, net, frames, t, pace[t], search)
        places[t] = run.place
    return Match(lead.scores[-1], lead.rates[-1], beginning, places[beginning:])
