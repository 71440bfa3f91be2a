"""An echo state network: a fixed random recurrent layer, and a ridge readout."""

import numpy as np
from sklearn.linear_model import Ridge
from sklearn.utils import check_random_state

from tgbench_models import require
from tgbench_models.base import Seed, SequenceClassifier, as_probabilities
from tgbench_models.reservoirs import kernels
from tgbench_models.sequences import Sequences, SequencesLike, spread


class ESNClassifier(SequenceClassifier):
    """Classify sequences with a fixed random recurrent layer, of which only the readout learns.

    The readout sees the last state and the mean state. `X` is a list of (time, channels) arrays,
    and `y` has one label for each.

    Parameters
    ----------
    hidden : int, default=200
        The number of leaky units.
    spectral_radius : float, default=0.95
        The size of the recurrent weights' largest eigenvalue.
    input_scale : float, default=1.0
        The largest input weight, for channels of unit variance.
    horizon : float, default=30
        The units' time constants run from 1 frame to this many.
    alpha : float, default=1e-3
        The readout's ridge penalty.
    random_state : int, RandomState or None, default=None
        Seeds the fixed weights.

    Examples
    --------
    >>> from tgbench_models import ESNClassifier
    >>> net = ESNClassifier(random_state=0).fit([[0, 1, 2], [2, 1, 0]], ["up", "down"])
    >>> net.predict([[0, 0, 1, 2]]).tolist()
    ['up']
    >>> net.predict_proba([[0, 1, 2]]).round(2).tolist()
    [[0.0, 1.0]]
    """

    def __init__(
        self,
        hidden: int = 200,
        spectral_radius: float = 0.95,
        input_scale: float = 1.0,
        horizon: float = 30,
        alpha: float = 1e-3,
        random_state: Seed = None,
    ) -> None:
        self.hidden = hidden
        self.spectral_radius = spectral_radius
        self.input_scale = input_scale
        self.horizon = horizon
        self.alpha = alpha
        self.random_state = random_state

    def check_params(self) -> None:
        """Raise a ValueError that names the first bad parameter."""
        require.counts(hidden=self.hidden)
        require.positive(
            spectral_radius=self.spectral_radius,
            input_scale=self.input_scale,
            horizon=self.horizon,
            alpha=self.alpha,
        )
        require.seed(self.random_state)

    def predict_proba(self, X: SequencesLike) -> np.ndarray:
        """The readout's activations, cut at 0 and as shares of their sum, (items, classes)."""
        return as_probabilities(self._read_out(self._last_features(self._queries(X))))

    def predict_steps(self, X: SequencesLike) -> Sequences:
        """For each item, the class activations after each frame, (time, classes)."""
        return [self._read_out(self._features(frames)) for frames in self._queries(X)]

    def _predict(self, X: Sequences) -> np.ndarray:
        return self._read_out(self._last_features(X)).argmax(axis=1)

    def _fit(self, X: Sequences, y: np.ndarray) -> None:
        rng = check_random_state(self.random_state)
        frames = np.concatenate(X)
        self.input_weights_ = rng.uniform(-1, 1, (self.n_channels_, self.hidden))
        self.input_weights_ *= self.input_scale / spread(frames)[:, None]
        self.bias_ = rng.uniform(-1, 1, self.hidden) - frames.mean(axis=0) @ self.input_weights_
        self.reservoir_ = self._drawn_reservoir(rng)
        codes = np.eye(len(self.classes_))[y]
        self.readout_ = Ridge(self.alpha).fit(self._last_features(X), codes)
        self.n_weights_ = self.readout_.coef_.size + len(self.classes_)

    def _drawn_reservoir(self, rng: np.random.RandomState) -> kernels.Reservoir:
        sources = rng.randint(self.hidden, size=(self.hidden, kernels.FAN_IN)).astype(np.uint32)
        weights = rng.normal(size=sources.shape)
        matrix = np.zeros((self.hidden, self.hidden))
        np.add.at(matrix, (np.arange(self.hidden)[:, None], sources), weights)
        weights = weights * self.spectral_radius / np.abs(np.linalg.eigvals(matrix)).max()
        leak = np.geomspace(1, 1 / self.horizon, self.hidden)
        return kernels.Reservoir(sources, weights, leak)

    def _drive(self, frames: np.ndarray) -> np.ndarray:
        return frames @ self.input_weights_ + self.bias_

    def _features(self, frames: np.ndarray) -> np.ndarray:
        return kernels.states(self.reservoir_, self._drive(frames))

    def _last_features(self, X: Sequences) -> np.ndarray:
        # A copy, since a view would keep all of the item's states alive.
        return np.array([self._features(frames)[-1].copy() for frames in X])

    def _read_out(self, features: np.ndarray) -> np.ndarray:
        # Ridge drops the axis of a single class.
        return self.readout_.predict(features).reshape(len(features), -1)
