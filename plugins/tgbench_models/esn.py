"""An echo state network: a fixed random recurrent layer, and a ridge readout."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numba import njit
from sklearn.linear_model import Ridge
from sklearn.utils import check_random_state

from tgbench_models.base import SequenceClassifier, Sequences, spread

FAN_IN = 8


@njit(cache=True, fastmath=True, nogil=True)
def _states(
    drive: np.ndarray, sources: np.ndarray, weights: np.ndarray, leak: np.ndarray
) -> np.ndarray:
    """Each frame's state, and beside it the mean state so far."""
    length, units = drive.shape
    state, total = np.zeros(units), np.zeros(units)
    states = np.empty((length, 2 * units))
    for t in range(length):
        for unit in range(units):
            a = drive[t, unit]
            for k in range(FAN_IN):
                a += weights[unit, k] * state[sources[unit, k]]
            # Softsign saturates like tanh, at a fraction of its cost.
            states[t, unit] = state[unit] + leak[unit] * (a / (1 + abs(a)) - state[unit])
        for unit in range(units):
            state[unit] = states[t, unit]
            total[unit] += state[unit]
            states[t, units + unit] = total[unit] / (t + 1)
    return states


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
        self.sources_ = rng.randint(self.hidden, size=(self.hidden, FAN_IN)).astype(np.uint32)
        weights, matrix = rng.normal(size=self.sources_.shape), np.zeros((self.hidden,) * 2)
        np.add.at(matrix, (np.arange(self.hidden)[:, None], self.sources_), weights)
        self.weights_ = weights * self.spectral_radius / np.abs(np.linalg.eigvals(matrix)).max()
        self.leak_ = np.geomspace(1, 1 / self.horizon, self.hidden)
        self.readout_ = Ridge(self.alpha).fit(self._final(X), np.eye(len(self.classes_))[y])

    def _features(self, frames: np.ndarray) -> np.ndarray:
        drive = frames @ self.input_weights_ + self.bias_
        return _states(drive, self.sources_, self.weights_, self.leak_)

    def _final(self, X: Sequences) -> np.ndarray:
        return np.array([self._features(frames)[-1].copy() for frames in X])

    def _predict(self, X: Sequences) -> np.ndarray:
        return self.readout_.predict(self._final(X)).reshape(len(X), -1).argmax(axis=1)

    def predict_steps(self, X: Sequence[Any]) -> Sequences:
        """Class activations after each frame, (time, classes)."""
        items = self._input(X)
        return [self.readout_.predict(self._features(x)).reshape(len(x), -1) for x in items]
