"""Any `torch.nn.Module` as a classifier or a regressor. Needs the extra `torch`."""

import copy
import inspect
from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

import numpy as np
import torch
from sklearn.utils import check_random_state
from sklearn.utils.metaestimators import available_if
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from tgbench_models.base import (
    SequenceClassifier,
    SequenceEstimator,
    SequenceRegressor,
    Sequences,
    spread,
)

PREDICT_FRAMES = 16_384  # frames in one batch of predictions
CHECK_EVERY = 25  # steps between looks at the held-out items


class _TorchEstimator(SequenceEstimator):
    """Adam with a clipped gradient, on standardised channels, in batches of like length.

    module: a class or function, called as `module(n_inputs, n_outputs, **module_params)`; or an
        instance, whose copy is initialised afresh by its layers' `reset_parameters`.
        It maps (batch, time, inputs) to (batch, time, outputs) or, for a classifier, to
        (batch, outputs). If `forward` has a parameter `mask` (True at real frames) or `lengths`,
        it is given. A module whose output changes with padding is only ever shown sequences of
        one length together.
    pool: how a classifier joins per-frame outputs: "mean", "max" or "last".
    validation_fraction: the share of the training items held out. Training ends once their loss
        has not fallen for `patience` steps, and the best weights are kept.
    device: "auto" is CUDA where there is one. Fitted weights are kept on the CPU.
    """

    def __init__(
        self,
        module: Callable[..., nn.Module] | nn.Module,
        module_params: Mapping[str, Any] | None = None,
        pool: str = "mean",
        max_steps: int = 600,
        batch_size: int = 32,
        learning_rate: float = 0.01,
        validation_fraction: float = 0.125,
        patience: int = 200,
        device: str = "auto",
        random_state: int | None = None,
    ) -> None:
        self.module = module
        self.module_params = module_params
        self.pool = pool
        self.max_steps = max_steps
        self.batch_size = batch_size
        self.learning_rate = learning_rate
        self.validation_fraction = validation_fraction
        self.patience = patience
        self.device = device
        self.random_state = random_state

    @abstractmethod
    def _loss(self, outputs: Tensor, mask: Tensor, targets: list[Any]) -> Tensor:
        """Summed over the batch."""

    def _train(self, X: Sequences, targets: Sequence[Any], outputs: int) -> None:
        self._require(["max_steps", "batch_size", "patience"], ["learning_rate"])
        if not 0 <= self.validation_fraction < 1:
            raise ValueError(
                f"validation_fraction must be in [0, 1), not {self.validation_fraction}."
            )
        rng = check_random_state(self.random_state)
        frames = np.concatenate(X)
        self.mean_, self.scale_ = frames.mean(axis=0), spread(frames)
        items = self.tensors(X)
        held_out, training = np.split(
            rng.permutation(len(X)), [int(len(X) * self.validation_fraction)]
        )
        with torch.random.fork_rng():
            torch.manual_seed(rng.randint(2**31))
            self.module_ = self._build(outputs).to(self._device)
            optimiser = torch.optim.Adam(self.module_.parameters(), self.learning_rate)
            schedule = torch.optim.lr_scheduler.OneCycleLR(
                optimiser,
                self.learning_rate,
                self.max_steps + 1,
                pct_start=0.1,
                cycle_momentum=False,
            )

            def loss(chosen: Sequence[int]) -> Tensor:
                groups = self._forward(items, chosen)
                parts = [self._loss(out, mask, [targets[i] for i in g]) for g, out, mask in groups]
                return torch.stack(parts).sum() / len(chosen)

            lowest, best_step, best = np.inf, 0, None
            batches = _batches(training, [len(item) for item in items], self.batch_size, rng)
            for step in range(self.max_steps):
                if step % CHECK_EVERY == 0:
                    self.ignores_padding_ = self._ignores_padding(items[0])
                self.module_.train()
                optimiser.zero_grad()
                loss(next(batches)).backward()
                nn.utils.clip_grad_norm_(self.module_.parameters(), 1.0)
                optimiser.step()
                schedule.step()
                self.module_.eval()
                if len(held_out) and ((step + 1) % CHECK_EVERY == 0 or step + 1 == self.max_steps):
                    with torch.no_grad():
                        current = float(loss(held_out.tolist()))
                    if current < lowest - 1e-3:
                        best_step = step
                    if current < lowest:
                        lowest, best = current, copy.deepcopy(self.module_.state_dict())
                    if step - best_step >= self.patience:
                        break
        if best:
            self.module_.load_state_dict(best)
        self.n_steps_, self.ignores_padding_ = step + 1, self._ignores_padding(items[0])
        self.module_.cpu()

    @property
    def _device(self) -> str:
        found = "cuda" if torch.cuda.is_available() else "cpu"
        return found if self.device == "auto" else self.device

    def _build(self, outputs: int) -> nn.Module:
        if not isinstance(self.module, nn.Module):
            return self.module(self.n_channels_, outputs, **(self.module_params or {}))
        module = copy.deepcopy(self.module)
        for layer in module.modules():
            trained = any(weight.requires_grad for weight in layer.parameters(recurse=False))
            for name in ("reset_parameters", "_reset_parameters"):  # attention has the second
                if trained and hasattr(layer, name):
                    getattr(layer, name)()
        return module

    def tensors(self, X: Sequences) -> list[Tensor]:
        return [torch.tensor((x - self.mean_) / self.scale_, dtype=torch.float32) for x in X]

    def _call(self, items: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
        batch = pad_sequence(list(items), batch_first=True).to(self._device)
        lengths = torch.tensor([len(item) for item in items])
        mask = (torch.arange(batch.shape[1]) < lengths[:, None]).to(self._device)
        wanted = inspect.signature(self.module_.forward).parameters
        extras = {k: v for k, v in {"mask": mask, "lengths": lengths}.items() if k in wanted}
        outputs = self.module_(batch, **extras)
        outputs = outputs[0] if isinstance(outputs, tuple) else outputs  # as nn.LSTM returns
        if outputs.shape[:-1] not in (mask.shape, mask.shape[:1]):
            raise ValueError(
                f"The module turned {tuple(batch.shape)} into {tuple(outputs.shape)}, not into "
                "(batch, time, outputs) or (batch, outputs)."
            )
        return outputs, mask

    def _ignores_padding(self, item: Tensor) -> bool:
        self.module_.eval()
        with torch.no_grad():
            alone = self._call([item])[0][0]
            self.per_frame_ = alone.ndim == 2
            try:
                padded = self._call([item, torch.cat([item, item])])[0][0]
            except RuntimeError:  # a module for one fixed length
                return False
        return torch.allclose(alone, padded[: len(alone)], rtol=1e-4, atol=1e-5)

    def _forward(
        self, items: list[Tensor], chosen: Sequence[int]
    ) -> Iterator[tuple[list[int], Tensor, Tensor]]:
        """Groups of the chosen items that may share a batch, with their outputs and mask."""
        ordered = sorted(chosen, key=lambda index: -len(items[index]))
        for _, mates in groupby(ordered, lambda index: self.ignores_padding_ or len(items[index])):
            rest = list(mates)
            while rest:
                size = max(1, PREDICT_FRAMES // len(items[rest[0]]))
                group, rest = rest[:size], rest[size:]
                yield group, *self._call([items[index] for index in group])

    def _outputs(self, X: Sequences, read: Callable[[Tensor, Tensor], Tensor]) -> list[np.ndarray]:
        answers: dict[int, np.ndarray] = {}
        self.module_.to(self._device)
        with torch.no_grad():
            for group, outputs, mask in self._forward(self.tensors(X), range(len(X))):
                answers |= dict(zip(group, read(outputs, mask).double().cpu().numpy(), strict=True))
        self.module_.cpu()
        return [answers[index] for index in range(len(X))]


class TorchClassifier(_TorchEstimator, SequenceClassifier):
    __doc__ = _TorchEstimator.__doc__

    def _fit(self, X: Sequences, y: np.ndarray) -> None:
        if self.pool not in ("mean", "max", "last"):
            raise ValueError(f"pool must be 'mean', 'max' or 'last', not {self.pool!r}.")
        self._train(X, y.tolist(), len(self.classes_))

    def _running(self, outputs: Tensor, mask: Tensor) -> Tensor:
        """The class scores that each frame would give, were it the last."""
        if self.pool == "mean":
            return outputs.cumsum(1) / torch.ones_like(mask).cumsum(1)[..., None]
        return outputs.cummax(1).values if self.pool == "max" else outputs

    def _final(self, outputs: Tensor, mask: Tensor) -> Tensor:
        if outputs.shape[-1] != len(self.classes_):
            raise ValueError(
                f"The module has {outputs.shape[-1]} outputs for {len(self.classes_)} classes."
            )
        if outputs.ndim == 2:
            return outputs
        return self._running(outputs, mask)[torch.arange(len(mask)), mask.sum(1) - 1]

    def _loss(self, outputs: Tensor, mask: Tensor, targets: list[Any]) -> Tensor:
        labels = torch.tensor(targets, device=outputs.device)
        return functional.cross_entropy(self._final(outputs, mask), labels, reduction="sum")

    def _predict(self, X: Sequences) -> np.ndarray:
        return np.argmax(self._outputs(X, self._final), axis=1)

    @available_if(lambda self: getattr(self, "per_frame_", True))
    def predict_steps(self, X: Sequence[Any]) -> Sequences:
        """Class probabilities after each frame, (time, classes)."""
        items = self._input(X)
        steps = self._outputs(items, lambda *batch: self._running(*batch).softmax(-1))
        return [each[: len(item)] for each, item in zip(steps, items, strict=True)]


class TorchRegressor(_TorchEstimator, SequenceRegressor):
    __doc__ = _TorchEstimator.__doc__

    def _fit(self, X: Sequences, y: Sequences) -> None:
        frames = np.concatenate(y)
        self.target_mean_, self.target_scale_ = frames.mean(axis=0), spread(frames)
        scaled = [torch.tensor((t - self.target_mean_) / self.target_scale_).float() for t in y]
        self._train(X, scaled, frames.shape[1])

    def _loss(self, outputs: Tensor, mask: Tensor, targets: list[Any]) -> Tensor:
        wanted = pad_sequence(targets, batch_first=True).to(outputs.device)
        if outputs.shape != wanted.shape:
            raise ValueError(f"The module gave {tuple(outputs.shape)}, not {tuple(wanted.shape)}.")
        return (((outputs - wanted).square().mean(-1) * mask).sum(1) / mask.sum(1)).sum()

    def _predict(self, X: Sequences) -> Sequences:
        tracks = zip(self._outputs(X, lambda outputs, _: outputs), X, strict=True)
        return [track[: len(x)] * self.target_scale_ + self.target_mean_ for track, x in tracks]


def _batches(
    items: np.ndarray, lengths: Sequence[int], size: int, rng: np.random.RandomState
) -> Iterator[list[int]]:
    """Endless epochs. Lengths are blurred before sorting, so that batches differ between them."""
    while True:
        blurred = np.take(lengths, items) * rng.uniform(0.8, 1.25, len(items))
        batches = np.array_split(items[blurred.argsort()], -(-len(items) // size))
        yield from (batches[index].tolist() for index in rng.permutation(len(batches)))
