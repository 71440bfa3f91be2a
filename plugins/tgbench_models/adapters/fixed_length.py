"""Bring sequences to one length, for estimators that need a table or a cube."""

from abc import abstractmethod
from typing import Self

import numpy as np
from sklearn.base import TransformerMixin

import tgbench
from tgbench_models import require
from tgbench_models.base import SequenceEstimator
from tgbench_models.sequences import SequencesLike, as_sequences


class FixedLength(TransformerMixin, SequenceEstimator):
    """Gives every sequence `length_` frames."""

    def __init__(self, length: int | None = None, flatten: bool = True) -> None:
        self.length = length
        self.flatten = flatten

    @abstractmethod
    def _at_length(self, frames: np.ndarray) -> np.ndarray: ...

    def check_params(self) -> None:
        """Raise a ValueError that names the first bad parameter."""
        if self.length is not None:
            require.counts(length=self.length)
        require.flags(flatten=self.flatten)

    def fit(self, X: SequencesLike, y: object = None) -> Self:
        """Settle the length, from X, a list of (time, channels) arrays. y is ignored."""
        items = as_sequences(X)
        self._begin_fit(items)
        longest = max(len(frames) for frames in items)
        self.length_ = longest if self.length is None else self.length
        return self

    def transform(self, X: SequencesLike) -> np.ndarray:
        """(items, length × channels) with `flatten`, and otherwise (items, length, channels)."""
        cube = np.array([self._at_length(frames) for frames in self._queries(X)])
        return cube.reshape(len(cube), -1) if self.flatten else cube


class Resample(FixedLength):
    """Stretch each sequence to one length, which hides its tempo from what follows.

    Parameters
    ----------
    length : int or None, default=None
        The number of frames; by default that of the longest training item.
    flatten : bool, default=True
        Turn a list of (time, channels) arrays into (items, length × channels), and not into
        (items, length, channels).

    Examples
    --------
    >>> from tgbench_models import Resample
    >>> Resample().fit_transform([[0, 8], [1, 2, 3, 4]]).tolist()
    [[0.0, 2.0, 6.0, 8.0], [1.0, 2.0, 3.0, 4.0]]
    """

    def _at_length(self, frames: np.ndarray) -> np.ndarray:
        return tgbench.resample(frames, self.length_)


class Pad(FixedLength):
    """Add zeros to each sequence, or cut it, to reach one length and keep its tempo.

    Parameters
    ----------
    length, flatten
        As in `Resample`, and with the same shapes.

    Examples
    --------
    >>> from tgbench_models import Pad
    >>> Pad(3).fit_transform([[5, 8], [1, 2, 3, 4]]).tolist()
    [[5.0, 8.0, 0.0], [1.0, 2.0, 3.0]]
    """

    def _at_length(self, frames: np.ndarray) -> np.ndarray:
        return tgbench.pad(frames, self.length_)
