"""The parameters, the training loop and the predictions that both torch estimators share."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator

import numpy as np
import torch
from sklearn.utils import check_random_state
from torch import Tensor, nn

from tgbench_models import require
from tgbench_models.adapters import torch_batching, torch_devices, torch_module, torch_training
from tgbench_models.adapters.torch_batching import Answer
from tgbench_models.base import Seed, SequenceEstimator
from tgbench_models.sequences import Sequences, spread

CHECK_EVERY = 25  # steps between looks at the held-out items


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

    @abstractmethod
    def _summed_loss(self, answer: Answer, targets: list[Tensor]) -> Tensor: ...

    def check_params(self) -> None:
        """Raise a ValueError that names the first bad parameter."""
        torch_module.check(self.module, self.module_params)
        require.one_of("pool", ["mean", "max", "last"], self.pool)
        require.counts(max_steps=self.max_steps, batch_size=self.batch_size, patience=self.patience)
        require.positive(learning_rate=self.learning_rate)
        share, decay = self.validation_fraction, self.weight_decay
        if not (require.is_finite(share) and 0 <= share < 1):
            require.refuse("validation_fraction", "a number from 0 to below 1", share)
        if decay is not None and not (require.is_finite(decay) and decay >= 0):
            require.refuse("weight_decay", "None or a number from 0 up", decay)
        torch_training.check_optimizer(self.optimizer)
        torch_devices.check_name(self.device)
        require.seed(self.random_state)

    def tensors(self, X: Sequences) -> list[Tensor]:
        """The (time, channels) arrays of X as `module_` takes them: standardised, on the CPU."""
        return [torch.tensor((x - self.mean_) / self.scale_, dtype=torch.float32) for x in X]

    def _fit_module(self, X: Sequences, targets: list[Tensor], outputs: int) -> None:
        device = torch_devices.choose(self.device)
        rng = check_random_state(self.random_state)
        frames = np.concatenate(X)
        self.mean_, self.scale_ = frames.mean(axis=0), spread(frames)
        shuffled = rng.permutation(len(X))
        with torch_devices.seeded(device, rng.randint(2**31)):
            module = torch_module.build(self.module, self.module_params, self.n_channels_, outputs)
            self.module_ = module.to(device)
            self._train(self.tensors(X), targets, shuffled, device, rng)
        self.module_.cpu()
        self.device_ = str(device)
        trained = [weights for weights in self.module_.parameters() if weights.requires_grad]
        self.n_weights_ = sum(weights.numel() for weights in trained)

    def _train(
        self,
        items: list[Tensor],
        targets: list[Tensor],
        shuffled: np.ndarray,
        device: torch.device,
        rng: np.random.RandomState,
    ) -> None:
        def mean_loss(chosen: list[int]) -> Tensor:
            sums = [
                self._summed_loss(answer, [targets[index] for index in group])
                for group, answer in self._answers(items, chosen, device)
            ]
            return torch.stack(sums).sum() / len(chosen)

        held_out, training = np.split(shuffled, [int(len(items) * self.validation_fraction)])
        lengths = np.array([len(item) for item in items])
        batches = torch_training.batches(training, lengths, self.batch_size, rng)
        optimizer = torch_training.make_optimizer(
            self.optimizer, self.module_, self.learning_rate, self.weight_decay
        )
        # An optimiser that the user makes may give each group of weights a rate of its own.
        peaks = [group["lr"] for group in optimizer.param_groups]
        stopping = torch_training.EarlyStopping(self.module_, self.patience)
        for step in range(self.max_steps):
            if step % CHECK_EVERY == 0:  # a module may come to mind padding as it learns
                self._note_manner(items[0], device)
            for group, peak in zip(optimizer.param_groups, peaks, strict=True):
                group["lr"] = torch_training.one_cycle(step, self.max_steps, peak)
            self.module_.train()
            optimizer.zero_grad()
            mean_loss(next(batches)).backward()
            nn.utils.clip_grad_norm_(self.module_.parameters(), 1.0)
            optimizer.step()
            self.module_.eval()
            self.n_steps_ = step + 1
            check_due = self.n_steps_ % CHECK_EVERY == 0 or self.n_steps_ == self.max_steps
            if check_due and len(held_out) > 0:
                with torch.no_grad():
                    stopping.note(step, float(mean_loss(held_out.tolist())))
                if stopping.is_due(step):
                    break
        stopping.restore_best()
        self._note_manner(items[0], device)

    def _note_manner(self, item: Tensor, device: torch.device) -> None:
        manner = torch_batching.manner_of(self.module_, item, device)
        self.per_frame_ = manner.per_frame
        self.ignores_padding_ = manner.ignores_padding

    def _answers(
        self, items: list[Tensor], chosen: Iterable[int], device: torch.device
    ) -> Iterator[tuple[list[int], Answer]]:
        for group in torch_batching.groups(items, chosen, mix_lengths=self.ignores_padding_):
            batch = [items[index] for index in group]
            yield group, torch_batching.call(self.module_, batch, device)

    def _read_all(self, X: Sequences, read: Callable[[Answer], Tensor]) -> list[np.ndarray]:
        """For each item its row of what `read` takes from an answer. A track keeps its padding."""
        device = torch_devices.choose(self.device)
        found: dict[int, np.ndarray] = {}
        self.module_.to(device)
        with torch.no_grad():
            for group, answer in self._answers(self.tensors(X), range(len(X)), device):
                found.update(zip(group, torch_devices.to_numpy(read(answer)), strict=True))
        self.module_.cpu()
        return [found[index] for index in range(len(X))]
