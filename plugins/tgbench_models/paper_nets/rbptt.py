"""The recurrent network of Abu-Bakar & Chater: logistic units, backpropagation through time."""

from collections.abc import Sequence
from functools import partialmethod
from numbers import Integral

import numpy as np
from sklearn.utils import check_random_state

from tgbench_models.base import SequenceEstimator, Sequences
from tgbench_models.paper_nets import kernels, optimisers
from tgbench_models.paper_nets.network import Network, NetworkClassifier, NetworkRegressor

PREDICT_BATCH = 64


class Packing:
    """Orders frames by time, longest sequence first, so that a step is one block of rows."""

    def __init__(self, sequences: Sequences) -> None:
        self.lengths = np.array([len(frames) for frames in sequences])
        ranks = np.argsort(-self.lengths, kind="stable").argsort()
        steps = np.concatenate([np.arange(length) for length in self.lengths])
        self.bounds = np.concatenate([[0], np.bincount(steps).cumsum()])
        self.rows = self.bounds[steps] + ranks.repeat(self.lengths)

    def pack(self, sequences: Sequences, dtype: np.dtype, bias: bool = False) -> np.ndarray:
        width = sequences[0].shape[1]
        packed = np.ones((len(self.rows), width + bias), dtype)
        packed[self.rows, :width] = np.concatenate(sequences)
        return packed

    def unpack(self, packed: np.ndarray) -> Sequences:
        return np.split(packed[self.rows].astype(float), self.lengths.cumsum()[:-1])


class _RBPTT(Network, SequenceEstimator):
    """Full-batch training on the sum of squared errors, from a state of 0.5.

    window: offsets of input frames that extra outputs must give. The paper's nets A, B and C are
        (), (-2, -1, 0, 1, 2) and (2,).
    optimizer: "adam", which uses `learning_rate`, or "cg", the paper's conjugate gradient, which
        stops once an iteration gains less than `tol` and may `restart` every so many iterations.
    """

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
        random_state: int | None = None,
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

    def objective(self, X: Sequences, targets: Sequences) -> optimisers.Objective:
        """The function from flat weights to the loss and its gradient, for unscaled sequences."""
        packing = Packing(X)
        extended = [np.hstack([y, *self._windows(x)]) for x, y in zip(X, targets, strict=True)]
        inputs, Y = packing.pack(X, self._dtype, bias=True), packing.pack(extended, self._dtype)
        H, B, D = np.empty((3, len(Y), self.hidden), self._dtype)
        arguments = (inputs, packing.bounds, H, B, np.empty_like(Y), D, Y)
        return lambda weights: kernels.rbptt_gradient(weights, *arguments)

    @property
    def _dtype(self) -> np.dtype:
        # A line search compares losses that single precision cannot tell apart.
        return np.dtype(np.float64 if self.optimizer == "cg" else np.float32)

    def _windows(self, frames: np.ndarray) -> Sequences:
        reach = max(map(abs, self.window or [0]))
        padded = np.pad(frames, ((reach, reach), (0, 0)))
        return [padded[reach + offset :][: len(frames)] for offset in self.window or ()]

    def _train(self, X: Sequences, targets: Sequences) -> None:
        self._require(["hidden", "max_iter"], ["learning_rate", "init_range", "tol"])
        if self.optimizer not in ("adam", "cg"):
            raise ValueError(f"optimizer must be 'adam' or 'cg', not {self.optimizer!r}.")
        window = () if self.window is None else self.window
        if np.ndim(window) != 1 or not all(isinstance(offset, Integral) for offset in window):
            raise ValueError(f"window must list offsets, such as (2,), not {self.window!r}.")
        inputs, self.n_targets_ = X[0].shape[1], targets[0].shape[1]
        self.n_outputs_ = self.n_targets_ + inputs * len(window)
        size = (inputs + 1 + self.hidden) * self.hidden + (self.hidden + 1) * self.n_outputs_
        rng = check_random_state(self.random_state)
        weights = rng.uniform(-self.init_range, self.init_range, size).astype(self._dtype)
        objective = self.objective(X, targets)
        if self.optimizer == "adam":
            losses = optimisers.adam(objective, weights, self.max_iter, float(self.learning_rate))
        else:
            limits = (self.max_iter, self.tol, self.restart)
            losses = optimisers.conjugate_gradient(objective, weights, *limits)
        self.weights_, self.loss_curve_ = weights, np.array(losses)

    def _outputs(self, X: Sequences) -> Sequences:
        outputs, dtype = [], self.weights_.dtype
        for start in range(0, len(X), PREDICT_BATCH):
            batch = X[start : start + PREDICT_BATCH]
            packing = Packing(batch)
            inputs = packing.pack(batch, dtype, bias=True)
            H, B = np.empty((2, len(inputs), self.hidden), dtype)
            A = np.empty((len(inputs), self.n_outputs_), dtype)
            kernels.rbptt_forward(self.weights_, inputs, packing.bounds, H, B, A)
            outputs += packing.unpack(A[:, : self.n_targets_])
        return outputs


class RBPTTClassifier(_RBPTT, NetworkClassifier):
    __doc__ = _RBPTT.__doc__


class RBPTTRegressor(_RBPTT, NetworkRegressor):
    __doc__ = _RBPTT.__doc__
    __init__ = partialmethod(_RBPTT.__init__, learning_rate=0.04)
