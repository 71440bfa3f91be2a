"""The compiled loop of Elman's network."""

from typing import Any

import numpy as np

import tgbench
from tgbench_models.lanes import LANES, filled, load, store, total

F = np.float32
ZERO, HALF, ONE = F(0), F(0.5), F(1)

kernel = tgbench.compiled(fastmath=True, nogil=True, error_model="numpy")


@kernel
def squashed(a: Any) -> Any:
    """tanh(a / 2), to within 1e-6, by a ratio of polynomials that is fitted for |a| up to 16.

    `a` is a number or a vector of lanes, which has no Python type.
    """
    x = min(max(a, F(-15)), F(15))
    x2 = x * x
    x4 = x2 * x2
    up_tail = F(1.11612413e-4) + x2 * F(1.71051937e-7) + x4 * F(2.97468696e-11)
    down_tail = F(1.63527749e-3) + x2 * F(5.33014165e-6) + x4 * F(3.32907752e-9)
    up = HALF + x2 * F(1.68056216e-2) + x4 * up_tail
    down = ONE + x2 * F(1.16944562e-1) + x4 * down_tail
    return x * up / down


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

    The time goes on waiting, since each step needs the last. So the next step's sources are summed
    with the weights as they were, while the error is still being worked out. The update takes
    outer(sources, delta) from W, and so it takes (sources @ next sources) * delta from that sum.
    """
    sources, width = W.shape
    inputs = X.shape[1]
    contexts = (sources - inputs) // hidden
    # A row of zeros for each context, the hidden states of one sequence, and one to spare.
    past = np.zeros((contexts + np.diff(bounds).max() + 1, width), F)
    steps = np.zeros(len(V), F)
    for n in range(len(order)):
        rate, start, end = rates[n], bounds[order[n]], bounds[order[n] + 1]
        for unit in range(0, width, LANES):
            a = filled(0)
            for i in range(inputs):
                a = a + X[start, i] * load(W, i * width + unit)
            store(past, contexts * width + unit, squashed(a))

        for t in range(start, end):
            now, following = contexts + t - start, min(t + 1, end - 1)
            # The outputs, and the step down the gradient at each.
            for k in range(len(V)):
                products = filled(0)
                for unit in range(0, width, LANES):
                    v = load(V, k * (width + 1) + unit)
                    products = products + v * load(past, now * width + unit)
                y = squashed(total(products) + V[k, width])
                if rate == 0:
                    outputs[t, k], steps[k] = y, ZERO
                else:
                    steps[k] = rate * (y - Y[t, k]) * HALF * (ONE - y * y)
                    V[k, width] -= steps[k]
            for j in range(states.shape[1]):
                states[t, j] = past[now, j]

            # sources @ next sources
            products = filled(0)
            for at in range((now - contexts) * width, now * width, LANES):
                products = products + load(past, at) * load(past, at + width)
            overlap = total(products)
            for i in range(inputs):
                overlap += X[t, i] * X[following, i]
            if rate == 0:
                overlap = ZERO  # a huge query would make it infinite, and so the correction NaN

            # The new weights, and in the same pass the next hidden state.
            for unit in range(0, width, LANES):
                h, error = load(past, now * width + unit), filled(0)
                for k in range(len(V)):
                    v = load(V, k * (width + 1) + unit)
                    error = error + steps[k] * v
                    store(V, k * (width + 1) + unit, v - steps[k] * h)
                delta = error * (HALF * (ONE - h * h))
                a, odd = filled(0), filled(0)  # two sums, so that neither waits for the other
                for i in range(inputs):
                    w = load(W, i * width + unit)
                    a = a + X[following, i] * w
                    store(W, i * width + unit, w - X[t, i] * delta)
                for c in range(contexts):
                    # Unsigned, so that numba does not check for an index from the end.
                    newer, older = np.uintp(now - c), np.uintp(now - c - 1)
                    for j in range(hidden):
                        at = (inputs + c * hidden + j) * width + unit
                        w = load(W, at)
                        a, odd = odd + past[newer, j] * w, a
                        store(W, at, w - past[older, j] * delta)
                store(past, (now + 1) * width + unit, squashed(a + odd - overlap * delta))
