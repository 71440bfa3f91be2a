"""The compiled loops of backpropagation through time."""

import numpy as np

import tgbench
from tgbench_models.paper_nets.products import product

F = np.float32
ZERO, HALF, ONE, TWO = F(0), F(0.5), F(1), F(2)

kernel = tgbench.compiled(fastmath=True, nogil=True, error_model="numpy")


@kernel
def logistic(a: np.floating) -> np.floating:
    """1 / (1 + exp(-a)), to single precision, in a form that vectorises where `exp` does not.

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
def forward(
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
    product(X, W, H)
    recurrent = np.empty((bounds[1], len(R)), X.dtype)
    B[: bounds[1]] = HALF
    for t in range(len(bounds) - 1):
        start, end = bounds[t], bounds[t + 1]
        if t > 0:
            _copy(B[start:end], H[bounds[t - 1] :])
        product(B[start:end], R, recurrent[: end - start])
        _add_then_squash(H[start:end], recurrent)
    product(H, V, A)
    # In blocks of rows, since a single row is too short to vectorise.
    biases = np.empty((32, len(bias)), X.dtype)
    for row in range(32):
        _copy(biases[row], bias)
    for row in range(0, len(A), 32):
        _add_then_squash(A[row : row + 32], biases)


@kernel
def loss_and_gradient(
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
    forward(weights, X, bounds, H, B, A)
    _, R, V, _ = _layers(weights, X.shape[1], H.shape[1])
    gradient = np.empty_like(weights)
    dW, dR, dV, d_bias = _layers(gradient, X.shape[1], H.shape[1])
    loss, a, y = 0.0, A.reshape(-1), Y.reshape(-1)
    for i in range(len(a)):
        error = a[i] - y[i]
        loss += error * error
        a[i] = _flushed(TWO * error * a[i] * (ONE - a[i]))
    product(H.T, A, dV)
    np.dot(np.ones(len(A), X.dtype), A, d_bias)
    product(A, V.T.copy(), D)
    back = R.T.copy()
    carried = np.zeros((bounds[1], len(R)), X.dtype)
    for t in range(len(bounds) - 2, -1, -1):
        start, end = bounds[t], bounds[t + 1]
        d, h, later = D[start:end].reshape(-1), H[start:end].reshape(-1), carried.reshape(-1)
        for i in range(len(d)):
            d[i] = _flushed((d[i] + later[i]) * h[i] * (ONE - h[i]))
        product(D[start:end], back, carried[: end - start])
    product(X.T, D, dW)
    product(B.T, D, dR)
    return loss, gradient
