"""An echo state network: a fixed random recurrent layer, and a ridge readout."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.linear_model import Ridge
from sklearn.utils import check_random_state

from tgbench_models.base import SequenceClassifier, Sequences, spread
from tgbench_models.reservoirs import kernels as reservoir


class ESNClassifier(SequenceClassifier):
    """Leaky units with time constants of 1 to `horizon` frames. The readout sees the last state
    and the mean state."""

    def __init__(
        self,
        hidden: int = 200,
        spectral_radius: float = 0.95,
        input_scale: float = 1.0,
        horizon: float = 30,
        alpha: float = 1e-3,
        random_state: int | None = None,
    ) -> None:
        self.hidden = hidden
        self.spectral_radius = spectral_radius
        self.input_scale = input_scale
        self.horizon = horizon
        self.alpha = alpha
        self.random_state = random_state

    def _fit(self, X: Sequences, y: np.ndarray) -> None:
        self._require(["hidden"], ["spectral_radius", "input_scale", "horizon", "alpha"])
        rng, frames = check_random_state(self.random_state), np.concatenate(X)
        self.input_weights_ = rng.uniform(-1, 1, (self.n_channels_, self.hidden))
        self.input_weights_ *= self.input_scale / spread(frames)[:, None]
        self.bias_ = rng.uniform(-1, 1, self.hidden) - frames.mean(axis=0) @ self.input_weights_
        sources = rng.randint(self.hidden, size=(self.hidden, reservoir.FAN_IN)).astype(np.uint32)
        weights, matrix = rng.normal(size=sources.shape), np.zeros((self.hidden,) * 2)
        np.add.at(matrix, (np.arange(self.hidden)[:, None], sources), weights)
        weights = weights * self.spectral_radius / np.abs(np.linalg.eigvals(matrix)).max()
        leak = np.geomspace(1, 1 / self.horizon, self.hidden)
        self.reservoir_ = reservoir.Reservoir(sources, weights, leak)
        self._fit_clock(X)
        self.readout_ = Ridge(self.alpha).fit(self._final(X), np.eye(len(self.classes_))[y])

    def _fit_clock(self, X: Sequences) -> None:
        """For subclasses whose `_rates` are learned."""

    def _rates(self, frames: np.ndarray) -> np.ndarray:
        """The factor on every unit's speed, at each frame."""
        return np.ones(len(frames))

    def _drive(self, frames: np.ndarray) -> np.ndarray:
        return frames @ self.input_weights_ + self.bias_

    def _features(self, frames: np.ndarray) -> np.ndarray:
        return reservoir.states(self.reservoir_, self._drive(frames), self._rates(frames))

    def _final(self, X: Sequences) -> np.ndarray:
        return np.array([self._features(frames)[-1].copy() for frames in X])

    def _predict(self, X: Sequences) -> np.ndarray:
        return self.readout_.predict(self._final(X)).reshape(len(X), -1).argmax(axis=1)

    def predict_steps(self, X: Sequence[Any]) -> Sequences:
        """Class activations after each frame, (time, classes)."""
        items = self._input(X)
        return [self.readout_.predict(self._features(x)).reshape(len(x), -1) for x in items]
