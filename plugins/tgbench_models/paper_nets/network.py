"""Turns one of the papers' networks into a classifier or a regressor."""

from abc import abstractmethod

import numpy as np

from tgbench_models.base import (
    SequenceClassifier,
    SequenceEstimator,
    SequenceRegressor,
    as_probabilities,
)
from tgbench_models.sequences import Scaling, Sequences, SequencesLike


class Network(SequenceEstimator):
    """A net that gives outputs at every frame, each within `OUTPUT_RANGE`."""

    OUTPUT_RANGE: tuple[float, float]
    scale: bool
    warm_start = False

    @abstractmethod
    def _train(self, X: Sequences, targets: Sequences) -> None: ...

    @abstractmethod
    def _outputs(self, X: Sequences) -> Sequences: ...

    def _scaling(self, low: float, high: float, X: Sequences) -> Scaling:
        return Scaling.onto(low, high, X) if self.scale else Scaling()


class NetworkClassifier(Network, SequenceClassifier):
    """The class is the target at every frame, and is read at a blank frame added at the end."""

    def _fit(self, X: Sequences, y: np.ndarray) -> None:
        self.input_scaling_ = self._scaling(0, 1, X)
        low, high = self.OUTPUT_RANGE
        codes = np.where(np.eye(len(self.classes_)), high, low)
        inputs = self._between_blanks(X)
        targets = [np.tile(code, (len(x), 1)) for x, code in zip(inputs, codes[y], strict=True)]
        self._train(inputs, targets)

    def _predict(self, X: Sequences) -> np.ndarray:
        return self._last_outputs(X).argmax(axis=1)

    def predict_proba(self, X: SequencesLike) -> np.ndarray:
        """The outputs at the closing blank as shares of their sum, (items, classes)."""
        low, _ = self.OUTPUT_RANGE
        return as_probabilities(self._last_outputs(self._queries(X)) - low)

    def predict_steps(self, X: SequencesLike) -> Sequences:
        """For each item, the class activations after each frame, (time, classes)."""
        inputs = self._between_blanks(self._queries(X))
        return [outputs[1:-1] for outputs in self._outputs(inputs)]

    def _last_outputs(self, X: Sequences) -> np.ndarray:
        return np.array([outputs[-1] for outputs in self._outputs(self._between_blanks(X))])

    def _between_blanks(self, X: Sequences) -> Sequences:
        blank = np.zeros((1, self.n_channels_))
        return [np.concatenate([blank, frames, blank]) for frames in self.input_scaling_.apply(X)]


class NetworkRegressor(Network, SequenceRegressor):
    """Targets are mapped into the units' range, and the outputs back."""

    def _fit(self, X: Sequences, y: Sequences) -> None:
        resuming = self.warm_start and hasattr(self, "input_scaling_")
        if not resuming:
            low, high = self.OUTPUT_RANGE
            margin = 0.1 * (high - low)  # the units only approach the ends of their range
            self.input_scaling_ = self._scaling(0, 1, X)
            self.target_scaling_ = self._scaling(low + margin, high - margin, y)
        self._train(self.input_scaling_.apply(X), self.target_scaling_.apply(y))

    def _predict(self, X: Sequences) -> Sequences:
        return self.target_scaling_.undo(self._outputs(self.input_scaling_.apply(X)))
