"""Two proposals of Wang et al., section 6: estimate the tempo, and set a recurrent net's time
constant by it. Both are the echo state network with a clock, so `esn` is their control."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.linear_model import Ridge

from tgbench_models.base import Sequences, spread
from tgbench_models.reservoirs import kernels as reservoir
from tgbench_models.reservoirs.esn import ESNClassifier

PREDICTOR_FRAMES = 20_000


class _Clocked(ESNClassifier):
    """`adaptation` is how strongly the clock follows the input."""

    def __init__(
        self,
        hidden: int = 200,
        spectral_radius: float = 0.95,
        input_scale: float = 1.0,
        horizon: float = 30,
        alpha: float = 1e-3,
        adaptation: float = 1.0,
        random_state: int | None = None,
    ) -> None:
        super().__init__(hidden, spectral_radius, input_scale, horizon, alpha, random_state)
        self.adaptation = adaptation

    def _fit_clock(self, X: Sequences) -> None:
        self._require(positive=["adaptation"])
        self.spread_ = spread(np.concatenate(X))

    def rates(self, X: Sequence[Any]) -> Sequences:
        """The clock's speed at each frame; 1 is that of the training items."""
        return list(map(self._rates, self._input(X)))

    def _changes(self, frames: np.ndarray) -> np.ndarray:
        return np.diff(frames, axis=0, prepend=frames[:1]) / self.spread_


class TauNetClassifier(_Clocked):
    """Adapts its time constant, frame by frame, to lower its error in predicting the input."""

    def _fit_clock(self, X: Sequences) -> None:
        super()._fit_clock(X)
        sample = X[:: 1 + sum(map(len, X)) // PREDICTOR_FRAMES]
        changes = np.concatenate(list(map(self._changes, sample)))
        rates = [np.ones(len(frames)) for frames in sample]
        # The predictor and the training items' tempos depend on each other, so they take turns.
        for _ in range(3):
            before = np.concatenate(list(map(self._states_before, sample, rates)))
            fit = Ridge(1.0, fit_intercept=False).fit(
                before * np.concatenate(rates)[:, None], changes
            )
            self.predictor_ = np.ascontiguousarray(fit.coef_).reshape(self.n_channels_, -1)
            power = np.square(before @ self.predictor_.T).sum(axis=1).mean()
            self.gain_ = 0.05 * self.adaptation / (power or 1)
            rates = list(map(self._rates, sample))

    def _states_before(self, frames: np.ndarray, rates: np.ndarray) -> np.ndarray:
        after = reservoir.states(self.reservoir_, self._drive(frames), rates)[:, : self.hidden]
        return np.pad(after[:-1], ((1, 0), (0, 0)))

    def _rates(self, frames: np.ndarray) -> np.ndarray:
        inputs = (self._drive(frames), self._changes(frames), self.predictor_, self.gain_)
        return reservoir.rates_by_prediction(self.reservoir_, *inputs)


class OscillatorNetClassifier(_Clocked):
    """An adaptive oscillator follows the input's onsets, and its period is the time constant."""

    def _fit_clock(self, X: Sequences) -> None:
        super()._fit_clock(X)
        speeds = np.concatenate([np.linalg.norm(self._changes(frames), axis=1) for frames in X])
        self.threshold_ = speeds.mean()
        gaps = np.concatenate([np.diff(np.flatnonzero(self._onsets(frames))) for frames in X])
        self.period_ = float(np.median(gaps)) if len(gaps) else 1.0

    def _onsets(self, frames: np.ndarray) -> np.ndarray:
        """The first frame, and each at which the input starts to change faster than on average."""
        moving = np.linalg.norm(self._changes(frames), axis=1) > self.threshold_
        return np.concatenate([[True], moving[1:] & ~moving[:-1]])

    def _rates(self, frames: np.ndarray) -> np.ndarray:
        onsets = self._onsets(frames)
        return reservoir.rates_by_oscillator(onsets, self.period_, float(self.adaptation), 0.5)
