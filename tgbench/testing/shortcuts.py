"""Trees over summaries of an item that leave out its rhythm or its order, for the audit."""

from collections.abc import Callable, Sequence
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.ensemble import RandomForestClassifier

from tgbench.time.components import runs
from tgbench.time.frames import resample

TREES = 200
DIRECTIONS = 32
QUANTILES = np.linspace(0, 1, 9)
RUN_BINS = np.linspace(-5, 0, 21)  # log2 of a run's length over the longest


class Trees(ClassifierMixin, BaseEstimator):
    """A random forest over each item's `summary`."""

    def __init__(
        self, summary: Callable[[np.ndarray], np.ndarray], random_state: int | None = None
    ) -> None:
        self.summary = summary
        self.random_state = random_state

    def fit(self, X: Sequence[np.ndarray], y: np.ndarray) -> Self:
        self.forest_ = RandomForestClassifier(TREES, random_state=self.random_state)
        self.forest_.fit([self.summary(frames) for frames in X], y)
        return self

    def predict(self, X: Sequence[np.ndarray]) -> np.ndarray:
        return self.forest_.predict([self.summary(frames) for frames in X])


def bag(frames: np.ndarray) -> np.ndarray:
    """Where the frames lie, whatever their order: quantiles along many directions, and moments."""
    channels = frames.shape[1]
    fixed = np.random.default_rng(0).standard_normal((channels, DIRECTIONS))
    along = np.sort(frames @ np.hstack([np.eye(channels), fixed]), axis=0)
    centred = frames - frames.mean(axis=0)
    covariance = centred.T @ centred / len(frames)
    return np.concatenate([_quantiles(along), along.mean(axis=0), covariance], axis=None)


def thirds(frames: np.ndarray) -> np.ndarray:
    """The mean frame of each third, and the differences between them."""
    parts = np.array_split(frames if len(frames) >= 3 else resample(frames, 3), 3)
    means = np.array([part.mean(axis=0) for part in parts])
    return np.concatenate([means, means - np.roll(means, 1, axis=0)], axis=None)


def run_histograms(frames: np.ndarray) -> np.ndarray:
    """For each channel, and for all together, how long the runs above and below its midpoint are.
    Their order is left out."""
    high = frames > (frames.min(axis=0) + frames.max(axis=0)) / 2
    found = [runs(high)[1]]
    for channel in high.T:
        sides, counts = runs(channel)
        found += [counts[sides], counts[~sides]]
    return np.concatenate([_histogram(counts, len(frames)) for counts in found])


def frame_pairs(frames: np.ndarray) -> np.ndarray:
    """Which frame follows which: each channel's products with each one's next step and value."""
    before, after = frames[:-1], frames[1:]
    return np.concatenate([before.T @ (after - before), before.T @ after / len(frames)], axis=None)


def _histogram(counts: np.ndarray, length: int) -> np.ndarray:
    ordered = np.sort(counts) if len(counts) else np.ones(1)
    quantiles = _quantiles(ordered)
    bins = np.bincount(
        RUN_BINS.searchsorted(np.log2(ordered / ordered[-1])), minlength=len(RUN_BINS)
    )
    return np.concatenate([[len(counts)], quantiles / length, quantiles / ordered[0], bins])


def _quantiles(ordered: np.ndarray) -> np.ndarray:
    """Of values that are sorted along their first axis. `np.quantile` takes 20 times as long."""
    return ordered[(QUANTILES * (len(ordered) - 1)).round().astype(int)]
