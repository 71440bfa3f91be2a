"""The log-polar idea of Wang et al., in the form that SITHCon gave it (Jacques et al. 2022).

The past is filtered with log-spaced kernels, so that a stretch becomes a shift along the filters.
A convolution along them and a maximum then ignore that shift.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from scipy.signal import fftconvolve
from scipy.special import gammainc
from torch import Tensor, nn

from tgbench_models.adapters.torch_estimators import TorchClassifier
from tgbench_models.base import SequenceClassifier, Sequences
from tgbench_models.paper_nets.network import Scaling

SHORTEST_LAG, LONGEST_LAG = 1 / 16, 2**14


class ShiftInvariant(nn.Module):
    """(batch, lags, channels) to (batch, outputs). Its field spans a factor of about 60 in lag."""

    def __init__(self, inputs: int, outputs: int, hidden: int) -> None:
        super().__init__()
        self.features = nn.Sequential(
            *(
                nn.Conv1d(inputs, hidden, 13),
                nn.ReLU(),
                nn.Conv1d(hidden, hidden, 7, dilation=6),
                nn.ReLU(),
            )
        )
        self.readout = nn.Linear(hidden, outputs)

    def forward(self, past: Tensor) -> Tensor:
        return self.readout(self.features(past.mT).amax(-1))


class LogTimeClassifier(SequenceClassifier):
    """One bank of gamma kernels, eight an octave; a higher `sharpness` makes each narrower."""

    def __init__(
        self,
        hidden: int = 32,
        sharpness: float = 60,
        max_steps: int = 600,
        random_state: int | None = None,
    ) -> None:
        self.hidden = hidden
        self.sharpness = sharpness
        self.max_steps = max_steps
        self.random_state = random_state

    def _fit(self, X: Sequences, y: np.ndarray) -> None:
        self._require(["hidden"], ["sharpness"])
        self.scaling_ = Scaling.onto(0, 1, X)
        self.network_ = TorchClassifier(
            ShiftInvariant,
            {"hidden": self.hidden},
            max_steps=self.max_steps,
            validation_fraction=0,
            device="cpu",
            random_state=self.random_state,
        ).fit(self._pasts(X), y)

    def _kernels(self, length: int) -> np.ndarray:
        """(lags, frames ago). Each weight is the kernel's integral over a frame, which makes the
        shift exact for a signal that holds its value between frames."""
        lags = 2 ** np.arange(np.log2(SHORTEST_LAG), np.log2(LONGEST_LAG), 1 / 8)
        edges = np.arange(min(length, 2 * LONGEST_LAG) + 1)
        return np.diff(gammainc(self.sharpness, self.sharpness * edges / lags[:, None]))

    def _pasts(self, X: Sequences) -> Sequences:
        kernels = self._kernels(max(map(len, X)))
        recent = (frames[::-1][: kernels.shape[1]] for frames in self.scaling_.apply(X))
        return [kernels[:, : len(frames)] @ frames for frames in recent]

    def _predict(self, X: Sequences) -> np.ndarray:
        return self.network_.predict(self._pasts(X))

    def predict_steps(self, X: Sequence[Any]) -> Sequences:
        """Class probabilities after each frame, (time, classes)."""
        return list(map(self._steps, self.scaling_.apply(self._input(X))))

    def _steps(self, frames: np.ndarray) -> np.ndarray:
        kernels = self._kernels(len(frames)).T
        pasts = fftconvolve(frames[:, None], kernels[..., None], axes=0)[: len(frames)]
        with torch.no_grad():
            batches = torch.stack(self.network_.tensors(list(pasts))).split(256)
            return torch.cat(list(map(self.network_.module_, batches))).softmax(-1).double().numpy()
