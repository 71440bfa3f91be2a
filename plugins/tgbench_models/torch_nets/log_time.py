"""The log-polar idea of Wang et al., in the form that SITHCon gave it (Jacques et al. 2022).

The past is filtered with log-spaced kernels, so that a stretch becomes a shift along the filters.
A convolution along them and a maximum then ignore that shift.
"""

import numpy as np
import torch
from scipy.signal import fftconvolve
from scipy.special import gammainc
from torch import Tensor, nn

from tgbench_models import require
from tgbench_models.adapters import torch_devices
from tgbench_models.adapters.torch_estimators import TorchClassifier
from tgbench_models.base import Seed, SequenceClassifier
from tgbench_models.sequences import Scaling, Sequences, SequencesLike

SHORTEST_LAG, LONGEST_LAG = 1 / 16, 2**14
LAGS_AN_OCTAVE = 8
STEPS_AT_ONCE = 256


class ShiftInvariant(nn.Module):
    """(batch, lags, channels) to (batch, outputs). Its field spans a factor of about 60 in lag."""

    def __init__(self, inputs: int, outputs: int, hidden: int) -> None:
        super().__init__()
        self.features = nn.Sequential(
            nn.Conv1d(inputs, hidden, 13),
            nn.ReLU(),
            nn.Conv1d(hidden, hidden, 7, dilation=6),
            nn.ReLU(),
        )
        self.readout = nn.Linear(hidden, outputs)

    def forward(self, past: Tensor) -> Tensor:
        return self.readout(self.features(past.mT).amax(-1))


class LogTimeClassifier(SequenceClassifier):
    """Classify sequences at any tempo, from a memory of the past on a logarithmic scale.

    One bank of gamma kernels, eight an octave, is read at the last frame. `X` is a list of
    (time, channels) arrays, and `y` has one label for each.

    Parameters
    ----------
    hidden : int, default=32
        The channels of each of the two convolutions.
    sharpness : float, default=60
        The kernels' shape: a higher one makes each narrower.
    max_steps : int, default=600
        The number of batches to train on.
    random_state : int, RandomState or None, default=None
        Seeds the first weights and the batches.
    device : str, default="cpu"
        Where the network is trained, as in `TorchClassifier`.

    Examples
    --------
    >>> import numpy as np
    >>> from tgbench_models import LogTimeClassifier
    >>> short, long = np.array([1, 0, 0, 0]), np.array([1, 1, 1, 0])
    >>> net = LogTimeClassifier(max_steps=30, random_state=0).fit([short, long], ["short", "long"])
    >>> net.predict([short.repeat(8), long.repeat(8)]).tolist()
    ['short', 'long']
    """

    def __init__(
        self,
        hidden: int = 32,
        sharpness: float = 60,
        max_steps: int = 600,
        random_state: Seed = None,
        device: torch_devices.Device = "cpu",
    ) -> None:
        self.hidden = hidden
        self.sharpness = sharpness
        self.max_steps = max_steps
        self.random_state = random_state
        self.device = device

    def check_params(self) -> None:
        """Raise a ValueError that names the first bad parameter."""
        require.counts(hidden=self.hidden, max_steps=self.max_steps)
        require.positive(sharpness=self.sharpness)
        require.seed(self.random_state)
        torch_devices.check_name(self.device)

    def predict_proba(self, X: SequencesLike) -> np.ndarray:
        """The softmax of the class scores, (items, classes)."""
        pasts = self._pasts(self._queries(X))
        return self.network_.predict_proba(pasts)

    def predict_steps(self, X: SequencesLike) -> Sequences:
        """For each item, the class probabilities after each frame, (time, classes)."""
        items = self._queries(X)
        return [self._steps(frames) for frames in self.scaling_.apply(items)]

    def _fit(self, X: Sequences, y: np.ndarray) -> None:
        self.scaling_ = Scaling.onto(0, 1, X)
        self.network_ = TorchClassifier(
            ShiftInvariant,
            {"hidden": self.hidden},
            max_steps=self.max_steps,
            validation_fraction=0,
            device=self.device,
            random_state=self.random_state,
        ).fit(self._pasts(X), y)
        self.device_ = self.network_.device_
        self.n_weights_ = self.network_.n_weights_

    def _predict(self, X: Sequences) -> np.ndarray:
        return self.network_.predict(self._pasts(X))

    def _kernels(self, length: int) -> np.ndarray:
        """(lags, frames ago). Each weight is the kernel's integral over a frame, which makes the
        shift exact for a signal that holds its value between frames."""
        lags = 2 ** np.arange(np.log2(SHORTEST_LAG), np.log2(LONGEST_LAG), 1 / LAGS_AN_OCTAVE)
        edges = np.arange(min(length, 2 * LONGEST_LAG) + 1)
        return np.diff(gammainc(self.sharpness, self.sharpness * edges / lags[:, None]))

    def _pasts(self, X: Sequences) -> Sequences:
        """Each item's filtered past at its last frame, (lags, channels)."""
        kernels = self._kernels(max(len(frames) for frames in X))
        pasts = []
        for frames in self.scaling_.apply(X):
            newest_first = frames[::-1][: kernels.shape[1]]
            pasts.append(kernels[:, : len(newest_first)] @ newest_first)
        return pasts

    def _steps(self, frames: np.ndarray) -> np.ndarray:
        kernels = self._kernels(len(frames)).T
        pasts = fftconvolve(frames[:, None], kernels[..., None], axes=0)[: len(frames)]
        batches = torch.stack(self.network_.tensors(list(pasts))).split(STEPS_AT_ONCE)
        with torch.no_grad():
            scores = torch.cat([self.network_.module_(batch) for batch in batches])
        return torch_devices.to_numpy(scores.softmax(-1))
