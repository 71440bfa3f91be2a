"""The compiled loops of the papers' networks.

They share a file because numba's cache misses an edit to a helper in another one.
"""

from typing import Any

import numpy as np

import tgbench
from tgbench_models.lanes import LANES, filled, load, store, total

F = np.float32
ZERO, HALF, ONE, TWO = F(0), F(0.5), F(1), F(2)

kernel = tgbench.compiled(fastmath=True, nogil=True, error_model="numpy")


@kernel
def logistic(a: Any) -> Any:
    """1 / (1 + exp(-a)), to single precision, in a form that vectorises where `exp` does not.

    `a` is a number or a vector of lanes, which has no Python type.
    exp(a) is the 16th power of exp(a / 16), for which the [4/4] Padé ratio up / down is enough.
    """
    x = min(max(a, F(-30)), F(30)) * F(1 / 16)
    square = x * x
    even = ONE + square * (F(3 / 28) + square * F(1 / 1680))
    odd = x * (HALF + square * F(1 / 84))
    up, down = even + odd, even - odd
    for _ in range(4):
        up, down = up * up, down * down
    return up / (up + down)


@kernel
def _flushed(value: np.float32) -> np.float32:
    """Vanishing gradients would become denormal numbers, which are slow."""
    return value if abs(value) > F(1e-18) else ZERO


@kernel
def elman(
    X: np.ndarray,
    Y: np.ndarray,
    bounds: np.ndarray,
    order: np.ndarray,
    rates: np.ndarray,
    W: np.ndarray,
    V: np.ndarray,
    hidden: int,
    outputs: np.ndarray,
    states: np.ndarray,
) -> None:
    """Present the sequences `order`, each with its learning rate, changing weights at every step.

    W is (bias + inputs + contexts × hidden, width) and V is (outputs, width + bias), where the
    width is the hidden units padded with zeros to whole vectors. X starts with a column of ones.
    Sequence i is the rows bounds[i]:bounds[i + 1]. At rate 0 nothing is learned, and `outputs`
    and `states` are filled.
    """
    sources, width = W.shape
    inputs = X.shape[1]
    contexts = (sources - inputs) // hidden
    # The present hidden state and the contexts take turns in the rows of `past`.
    past = np.zeros((contexts + 1, width), F)
    errors = np.zeros(width, F)
    for n in range(len(order)):
        rate, now = rates[n], 0
        past[:] = ZERO
        for t in range(bounds[order[n]], bounds[order[n] + 1]):
            now = now - 1 if now > 0 else contexts
            for unit in range(0, width, LANES):
                a = filled(0)
                for i in range(inputs):
                    a = a + X[t, i] * load(W, i * width + unit)
                for c in range(contexts - 1, -1, -1):  # the newest last: it is ready last
                    row, first = _after(now, c, contexts), inputs + c * hidden
                    odd = filled(0)  # two sums, so that neither waits for the other
                    for j in range(hidden):
                        a, odd = odd + past[row, j] * load(W, (first + j) * width + unit), a
                    a = a + odd
                store(past, now * width + unit, TWO * logistic(a) - ONE)
                store(errors, unit, filled(0))
            for k in range(len(V)):
                products = filled(0)
                for unit in range(0, width, LANES):
                    v = load(V, k * (width + 1) + unit)
                    products = products + v * load(past, now * width + unit)
                y = TWO * logistic(total(products) + V[k, width]) - ONE
                if rate == 0:
                    outputs[t, k] = y
                    continue
                step = rate * (y - Y[t, k]) * HALF * (ONE - y * y)
                V[k, width] -= step
                for unit in range(0, width, LANES):
                    v = load(V, k * (width + 1) + unit)
                    store(errors, unit, load(errors, unit) + step * v)
                    store(V, k * (width + 1) + unit, v - step * load(past, now * width + unit))
            if rate == 0:
                for j in range(states.shape[1]):
                    states[t, j] = past[now, j]
                continue
            for unit in range(0, width, LANES):
                h = load(past, now * width + unit)
                delta = load(errors, unit) * (HALF * (ONE - h * h))
                for i in range(inputs):
                    store(W, i * width + unit, load(W, i * width + unit) - X[t, i] * delta)
                for c in range(contexts):
                    row, first = _after(now, c, contexts), inputs + c * hidden
                    for j in range(hidden):
                        at = (first + j) * width + unit
                        store(W, at, load(W, at) - past[row, j] * delta)


