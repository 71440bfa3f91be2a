"""Elman online training, in nanoseconds a step."""

from collections.abc import Callable, Iterator

import jax
import jax.numpy as jnp
import numpy as np
import torch

import tgbench
from benchmarks.timing import best_seconds
from tgbench_models import ElmanRegressor

RATE = 0.05
Weights = tuple[np.ndarray, np.ndarray]


def ours(x: np.ndarray, y: np.ndarray, passes: int, **settings: float) -> Weights:
    fixed = {"learning_rate": RATE, "init_range": 0.2, "anneal": False, "scale": False}
    net = ElmanRegressor(max_iter=passes, random_state=0, **(fixed | settings)).fit([x], [y])
    return net.hidden_weights_, net.output_weights_


def with_jax(x: np.ndarray, y: np.ndarray, passes: int) -> Callable[[Weights], Weights]:
    def step(carry: tuple, frame: tuple) -> tuple:
        W, V, context = carry
        z = jnp.concatenate([jnp.ones(1), frame[0], context])
        h = jnp.tanh((z[:, None] * W).sum(0) / 2)  # fuses; a matrix product here is slower
        hb = jnp.concatenate([jnp.ones(1), h])
        out = jnp.tanh((V * hb).sum(1) / 2)
        d_out = RATE * (out - frame[1]) * (1 - out**2) / 2
        d_hidden = (d_out[:, None] * V[:, 1:]).sum(0) * (1 - h**2) / 2
        shifted = jnp.concatenate([h, context])[: len(context)]
        return (W - z[:, None] * d_hidden, V - d_out[:, None] * hb, shifted), None

    frames = jnp.asarray(x), jnp.asarray(y)

    def sequence(_: int, weights: Weights) -> Weights:
        context = jnp.zeros(len(weights[0]) - 1 - x.shape[1])
        return jax.lax.scan(step, (*weights, context), frames)[0][:2]

    compiled = jax.jit(lambda weights: jax.lax.fori_loop(0, passes, sequence, weights))
    return lambda weights: jax.block_until_ready(compiled(weights))


def with_torch(x: np.ndarray, y: np.ndarray, passes: int, weights: Weights) -> Weights:
    W, V = (torch.tensor(each, requires_grad=True) for each in weights)
    one, optimiser = torch.ones(1), torch.optim.SGD([W, V], RATE)
    for _ in range(passes):
        context = torch.zeros(len(W) - 1 - x.shape[1])
        for frame, target in zip(torch.tensor(x).float(), torch.tensor(y).float(), strict=True):
            h = torch.tanh(torch.cat([one, frame, context]) @ W / 2)
            out = torch.tanh(V @ torch.cat([one, h]) / 2)
            optimiser.zero_grad()
            ((out - target).square().sum() / 2).backward()
            optimiser.step()
            context = torch.cat([h.detach(), context])[: len(context)]
    return W.detach().numpy(), V.detach().numpy()


def row(hidden: int, contexts: int) -> dict[str, str]:
    (_, x), (_, y) = tgbench.load_task("diamond-hexagon").train()
    size = {"hidden": hidden, "contexts": contexts}
    start = ours(x, y, 1, learning_rate=1e-30, **size)
    for peer in (with_jax(x, y, 3)(start), with_torch(x, y, 3, start)):
        for theirs, mine in zip(peer, ours(x, y, 3, **size), strict=True):
            np.testing.assert_allclose(theirs, mine, atol=1e-4)
    compiled = with_jax(x, y, 4000)
    mine, in_jax, in_torch = (
        1e9 * best_seconds(call) / (passes * len(x))
        for call, passes in [
            (lambda: ours(x, y, 4000, **size), 4000),
            (lambda: compiled(start), 4000),
            (lambda: with_torch(x, y, 10, start), 10),
        ]
    )
    return {
        "net": f"{hidden} hidden × {contexts}",
        "tgbench": f"{mine:.0f}",
        "JAX": f"{in_jax:.0f}",
        "PyTorch": f"{in_torch:,.0f}",
        "against JAX": f"{in_jax / mine:.1f}×",
        "against PyTorch": f"{in_torch / mine:,.0f}×",
    }


def rows() -> Iterator[dict[str, str]]:
    return (row(*size) for size in [(10, 1), (8, 3), (40, 1)])
