"""RBPTT loss and gradient, in microseconds a call."""

from collections.abc import Callable, Iterator

import jax
import jax.numpy as jnp
import numpy as np
import torch

from benchmarks.timing import best_seconds
from tgbench_models import RBPTTRegressor

# Net C of each experiment: sequences, frames, inputs, hidden units, outputs.
SHAPES = {
    "experiment 1": (54, 11, 3, 36, 30),
    "experiment 4": (10, 34, 4, 10, 6),
    "ba-wa": (32, 56, 31, 60, 37),
}


def with_jax(X: np.ndarray, Y: np.ndarray, layers: list[np.ndarray]) -> Callable[[], tuple]:
    def loss(weights: list, X: jax.Array, Y: jax.Array) -> jax.Array:
        W, R, V, bias = weights

        def step(h: jax.Array, drive: jax.Array) -> tuple[jax.Array, jax.Array]:
            h = jax.nn.sigmoid(drive + h @ R)
            return h, h

        _, H = jax.lax.scan(step, jnp.full((X.shape[1], len(R)), 0.5), X @ W[:-1] + W[-1])
        return jnp.square(jax.nn.sigmoid(H @ V + bias) - Y).sum()

    compiled, arguments = jax.jit(jax.value_and_grad(loss)), jax.device_put((layers, X, Y))
    return lambda: jax.block_until_ready(compiled(*arguments))


def with_torch(X: np.ndarray, Y: np.ndarray, layers: list[np.ndarray]) -> Callable[[], tuple]:
    """A logistic unit is (1 + tanh(a / 2)) / 2, so torch's built-in RNN loop can do the work."""
    inputs, targets = torch.tensor(X), torch.tensor(Y)
    W, R, V, bias = weights = [torch.tensor(each, requires_grad=True) for each in layers]
    start, zero = torch.zeros(1, X.shape[1], len(R)), torch.zeros(len(R))

    def call() -> tuple:
        halved = [W[:-1].T / 2, R.T / 4, W[-1] / 2 + R.sum(0) / 4, zero]
        H, _ = torch.rnn_tanh(inputs, start, halved, True, 1, 0.0, True, False, False)
        loss = (torch.sigmoid(H @ (V / 2) + (bias + V.sum(0) / 2)) - targets).square().sum()
        return loss.detach(), torch.autograd.grad(loss, weights)

    return call


def row(name: str, items: int, frames: int, inputs: int, hidden: int, outputs: int) -> dict:
    rng = np.random.default_rng(0)
    X, Y = (rng.integers(2, size=(frames, items, n)).astype(np.float32) for n in (inputs, outputs))
    shapes = [(inputs + 1, hidden), (hidden, hidden), (hidden, outputs), (outputs,)]
    layers = [rng.uniform(-0.5, 0.5, shape).astype(np.float32) for shape in shapes]
    weights = np.concatenate([layer.ravel() for layer in layers])
    objective = RBPTTRegressor(hidden).objective(list(X.swapaxes(0, 1)), list(Y.swapaxes(0, 1)))
    peers = {"JAX": with_jax(X, Y, layers), "PyTorch": with_torch(X, Y, layers)}
    loss, gradient = objective(weights)
    for peer in peers.values():
        their_loss, theirs = peer()
        np.testing.assert_allclose(float(their_loss), loss, rtol=1e-4)
        flat = np.concatenate([np.ravel(each) for each in theirs])
        np.testing.assert_allclose(flat, gradient, atol=1e-4 * np.abs(gradient).max())
    mine = best_seconds(lambda: objective(weights))
    times = {peer: best_seconds(call) for peer, call in peers.items()}
    return {
        "work": name,
        **{side: f"{1e6 * seconds:,.0f}" for side, seconds in {"tgbench": mine, **times}.items()},
        "against the fastest": f"{min(times.values()) / mine:.1f}×",
    }


def rows() -> Iterator[dict[str, str]]:
    return (row(name, *shape) for name, shape in SHAPES.items())
