"""How an Elman network's weights are drawn, grown and handed to the kernel."""

import math
from typing import NamedTuple

import numpy as np
from sklearn.utils import check_random_state

from tgbench_models import require
from tgbench_models.base import Seed
from tgbench_models.lanes import LANES, aligned_zeros
from tgbench_models.paper_nets import elman_kernels
from tgbench_models.paper_nets.network import Network
from tgbench_models.sequences import Sequences, bounds_of

NO_TARGETS = np.zeros((0, 0), np.float32)
LARGEST = 1e30


class Activity(NamedTuple):
    """For each sequence, (time, outputs) and (time, hidden units)."""

    outputs: Sequences
    states: Sequences


class ElmanNetwork(Network):
    """Units are tanh(a / 2). The contexts copy the last hidden states and get no gradient.

    `hidden_weights_` is (bias + inputs + contexts × hidden, hidden), and `output_weights_` is
    (outputs, bias + hidden).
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
        random_state: Seed = None,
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

    def check_params(self) -> None:
        """Raise a ValueError that names the first bad parameter."""
        require.counts(hidden=self.hidden, contexts=self.contexts, max_iter=self.max_iter)
        require.positive(learning_rate=self.learning_rate, init_range=self.init_range)
        require.flags(
            anneal=self.anneal, shuffle=self.shuffle, scale=self.scale, warm_start=self.warm_start
        )
        require.seed(self.random_state)

    def _train(self, X: Sequences, targets: Sequences) -> None:
        rng = check_random_state(self.random_state)
        inputs, outputs = X[0].shape[1], targets[0].shape[1]
        if self.warm_start and hasattr(self, "hidden_weights_"):
            self._grow(inputs, outputs, rng)
        else:
            sources = 1 + inputs + self.contexts * self.hidden
            self.hidden_weights_ = self._drawn((sources, self.hidden), rng)
            self.output_weights_ = self._drawn((outputs, 1 + self.hidden), rng)
        self.n_weights_ = self.hidden_weights_.size + self.output_weights_.size
        last_rate = 0 if self.anneal else self.learning_rate
        rates = np.linspace(self.learning_rate, last_rate, self.max_iter, endpoint=False)
        self._present(X, np.concatenate(targets, dtype=np.float32), self._order(len(X), rng), rates)

    def _drawn(self, shape: tuple[int, int], rng: np.random.RandomState) -> np.ndarray:
        return rng.uniform(-self.init_range, self.init_range, shape).astype(np.float32)

    def _order(self, items: int, rng: np.random.RandomState) -> np.ndarray:
        """Which item is shown at each of the `max_iter` turns."""
        passes = math.ceil(self.max_iter / items)
        if self.shuffle:
            order = rng.random_sample((passes, items)).argsort(axis=1).ravel()
        else:
            order = np.tile(np.arange(items), passes)
        return order[: self.max_iter]

    def _grow(self, inputs: int, outputs: int, rng: np.random.RandomState) -> None:
        """Add hidden units with zero weights, so that the outputs stay as they are.

        Their biases are random: a unit whose activity is 0 too would never get a gradient.
        """
        W, V = self.hidden_weights_, self.output_weights_
        before = W.shape[1]
        added = self.hidden - before
        first_context = 1 + inputs
        if added < 0 or len(W) != first_context + self.contexts * before or len(V) != outputs:
            raise ValueError(
                "With warm_start, only the number of hidden units may change: upwards."
            )
        rows = [W[:first_context]]
        for context in np.split(W[first_context:], self.contexts):
            rows.append(np.pad(context, ((0, added), (0, 0))))
        self.hidden_weights_ = np.pad(np.vstack(rows), ((0, 0), (0, added)))
        self.hidden_weights_[:1, before:] = self._drawn((1, added), rng)
        self.output_weights_ = np.pad(V, ((0, 0), (0, added)))

    def _outputs(self, X: Sequences) -> Sequences:
        return self._run(X).outputs

    def _run(self, X: Sequences, n_states: int = 0) -> Activity:
        return self._present(X, NO_TARGETS, np.arange(len(X)), np.zeros(len(X)), n_states)

    def _present(
        self, X: Sequences, Y: np.ndarray, order: np.ndarray, rates: np.ndarray, n_states: int = 0
    ) -> Activity:
        """Show the items in `order`, each at its learning rate.

        Those shown at rate 0 leave their outputs, and their first `n_states` hidden units.
        """
        bounds = bounds_of(X)
        frames = np.ones((bounds[-1], 1 + X[0].shape[1]), np.float32)
        # Times a step of 0, an infinite input would turn the weights into NaN.
        frames[:, 1:] = np.concatenate(X).clip(-LARGEST, LARGEST)
        outputs = np.zeros((len(frames), len(self.output_weights_)), np.float32)
        states = np.zeros((len(frames), n_states), np.float32)
        hidden = self.hidden_weights_.shape[1]
        W = _in_whole_vectors(self.hidden_weights_)
        V = _in_whole_vectors(self.output_weights_[:, 1:], extra_columns=1)
        V[:, -1] = self.output_weights_[:, 0]  # the kernel wants the bias last
        rates = rates.astype(np.float32)
        elman_kernels.elman(frames, Y, bounds, order, rates, W, V, hidden, outputs, states)
        if rates.any():
            self.hidden_weights_ = W[:, :hidden].copy()
            self.output_weights_ = np.hstack([V[:, -1:], V[:, :hidden]])
        cuts = bounds[1:-1]
        return Activity(np.split(outputs.astype(float), cuts), np.split(states.astype(float), cuts))


def _in_whole_vectors(weights: np.ndarray, extra_columns: int = 0) -> np.ndarray:
    rows, units = weights.shape
    padded = aligned_zeros(rows, LANES * math.ceil(units / LANES) + extra_columns)
    padded[:, :units] = weights
    return padded