@kernel
def _after(now: int, context: int, last: int) -> int:
    """The row that holds a context, in a ring of rows 0 to `last`."""
    row = now + 1 + context
    return row if row <= last else row - last - 1


@kernel
def _add_then_squash(a: np.ndarray, b: np.ndarray) -> None:
    flat, other = a.reshape(-1), b.reshape(-1)
    for i in range(len(flat)):
        flat[i] = logistic(flat[i] + other[i])


@kernel
def _copy(target: np.ndarray, source: np.ndarray) -> None:
    """Fill `target` from the start of `source`; several times quicker than a slice assignment."""
    flat, other = target.reshape(-1), source.reshape(-1)
    for i in range(len(flat)):
        flat[i] = other[i]


@kernel
def _layers(weights: np.ndarray, inputs: int, hidden: int) -> tuple[np.ndarray, ...]:
    """Views of the flat weights: input, recurrent and output weights, and the output bias."""
    first = inputs * hidden
    second = first + hidden * hidden
    outputs = (len(weights) - second) // (hidden + 1)
    return (
        weights[:first].reshape(inputs, hidden),
        weights[first:second].reshape(hidden, hidden),
        weights[second:-outputs].reshape(hidden, outputs),
        weights[-outputs:],
    )


@kernel
def rbptt_forward(
    weights: np.ndarray,
    X: np.ndarray,
    bounds: np.ndarray,
    H: np.ndarray,
    B: np.ndarray,
    A: np.ndarray,
) -> None:
    """Fill the hidden states H, the states before them B, and the outputs A.

    Frames are packed by time: the rows bounds[t]:bounds[t + 1] hold step t of every sequence that
    is that long, the longest first. X ends with a column of ones, for the hidden units' bias.
    """
    W, R, V, bias = _layers(weights, X.shape[1], H.shape[1])
    np.dot(X, W, H)
    recurrent = np.empty((bounds[1], len(R)), X.dtype)
    B[: bounds[1]] = HALF
    for t in range(len(bounds) - 1):
        start, end = bounds[t], bounds[t + 1]
        if t > 0:
            _copy(B[start:end], H[bounds[t - 1] :])
        np.dot(B[start:end], R, recurrent[: end - start])
        _add_then_squash(H[start:end], recurrent)
    np.dot(H, V, A)
    # In blocks of rows, since a single row is too short to vectorise.
    biases = np.empty((32, len(bias)), X.dtype)
    for row in range(32):
        _copy(biases[row], bias)
    for row in range(0, len(A), 32):
        _add_then_squash(A[row : row + 32], biases)


@kernel
def rbptt_gradient(
    weights: np.ndarray,
    X: np.ndarray,
    bounds: np.ndarray,
    H: np.ndarray,
    B: np.ndarray,
    A: np.ndarray,
    D: np.ndarray,
    Y: np.ndarray,
) -> tuple[float, np.ndarray]:
    """The sum of squared errors against Y, and its gradient. H, B, A and D are scratch space."""
    rbptt_forward(weights, X, bounds, H, B, A)
    _, R, V, _ = _layers(weights, X.shape[1], H.shape[1])
    gradient = np.empty_like(weights)
    dW, dR, dV, d_bias = _layers(gradient, X.shape[1], H.shape[1])
    loss, a, y = 0.0, A.reshape(-1), Y.reshape(-1)
    for i in range(len(a)):
        error = a[i] - y[i]
        loss += error * error
        a[i] = _flushed(TWO * error * a[i] * (ONE - a[i]))
    np.dot(H.T, A, dV)
    np.dot(np.ones(len(A), X.dtype), A, d_bias)
    np.dot(A, V.T, D)
    back = R.T.copy()
    carried = np.zeros((bounds[1], len(R)), X.dtype)
    for t in range(len(bounds) - 2, -1, -1):
        start, end = bounds[t], bounds[t + 1]
        d, h, later = D[start:end].reshape(-1), H[start:end].reshape(-1), carried.reshape(-1)
        for i in range(len(d)):
            d[i] = _flushed((d[i] + later[i]) * h[i] * (ONE - h[i]))
        np.dot(D[start:end], back, carried[: end - start])
    np.dot(X.T, D, dW)
    np.dot(B.T, D, dR)
    return loss, gradient
