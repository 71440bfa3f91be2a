"""Prepares any signal for finding events: what each channel counts for, how much it is smoothed,
and how long a step is. All three follow from the training set's noise."""

from typing import NamedTuple, Self

import numpy as np
from scipy.signal import lfilter

from tgbench_models.sequences import Scaling, Sequences, spread
from tgbench_models.tempo_net.events import find_events

FINEST, COARSEST = 0.3, 0.6  # a step, as a share of the frames' distance from their mean
NOISE_MARGIN = 2.5  # a step is this many times the distance that noise puts between two frames
LEAST_FOLLOW = 0.2


class Conditioning(NamedTuple):
    """`follow` is the weight of each new frame in a running mean: 1 is no smoothing."""

    scaling: Scaling
    follow: float
    step: float

    @classmethod
    def of(cls, X: Sequences, events: int) -> Self:
        """The step traces the paths, is too long for noise to cross, and gives an item at most
        about `events` events."""
        frames, noise = np.concatenate(X), _noise(X)
        unit = Scaling.onto(0, 1, X)
        signal_share = np.maximum(1 - (noise / spread(frames)) ** 2, 0.05)
        scaling = Scaling(unit.offset * signal_share, unit.gain * signal_share)
        radius = float(np.linalg.norm(frames.std(axis=0) * scaling.gain)) or 1.0
        floor = NOISE_MARGIN * np.sqrt(2) * float(np.linalg.norm(noise * scaling.gain))
        # Smoothing blurs quick tempos, so there is only as much as the noise demands.
        wanted = (COARSEST * radius / max(floor, COARSEST * radius)) ** 2
        follow = max(2 * wanted / (1 + wanted), LEAST_FOLLOW)
        step = float(np.clip(floor, FINEST * radius, COARSEST * radius))
        sample = cls(scaling, follow, step).apply(X[:: 1 + len(X) // 200])
        while np.mean([len(find_events(x, step).times) for x in sample]) > events:
            step *= 1.1
        return cls(scaling, follow, step)

    def apply(self, X: Sequences) -> Sequences:
        return [np.ascontiguousarray(self._smoothed(frames)) for frames in self.scaling.apply(X)]

    def _smoothed(self, frames: np.ndarray) -> np.ndarray:
        keep = 1 - self.follow
        if keep == 0:
            return frames
        smoothed, _ = lfilter([self.follow], [1, -keep], frames, axis=0, zi=keep * frames[:1])
        return smoothed


def _noise(X: Sequences) -> np.ndarray:
    """Each channel's white noise, from its calmest second differences: the others hold signal."""
    bends = np.abs(np.concatenate([np.diff(frames, 2, axis=0) for frames in X]))
    if len(bends) == 0:
        return np.zeros(X[0].shape[1])
    # A fifth of normal deviates lie within 0.253, and a second difference has 6 times the variance.
    return np.quantile(bends, 0.2, axis=0) / (0.253 * np.sqrt(6))
