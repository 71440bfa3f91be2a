"""Turns one of the papers' networks into a classifier or a regressor."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from tgbench_models.base import SequenceClassifier, SequenceRegressor, Sequences


class Scaling(NamedTuple):
    """A linear map for each channel."""

    offset: np.ndarray | float = 0.0
    gain: np.ndarray | float = 1.0

    @classmethod
    def onto(cls, low: float, high: float, sequences: Sequences) -> "Scaling":
        frames = np.concatenate(sequences)
        spread = np.ptp(frames, axis=0)
        gain = (high - low) / np.where(spread > 0, spread, 1)
        return cls(low - gain * frames.min(axis=0), gain)

    def apply(self, sequences: Sequences) -> Sequences:
        return [frames * self.gain + self.offset for frames in sequences]

    def undo(self, sequences: Sequences) -> Sequences:
        return [(frames - self.offset) / self.gain for frames in sequences]


class Network:
    """With `scale`, inputs are mapped onto [0, 1] and target tracks into the units' range."""

    OUTPUT_RANGE: tuple[float, float]
    scale: bool

    @abstractmethod
    def _train(self, X: Sequences, targets: Sequences) -> None: ...

    @abstractmethod
    def _outputs(self, X: Sequences) -> Sequences: ...


class NetworkClassifier(Network, SequenceClassifier):
    """The class is the target at every frame, and is read at a blank frame added at the end."""

    def _fit(self, X: Sequences, y: np.ndarray) -> None:
        self.input_scaling_ = Scaling.onto(0, 1, X) if self.scale else Scaling()
        framed = self._framed(X)
        codes = np.where(np.eye(len(self.classes_)), *self.OUTPUT_RANGE[::-1])
        self._train(
            framed, [np.tile(codes[c], (len(x), 1)) for x, c in zip(framed, y, strict=True)]
        )

    def _predict(self, X: Sequences) -> np.ndarray:
        return np.array([outputs[-1].argmax() for outputs in self._outputs(self._framed(X))])

    def predict_steps(self, X: Sequence[Any]) -> Sequences:
        """Class activations after each frame, (time, classes), before the closing blank."""
        return [outputs[1:-1] for outputs in self._outputs(self._framed(self._input(X)))]

    def _framed(self, X: Sequences) -> Sequences:
        blank = np.zeros((1, self.n_channels_))
        return [np.concatenate([blank, x, blank]) for x in self.input_scaling_.apply(X)]


class NetworkRegressor(Network, SequenceRegressor):
    def _fit(self, X: Sequences, y: Sequences) -> None:
        if not (getattr(self, "warm_start", False) and hasattr(self, "input_scaling_")):
            low, high = self.OUTPUT_RANGE
            margin = 0.1 * (high - low)  # the units only approach the ends of their range
            self.input_scaling_ = Scaling.onto(0, 1, X) if self.scale else Scaling()
            self.target_scaling_ = (
                Scaling.onto(low + margin, high - margin, y) if self.scale else Scaling()
            )
        self._train(self.input_scaling_.apply(X), self.target_scaling_.apply(y))

    def _predict(self, X: Sequences) -> Sequences:
        return self.target_scaling_.undo(self._outputs(self.input_scaling_.apply(X)))
