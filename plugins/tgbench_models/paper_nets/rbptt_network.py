"""How the network of Abu-Bakar & Chater is trained and run."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from sklearn.utils import check_random_state

from tgbench_models import require
from tgbench_models.base import Seed
from tgbench_models.paper_nets import optimisers, rbptt_kernels
from tgbench_models.paper_nets.network import Network
from tgbench_models.paper_nets.packing import Packing
from tgbench_models.sequences import Sequences, lengths_of

PREDICT_BATCH = 64
# Up to this many frames a start takes a few seconds. Beyond, a second one would be felt.
FEW_FRAMES = 10_000


class _Start(NamedTuple):
    fitted: bool
    weights: np.ndarray
    losses: list[float]


class RBPTTNetwork(Network):
    """Full-batch training on the sum of squared errors, from a state of 0.5."""

    OUTPUT_RANGE = (0.0, 1.0)

    def __init__(
        self,
        hidden: int = 24,
        window: Sequence[int] | None = (),
        optimizer: str = "adam",
        max_iter: int = 3000,
        learning_rate: float = 0.01,
        tol: float = 1e-4,
        restart: int | None = None,
        init_range: float = 0.5,
        scale: bool = True,
        random_state: Seed = None,
        warm_start: bool = False,
        n_init: int | Literal["auto"] = "auto",
    ) -> None:
        self.hidden = hidden
        self.window = window
        self.optimizer = optimizer
        self.max_iter = max_iter
        self.learning_rate = learning_rate
        self.tol = tol
        self.restart = restart
        self.init_range = init_range
        self.scale = scale
        self.random_state = random_state
        self.warm_start = warm_start
        self.n_init = n_init

    def check_params(self) -> None:
        """Raise a ValueError that names the first bad parameter."""
        require.counts(hidden=self.hidden, max_iter=self.max_iter)
        if self.window is not None and not _lists_offsets(self.window):
            require.refuse("window", "a list of offsets, such as (2,)", self.window)
        require.one_of("optimizer", ["adam", "cg"], self.optimizer)
        require.positive(learning_rate=self.learning_rate, tol=self.tol, init_range=self.init_range)
        if self.restart is not None:
            require.counts(restart=self.restart)
        if self.n_init != "auto":
            require.counts(n_init=self.n_init)
        require.flags(scale=self.scale, warm_start=self.warm_start)
        require.seed(self.random_state)

    def objective(self, X: Sequences, targets: Sequences) -> optimisers.Objective:
        """The function from flat weights to the loss and its gradient.

        X and `targets` are lists of (time, channels) and (time, outputs) arrays, and are not
        scaled. The weights are laid out as `weights_` is.
        """
        packing = Packing(X)
        wanted = [self._with_window(target, x) for target, x in zip(targets, X, strict=True)]
        inputs = packing.pack(X, self._dtype, bias=True)
        Y = packing.pack(wanted, self._dtype)
        H, B, D = np.empty((3, len(Y), self.hidden), self._dtype)
        A = np.empty_like(Y)

        def loss_and_gradient(weights: np.ndarray) -> tuple[float, np.ndarray]:
            return rbptt_kernels.loss_and_gradient(weights, inputs, packing.bounds, H, B, A, D, Y)

        return loss_and_gradient

    @property
    def _dtype(self) -> np.dtype:
        # A line search compares losses that single precision cannot tell apart.
        return np.dtype(np.float64 if self.optimizer == "cg" else np.float32)

    @property
    def _offsets(self) -> list[int]:
        return [] if self.window is None else list(self.window)

    def _with_window(self, target: np.ndarray, frames: np.ndarray) -> np.ndarray:
        """The target, and beside it the input at each offset. Beyond the ends that is zero."""
        reach = max((abs(offset) for offset in self._offsets), default=0)
        padded = np.pad(frames, ((reach, reach), (0, 0)))
        columns = [target]
        for offset in self._offsets:
            start = reach + offset
            columns.append(padded[start : start + len(frames)])
        return np.hstack(columns)

    @abstractmethod
    def _is_fit(self, outputs: Sequences, targets: Sequences) -> bool:
        """Whether the training set is learned, so that no further start is needed."""

    def _train(self, X: Sequences, targets: Sequences) -> None:
        inputs = X[0].shape[1]
        self.n_targets_ = targets[0].shape[1]
        self.n_outputs_ = self.n_targets_ + inputs * len(self._offsets)
        size = (inputs + 1 + self.hidden) * self.hidden + (self.hidden + 1) * self.n_outputs_
        objective = self.objective(X, targets)
        starts = []
        for weights in self._first_weights(size, self._most_starts(X)):
            self.weights_ = weights.astype(self._dtype)
            losses = self._descend(objective, self.weights_)
            starts.append(_Start(self._is_fit(self._outputs(X), targets), self.weights_, losses))
            if starts[-1].fitted:
                break
        best = min(starts, key=lambda start: (not start.fitted, min(start.losses)))
        self.weights_ = best.weights
        self.n_weights_ = size
        self.n_starts_ = len(starts)
        self.loss_curve_ = np.array(best.losses)

    def _most_starts(self, X: Sequences) -> int:
        if self.n_init == "auto":
            return 2 if lengths_of(X).sum() <= FEW_FRAMES else 1
        return self.n_init

    def _first_weights(self, size: int, starts: int) -> np.ndarray:
        """One row for each start."""
        if self.warm_start and hasattr(self, "weights_"):
            if self.weights_.size != size:
                raise ValueError("With warm_start, the sizes of the layers may not change.")
            return self.weights_[None]
        rng = check_random_state(self.random_state)
        return rng.uniform(-self.init_range, self.init_range, (starts, size))

    def _descend(self, objective: optimisers.Objective, weights: np.ndarray) -> list[float]:
        if self.optimizer == "adam":
            return optimisers.adam(objective, weights, self.max_iter, float(self.learning_rate))
        return optimisers.conjugate_gradient(
            objective, weights, self.max_iter, self.tol, self.restart
        )

    def _outputs(self, X: Sequences) -> Sequences:
        dtype = self.weights_.dtype
        outputs = []
        for start in range(0, len(X), PREDICT_BATCH):
            batch = X[start : start + PREDICT_BATCH]
            packing = Packing(batch)
            inputs = packing.pack(batch, dtype, bias=True)
            H, B = np.empty((2, len(inputs), self.hidden), dtype)
            A = np.empty((len(inputs), self.n_outputs_), dtype)
            rbptt_kernels.forward(self.weights_, inputs, packing.bounds, H, B, A)
            outputs += packing.unpack(A[:, : self.n_targets_])
        return outputs


def _lists_offsets(window: object) -> bool:
    if isinstance(window, np.ndarray):
        window = window.tolist()
    if not isinstance(window, list | tuple | range):
        return False
    return all(require.is_whole(offset) for offset in window)
