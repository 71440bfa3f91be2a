"""The parts of the training loop: the optimiser, its schedule, the batches, and when to stop."""

import copy
import math
from collections.abc import Callable, Iterator

import numpy as np
from torch import Tensor, nn, optim

from tgbench_models import require

OptimizerChoice = str | Callable[..., optim.Optimizer]
OPTIMIZERS: dict[str, Callable[..., optim.Optimizer]] = {
    "adam": optim.Adam,
    "adamw": optim.AdamW,
    "rmsprop": optim.RMSprop,
    "sgd": optim.SGD,
}
WORTHWHILE_GAIN = 1e-3  # in the held-out loss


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


def batches(
    items: np.ndarray, lengths: np.ndarray, size: int, rng: np.random.RandomState
) -> Iterator[list[int]]:
    """Endless epochs. Lengths are blurred before sorting, so that batches differ between them."""
    while True:
        blurred = lengths[items] * rng.uniform(0.8, 1.25, len(items))
        epoch = np.array_split(items[blurred.argsort()], math.ceil(len(items) / size))
        for index in rng.permutation(len(epoch)):
            yield epoch[index].tolist()


class EarlyStopping:
    """Keeps the weights with the lowest held-out loss, and knows when that has stopped falling."""

    def __init__(self, module: nn.Module, patience: int) -> None:
        self.module = module
        self.patience = patience
        self.lowest = math.inf
        self.last_gain = 0
        self.best: dict[str, Tensor] | None = None

    def note(self, step: int, loss: float) -> None:
        if loss < self.lowest - WORTHWHILE_GAIN:
            self.last_gain = step
        if loss < self.lowest:
            self.lowest = loss
            self.best = copy.deepcopy(self.module.state_dict())

    def is_due(self, step: int) -> bool:
        return step - self.last_gain >= self.patience

    def restore_best(self) -> None:
        if self.best is not None:
            self.module.load_state_dict(self.best)
