"""The networks of Wang, Liu & Ahalt: Elman's, and theirs with several context layers."""

from collections.abc import Sequence
from functools import partialmethod
from typing import Any

import numpy as np
from sklearn.utils import check_random_state

from tgbench_models.base import SequenceEstimator, Sequences
from tgbench_models.lanes import LANES, aligned_zeros
from tgbench_models.paper_nets import kernels
from tgbench_models.paper_nets.network import Network, NetworkClassifier, NetworkRegressor


class _Elman(Network, SequenceEstimator):
    """Units are tanh(a / 2). The contexts copy the last hidden states and get no gradient.

    max_iter: sequences presented; the weights change after every frame.
    anneal: lower the learning rate linearly to 0 over the fit.
    warm_start: go on from the last fit. Hidden units that are added start with zero weights, as
        in the paper; with these units they then get no gradient, and stay silent.
    """

    OUTPUT_RANGE = (-1.0, 1.0)

    def __init__(
        self,
        hidden: int = 32,
        contexts: int = 1,
        learning_rate: float = 0.01,
        max_iter: int = 40_000,
        init_range: float = 1.0,
        anneal: bool = True,
        shuffle: bool = True,
        scale: bool = True,
        warm_start: bool = False,
        random_state: int | None = None,
    ) -> None:
        self.hidden = hidden
        self.contexts = contexts
        self.learning_rate = learning_rate
        self.max_iter = max_iter
        self.init_range = init_range
        self.anneal = anneal
        self.shuffle = shuffle
        self.scale = scale
        self.warm_start = warm_start
        self.random_state = random_state

    def _train(self, X: Sequences, targets: Sequences) -> None:
        self._require(["hidden", "contexts", "max_iter"], ["learning_rate", "init_range"])
        rng = check_random_state(self.random_state)
        inputs, outputs = X[0].shape[1], targets[0].shape[1]
        shapes = (1 + inputs + self.contexts * self.hidden, self.hidden), (outputs, 1 + self.hidden)
        if self.warm_start and hasattr(self, "hidden_weights_"):
            self._grow(*shapes)
        else:
            self.hidden_weights_, self.output_weights_ = (
                rng.uniform(-self.init_range, self.init_range, shape).astype(np.float32)
                for shape in shapes
            )
        passes = np.tile(np.arange(len(X)), (-(-self.max_iter // len(X)), 1))
        if self.shuffle:
            passes = rng.random_sample(passes.shape).argsort(axis=1)
        last = 0 if self.anneal else self.learning_rate
        rates = np.linspace(self.learning_rate, last, self.max_iter, endpoint=False)
        Y = np.concatenate(targets, dtype=np.float32)
        self._present(X, Y, passes.ravel()[: self.max_iter], rates)

    def _grow(self, hidden_shape: tuple[int, int], output_shape: tuple[int, int]) -> None:
        W, V = self.hidden_weights_, self.output_weights_
        old, context = W.shape[1], hidden_shape[0] - self.contexts * self.hidden
        added = self.hidden - old
        if added < 0 or len(W) != context + self.contexts * old or len(V) != output_shape[0]:
            raise ValueError(
                "With warm_start, only the number of hidden units may change: upwards."
            )
        blocks = np.pad(W[context:].reshape(self.contexts, old, old), ((0, 0), (0, added), (0, 0)))
        self.hidden_weights_ = np.pad(np.vstack([W[:context], *blocks]), ((0, 0), (0, added)))
        self.output_weights_ = np.pad(V, ((0, 0), (0, added)))

    def _present(
        self, X: Sequences, Y: np.ndarray, order: np.ndarray, rates: np.ndarray, states: int = 0
    ) -> tuple[Sequences, Sequences]:
        """The outputs and the first `states` hidden units, for the sequences shown at rate 0."""
        bounds = np.cumsum([0, *map(len, X)])
        filled = [
            np.zeros((bounds[-1], n), np.float32) for n in (len(self.output_weights_), states)
        ]
        frames = np.ones((bounds[-1], 1 + X[0].shape[1]), np.float32)
        frames[:, 1:] = np.concatenate(X)
        hidden = self.hidden_weights_.shape[1]
        W, V = _padded(self.hidden_weights_), _padded(self.output_weights_[:, 1:], 1)
        V[:, -1] = self.output_weights_[:, 0]
        kernels.elman(frames, Y, bounds, order, rates.astype(np.float32), W, V, hidden, *filled)
        if rates.any():
            self.hidden_weights_ = W[:, :hidden].copy()
            self.output_weights_ = np.hstack([V[:, -1:], V[:, :hidden]])
        outputs, activity = (np.split(array.astype(float), bounds[1:-1]) for array in filled)
        return outputs, activity

    def _run(self, X: Sequences, states: int = 0) -> tuple[Sequences, Sequences]:
        return self._present(
            X, np.zeros((0, 0), np.float32), np.arange(len(X)), np.zeros(len(X)), states
        )

    def _outputs(self, X: Sequences) -> Sequences:
        return self._run(X)[0]


def _padded(weights: np.ndarray, extra: int = 0) -> np.ndarray:
    rows, units = weights.shape
    padded = aligned_zeros(rows, units + -units % LANES + extra)
    padded[:, :units] = weights
    return padded


class ElmanClassifier(_Elman, NetworkClassifier):
    __doc__ = _Elman.__doc__


class ElmanRegressor(_Elman, NetworkRegressor):
    __doc__ = _Elman.__doc__
    __init__ = partialmethod(_Elman.__init__, learning_rate=0.1)

    def hidden_states(self, X: Sequence[Any]) -> Sequences:
        """The hidden units' activity, (time, hidden)."""
        return self._run(self.input_scaling_.apply(self._input(X)), self.hidden)[1]


class ModifiedElmanClassifier(ElmanClassifier):
    """`ElmanClassifier` with three contexts by default."""

    __init__ = partialmethod(_Elman.__init__, hidden=16, contexts=3)


class ModifiedElmanRegressor(ElmanRegressor):
    """`ElmanRegressor` with three contexts by default."""

    __init__ = partialmethod(_Elman.__init__, hidden=16, contexts=3, learning_rate=0.1)
