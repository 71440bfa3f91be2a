"""Two proposals of Wang et al., section 6: estimate the tempo, and set a recurrent net's time
constant by it. Both are the echo state network with a clock, so `esn` is their control."""

import numpy as np
from sklearn.linear_model import Ridge

from tgbench_models import require
from tgbench_models.base import Seed
from tgbench_models.reservoirs import kernels
from tgbench_models.reservoirs.esn import ESNClassifier
from tgbench_models.sequences import Sequences, SequencesLike, lengths_of, spread

PREDICTOR_FRAMES = 20_000  # about as many as tau-net's predictor is fitted to
PREDICTOR_ROUNDS = 3
OSCILLATOR_FOCUS = 0.5  # how much less an onset pulls, the further it is from a beat


class ClockedESN(ESNClassifier):
    """An echo state network whose speed follows its input."""

    def __init__(
        self,
        hidden: int = 200,
        spectral_radius: float = 0.95,
        input_scale: float = 1.0,
        horizon: float = 30,
        alpha: float = 1e-3,
        adaptation: float = 1.0,
        random_state: Seed = None,
    ) -> None:
        super().__init__(hidden, spectral_radius, input_scale, horizon, alpha, random_state)
        self.adaptation = adaptation

    def check_params(self) -> None:
        """Raise a ValueError that names the first bad parameter."""
        super().check_params()
        require.positive(adaptation=self.adaptation)

    def rates(self, X: SequencesLike) -> Sequences:
        """For each item, the clock's speed at each frame, (time,). 1 is that of training."""
        return [self._rates(frames) for frames in self._queries(X)]

    def _fit_clock(self, X: Sequences) -> None:
        self.spread_ = spread(np.concatenate(X))

    def _changes(self, frames: np.ndarray) -> np.ndarray:
        return np.diff(frames, axis=0, prepend=frames[:1]) / self.spread_


class TauNetClassifier(ClockedESN):
    """Follow a change of tempo by adapting the time constant, frame by frame.

    The clock of an echo state network moves so as to lower the net's error in predicting its
    input. `X` is a list of (time, channels) arrays, and `y` has one label for each.

    Parameters
    ----------
    hidden, spectral_radius, input_scale, horizon, alpha
        As in `ESNClassifier`.
    adaptation : float, default=1.0
        How far each error moves the clock.
    random_state : int, RandomState or None, default=None
        Seeds the fixed weights.

    Examples
    --------
    >>> import numpy as np
    >>> from tgbench_models import TauNetClassifier
    >>> usual, slow = np.sin(np.arange(300) / 3), np.sin(np.arange(300) / 4)
    >>> net = TauNetClassifier(random_state=0).fit([usual, -usual], ["rise", "fall"])
    >>> bool(net.rates([slow])[0].mean() < net.rates([usual])[0].mean())
    True
    """

    def _fit(self, X: Sequences, y: np.ndarray) -> None:
        super()._fit(X, y)
        self.n_weights_ += self.predictor_.size

    def _fit_clock(self, X: Sequences) -> None:
        super()._fit_clock(X)
        stride = 1 + lengths_of(X).sum() // PREDICTOR_FRAMES
        sample = X[::stride]
        changes = np.concatenate([self._changes(frames) for frames in sample])
        rates = [np.ones(len(frames)) for frames in sample]
        # The predictor and the training items' tempos depend on each other, so they take turns.
        for _ in range(PREDICTOR_ROUNDS):
            pairs = zip(sample, rates, strict=True)
            before = np.concatenate([self._states_before(frames, rate) for frames, rate in pairs])
            paced = before * np.concatenate(rates)[:, None]
            ridge = Ridge(1.0, fit_intercept=False).fit(paced, changes)
            self.predictor_ = np.ascontiguousarray(ridge.coef_).reshape(self.n_channels_, -1)
            power = np.square(before @ self.predictor_.T).sum(axis=1).mean()
            self.gain_ = 0.05 * self.adaptation / (power or 1)
            rates = [self._rates(frames) for frames in sample]

    def _states_before(self, frames: np.ndarray, rates: np.ndarray) -> np.ndarray:
        after = kernels.states(self.reservoir_, self._drive(frames), rates)[:, : self.hidden]
        return np.pad(after[:-1], ((1, 0), (0, 0)))

    def _rates(self, frames: np.ndarray) -> np.ndarray:
        return kernels.rates_by_prediction(
            self.reservoir_, self._drive(frames), self._changes(frames), self.predictor_, self.gain_
        )


class OscillatorNetClassifier(ClockedESN):
    """Follow a change of tempo with an oscillator that entrains to the input's onsets.

    The oscillator's period sets the time constants of an echo state network. `X` is a list of
    (time, channels) arrays, and `y` has one label for each.

    Parameters
    ----------
    hidden, spectral_radius, input_scale, horizon, alpha
        As in `ESNClassifier`.
    adaptation : float, default=1.0
        How strongly an onset pulls the period.
    random_state : int, RandomState or None, default=None
        Seeds the fixed weights.

    Examples
    --------
    >>> import numpy as np
    >>> from tgbench_models import OscillatorNetClassifier
    >>> beats = np.tile([0, 1], 20)
    >>> X = [beats.repeat(8), 1 - beats.repeat(8)]
    >>> net = OscillatorNetClassifier(random_state=0).fit(X, ["off", "on"])
    >>> round(float(net.rates([beats.repeat(10)])[0][-1]), 1)
    0.8
    """

    def _fit_clock(self, X: Sequences) -> None:
        super()._fit_clock(X)
        self.threshold_ = np.concatenate([self._speeds(frames) for frames in X]).mean()
        gaps = np.concatenate([np.diff(np.flatnonzero(self._onsets(frames))) for frames in X])
        self.period_ = float(np.median(gaps)) if len(gaps) > 0 else 1.0

    def _speeds(self, frames: np.ndarray) -> np.ndarray:
        return np.linalg.norm(self._changes(frames), axis=1)

    def _onsets(self, frames: np.ndarray) -> np.ndarray:
        """The first frame, and each at which the input starts to change faster than on average."""
        moving = self._speeds(frames) > self.threshold_
        return np.concatenate([[True], moving[1:] & ~moving[:-1]])

    def _rates(self, frames: np.ndarray) -> np.ndarray:
        return kernels.rates_by_oscillator(
            self._onsets(frames), self.period_, float(self.adaptation), OSCILLATOR_FOCUS
        )
