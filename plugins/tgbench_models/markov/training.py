"""Fits one left-to-right hidden Markov model to the items of one class, by Baum-Welch."""

import numpy as np

from tgbench_models.markov import kernels
from tgbench_models.markov.kernels import Chain
from tgbench_models.sequences import Sequences, bounds_of

MOVE_PRIOR = 0.1  # added to each move's count, so that a pace never seen stays possible
LEAST_OCCUPANCY = 1e-6  # in frames; a state that holds less has nothing to be estimated from


def allowed_moves(states: int, reach: int) -> np.ndarray:
    """Which moves stay inside the chain, (states, 1 + reach)."""
    return np.arange(states)[:, None] + np.arange(1 + reach) < states


def initial_chain(X: Sequences, states: int, reach: int, variance_floor: float) -> Chain:
    """Cut every item into equal parts, one for each state.

    An item with fewer frames than states lends a frame to several, so that none starts empty.
    """
    parts: list[Sequences] = [[] for _ in range(states)]
    for frames in X:
        edges = np.arange(states + 1) * len(frames) // states
        for part, start, end in zip(parts, edges[:-1], edges[1:], strict=True):
            part.append(frames[start : max(end, start + 1)])
    pooled = [np.concatenate(part) for part in parts]
    counts = np.zeros((states, 1 + reach))
    counts[:, 0] = [len(frames) - len(X) for frames in pooled]
    counts[:, 1] = len(X)
    return Chain(
        np.array([frames.mean(axis=0) for frames in pooled]),
        np.maximum([frames.var(axis=0) for frames in pooled], variance_floor),
        _log_moves(counts),
    )


def reestimate(chain: Chain, X: Sequences, variance_floor: float) -> tuple[Chain, float]:
    """One round of Baum-Welch: a better chain, and the given one's log likelihood of X."""
    bounds = bounds_of(X)
    log_likelihood, moves, held, sums, squares = kernels.totals(chain, np.concatenate(X), bounds)
    used = held > LEAST_OCCUPANCY
    means, variances = chain.means.copy(), chain.variances.copy()
    means[used] = sums[used] / held[used, None]
    variances[used] = squares[used] / held[used, None] - means[used] ** 2
    return Chain(means, np.maximum(variances, variance_floor), _log_moves(moves)), log_likelihood


def _log_moves(counts: np.ndarray) -> np.ndarray:
    allowed = allowed_moves(len(counts), counts.shape[1] - 1)
    smoothed = np.where(allowed, counts + MOVE_PRIOR, 0)
    shares = smoothed / smoothed.sum(axis=1, keepdims=True)
    return np.log(shares, out=np.full_like(shares, -np.inf), where=allowed)
