"""The training loop: its two schedules, and when it stops."""

import copy
import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import torch
from torch import Tensor, nn, optim
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from tgbench_models.adapters.torch_training import MOST_HELD_OUT, Split, one_cycle

CHECK_EVERY = 25  # steps between looks at the held-out items, where those are few
WORTHWHILE_GAIN = {"cycle": 0.001, "flat": 0.01}  # in the held-out loss
WARM_UP_STEPS = 50
AVERAGE_KEPT = 0.97  # each step, of the running average of the weights
# In passes over the training set. With a large one, a net may sit at chance for several before
# it finds the cue, and then gain slowly.
LEAST_PASSES, PATIENT_PASSES = 8, 3

# The mean loss of each readout of a module, over the items with these indices.
MeanLosses = Callable[[nn.Module, list[int]], Tensor]


class Regimen(NamedTuple):
    schedule: str
    max_steps: int
    patience: int
    batch_size: int

    def rate(self, step: int, peak: float) -> float:
        if self.schedule == "cycle":
            return one_cycle(step, self.max_steps, peak)
        return peak * min(1, (step + 1) / WARM_UP_STEPS)

    def is_over(self, steps: int, best: "_Best", split: Split) -> bool:
        waited = steps - best.last_gain
        if self.schedule == "cycle" or best.cannot_gain:
            return waited >= self.patience
        one_pass = split.training_origins / self.batch_size
        patience = max(self.patience, PATIENT_PASSES * one_pass)
        return waited >= patience and steps >= LEAST_PASSES * one_pass


class Outcome(NamedTuple):
    steps: int
    readout: int


def train(
    module: nn.Module,
    optimizer: optim.Optimizer,
    regimen: Regimen,
    split: Split,
    batches: Iterator[list[int]],
    mean_losses: MeanLosses,
    note_manner: Callable[[], None],
) -> Outcome:
    """Leaves the module with the weights that did best on the held-out items."""
    average = None
    if regimen.schedule == "flat":  # averaging does for it what a falling rate does for the other
        average = AveragedModel(module, multi_avg_fn=get_ema_multi_avg_fn(AVERAGE_KEPT))
    judged = module if average is None else average.module

    def judge(items: list[int]) -> Tensor:
        judged.eval()
        with torch.no_grad():
            return mean_losses(judged, items)

    # An optimiser that the user makes may give each group of weights a rate of its own.
    peaks = [group["lr"] for group in optimizer.param_groups]
    best = _Best(WORTHWHILE_GAIN[regimen.schedule])
    check_every = CHECK_EVERY * max(1, math.ceil(len(split.held_out) / 100))
    for step in range(regimen.max_steps):
        if step % check_every == 0:  # a module may come to mind padding as it learns
            note_manner()
        for group, peak in zip(optimizer.param_groups, peaks, strict=True):
            group["lr"] = regimen.rate(step, peak)
        module.train()
        optimizer.zero_grad()
        losses = mean_losses(module, next(batches))
        losses.sum().backward()
        nn.utils.clip_grad_norm_(module.parameters(), 1.0)
        optimizer.step()
        if average is not None:
            average.update_parameters(module)
        steps = step + 1
        if len(split.held_out) and (steps % check_every == 0 or steps == regimen.max_steps):
            best.note(steps, judge(split.held_out.tolist()), judged)
            if regimen.is_over(steps, best, split):
                break

    if best.weights is None and len(losses) > 1:  # nothing is held out to choose a readout on
        best.note(steps, judge(split.training[:MOST_HELD_OUT].tolist()), judged)
    module.load_state_dict(best.weights or judged.state_dict())
    note_manner()
    return Outcome(steps, best.readout)


class _Best:
    """The weights and the readout with the lowest loss, and when that last fell by enough."""

    def __init__(self, worthwhile_gain: float) -> None:
        self.worthwhile_gain = worthwhile_gain
        self.lowest = self.loss_at_last_gain = math.inf
        self.last_gain = 0
        self.readout = 0
        self.weights: dict[str, Tensor] | None = None

    @property
    def cannot_gain(self) -> bool:
        return self.lowest < self.worthwhile_gain

    def note(self, step: int, losses: Tensor, module: nn.Module) -> None:
        loss = float(losses.min())
        if loss < self.loss_at_last_gain - self.worthwhile_gain:
            self.last_gain, self.loss_at_last_gain = step, loss
        if loss < self.lowest:
            self.lowest, self.readout = loss, int(losses.argmin())
            self.weights = copy.deepcopy(module.state_dict())
