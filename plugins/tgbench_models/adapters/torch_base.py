"""The parameters, the fitting and the predictions that both torch estimators share."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator

import numpy as np
import torch
from numpy.typing import ArrayLike
from sklearn.utils import check_random_state
from torch import Tensor, nn

from tgbench_models import require
from tgbench_models.adapters import torch_batching, torch_devices, torch_module, torch_training
from tgbench_models.adapters.torch_batching import Answer, Items
from tgbench_models.adapters.torch_loop import Regimen, train
from tgbench_models.base import Seed, SequenceEstimator
from tgbench_models.sequences import Sequences, lengths_of, spread

POOLS = ("mean", "max", "last")


class TorchEstimator(SequenceEstimator):
    """Trains a module with a clipped gradient, on standardised channels, in batches of like
    length. Between calls the module is kept on the CPU, so that it unpickles anywhere."""

    def __init__(
        self,
        module: torch_module.ModuleChoice,
        module_params: torch_module.ModuleParams = None,
        pool: str = "mean",
        max_steps: int = 600,
        batch_size: int = 32,
        learning_rate: float = 0.01,
        validation_fraction: float = 0.125,
        patience: int = 200,
        device: torch_devices.Device = "auto",
        random_state: Seed = None,
        optimizer: torch_training.OptimizerChoice = "adam",
        weight_decay: float | None = None,
        schedule: str = "cycle",
        input_noise: float = 0,
        told_tempo: bool = False,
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
        self.optimizer = optimizer
        self.weight_decay = weight_decay
        self.schedule = schedule
        self.input_noise = input_noise
        self.told_tempo = told_tempo

    @abstractmethod
    def _summed_losses(self, answer: Answer, targets: list[Tensor]) -> Tensor:
        """One for each readout that is trained."""

    def check_params(self) -> None:
        """Raise a ValueError that names the first bad parameter."""
        torch_module.check(self.module, self.module_params)
        require.one_of("pool", [*POOLS, "auto"], self.pool)
        require.one_of("schedule", ["cycle", "flat"], self.schedule)
        require.counts(max_steps=self.max_steps, batch_size=self.batch_size, patience=self.patience)
        require.positive(learning_rate=self.learning_rate)
        share, decay = self.validation_fraction, self.weight_decay
        if not (require.is_finite(share) and 0 <= share < 1):
            require.refuse("validation_fraction", "a number from 0 to below 1", share)
        if decay is not None and not (require.is_finite(decay) and decay >= 0):
            require.refuse("weight_decay", "None or a number from 0 up", decay)
        require.not_negative(input_noise=self.input_noise)
        require.flags(told_tempo=self.told_tempo)
        if self.told_tempo and not torch_module.may_take(self.module, "dt"):
            require.refuse("told_tempo", "False unless the module's forward takes dt", True)
        torch_training.check_optimizer(self.optimizer)
        torch_devices.check_name(self.device)
        require.seed(self.random_state)

    def tensors(self, X: Sequences) -> list[Tensor]:
        """The (time, channels) arrays of X as `module_` takes them: standardised, on the CPU."""
        return [torch.tensor((x - self.mean_) / self.scale_, dtype=torch.float32) for x in X]

    def _items(self, X: Sequences, stretch: ArrayLike | None) -> Items:
        if not self.told_tempo:
            if stretch is not None:
                raise ValueError("stretch was given, but told_tempo is False.")
            return Items(self.tensors(X))
        stretches = np.asarray(np.nan if stretch is None else stretch, dtype=float)
        if stretches.shape != (len(X),) or not (np.isfinite(stretches) & (stretches > 0)).all():
            raise ValueError("With told_tempo, stretch must give each item a number above 0.")
        return Items(self.tensors(X), torch.tensor(1 / stretches, dtype=torch.float32))

    def _fit_module(
        self,
        X: Sequences,
        targets: list[Tensor],
        outputs: int,
        origins: ArrayLike | None,
        stretch: ArrayLike | None,
    ) -> int:
        """Returns which readout did best."""
        device = torch_devices.choose(self.device)
        rng = check_random_state(self.random_state)
        frames = np.concatenate(X)
        self.mean_, self.scale_ = frames.mean(axis=0), spread(frames)
        del frames  # with stretched copies, it can be a gigabyte
        items = self._items(X, stretch)
        split = torch_training.hold_out(len(X), origins, self.validation_fraction, rng)

        def mean_losses(module: nn.Module, chosen: list[int]) -> Tensor:
            noise = self.input_noise if module.training else 0
            sums = [
                self._summed_losses(answer, [targets[index] for index in group])
                for group, answer in self._answers(module, items, chosen, device, noise)
            ]
            return torch.stack(sums).sum(0) / len(chosen)

        def note_manner() -> None:
            self.per_frame_, self.ignores_padding_ = torch_batching.manner_of(
                self.module_, items, device
            )

        with torch_devices.seeded(device, rng.randint(2**31)), torch_devices.without_denormals():
            module = torch_module.build(self.module, self.module_params, self.n_channels_, outputs)
            self.module_ = module.to(device)
            optimizer = torch_training.make_optimizer(
                self.optimizer, module, self.learning_rate, self.weight_decay
            )
            batches = torch_training.batches(split.training, lengths_of(X), self.batch_size, rng)
            regimen = Regimen(self.schedule, self.max_steps, self.patience, self.batch_size)
            outcome = train(module, optimizer, regimen, split, batches, mean_losses, note_manner)
        self.n_steps_ = outcome.steps
        self.module_.cpu()
        self.device_ = str(device)
        trained = [weights for weights in self.module_.parameters() if weights.requires_grad]
        self.n_weights_ = sum(weights.numel() for weights in trained)
        return outcome.readout

    def _answers(
        self,
        module: nn.Module,
        items: Items,
        chosen: Iterable[int],
        device: torch.device,
        noise: float = 0,
    ) -> Iterator[tuple[list[int], Answer]]:
        def length(index: int) -> int:
            return len(items.frames[index])

        for group in torch_batching.groups(chosen, length, self.ignores_padding_):
            yield group, torch_batching.call(module, items.take(group), device, noise)

    def _read_all(
        self, X: Sequences, stretch: ArrayLike | None, read: Callable[[Answer], Tensor]
    ) -> list[np.ndarray]:
        """For each item its row of what `read` takes from an answer. A track keeps its padding."""
        device, items = torch_devices.choose(self.device), self._items(X, stretch)
        found: dict[int, np.ndarray] = {}
        self.module_.to(device)
        with torch.no_grad(), torch_devices.without_denormals():
            for group, answer in self._answers(self.module_, items, range(len(X)), device):
                found.update(zip(group, torch_devices.to_numpy(read(answer)), strict=True))
        self.module_.cpu()
        return [found[index] for index in range(len(X))]
