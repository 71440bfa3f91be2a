"""The parts of the training loop: the optimiser, its schedule, and the items."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from torch import nn, optim

from tgbench_models import require

OptimizerChoice = str | Callable[..., optim.Optimizer]
OPTIMIZERS: dict[str, Callable[..., optim.Optimizer]] = {
    "adam": optim.Adam,
    "adamw": optim.AdamW,
    "rmsprop": optim.RMSprop,
    "sgd": optim.SGD,
}
MOST_HELD_OUT = 400  # more would only slow each look at them


class Split(NamedTuple):
    """Indices of items. Copies of one item count as one origin."""

    training: np.ndarray
    held_out: np.ndarray
    training_origins: int


def check_optimizer(choice: OptimizerChoice) -> None:
    if isinstance(choice, str):
        known = choice in OPTIMIZERS
    elif isinstance(choice, type):
        known = issubclass(choice, optim.Optimizer)
    else:
        known = callable(choice)
    if not known:
        names = ", ".join(repr(name) for name in OPTIMIZERS)
        require.refuse("optimizer", f"{names} or an optimiser's class", choice)


def make_optimizer(
    choice: OptimizerChoice, module: nn.Module, learning_rate: float, weight_decay: float | None
) -> optim.Optimizer:
    make = OPTIMIZERS[choice] if isinstance(choice, str) else choice
    if weight_decay is None:
        return make(module.parameters(), lr=learning_rate)
    return make(module.parameters(), lr=learning_rate, weight_decay=weight_decay)


def one_cycle(step: int, steps: int, peak: float) -> float:
    """The learning rate: up to `peak` over the first tenth of the steps, then down to almost 0.

    These are the values of torch's OneCycleLR, which divides by zero if the rise has no length.
    """
    first = peak / 25
    last = first / 1e4
    top = 0.1 * (steps + 1) - 1
    if top > 0 and step <= top:
        return _cosine(first, peak, step / top)
    return _cosine(peak, last, (step - top) / (steps - top))


def _cosine(start: float, end: float, share: float) -> float:
    return end + (start - end) / 2 * (math.cos(math.pi * share) + 1)


def hold_out(
    count: int, origins: ArrayLike | None, share: float, rng: np.random.RandomState
) -> Split:
    """Items of one origin stay together: a copy of a training item would test nothing."""
    given = np.arange(count) if origins is None else np.asarray(origins)
    if given.shape != (count,):
        raise ValueError(f"origins has shape {given.shape}, not one entry for each of {count}.")
    names, origin_of = np.unique(given, return_inverse=True)
    shuffled = rng.permutation(len(names))
    held = int(len(names) * min(share, MOST_HELD_OUT / count))
    place = shuffled.argsort()[origin_of]
    items = place.argsort(kind="stable")
    is_held = place[items] < held
    return Split(items[~is_held], items[is_held], len(names) - held)


def batches(
    items: np.ndarray, lengths: np.ndarray, size: int, rng: np.random.RandomState
) -> Iterator[list[int]]:
    """Endless epochs. Lengths are blurred before sorting, so that batches differ between them."""
    while True:
        blurred = lengths[items] * rng.uniform(0.8, 1.25, len(items))
        epoch = np.array_split(items[blurred.argsort()], math.ceil(len(items) / size))
        for index in rng.permutation(len(epoch)):
            yield epoch[index].tolist()
