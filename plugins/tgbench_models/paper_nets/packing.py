"""The order in which the kernels of backpropagation through time want their frames."""

import numpy as np

from tgbench_models.sequences import Sequences, lengths_of


class Packing:
    """Orders frames by time, longest sequence first, so that a step is one block of rows.

    Step t is the rows `bounds[t]:bounds[t + 1]`, and `rows` says where each frame goes.
    """

    def __init__(self, X: Sequences) -> None:
        self.lengths = lengths_of(X)
        ranks = np.argsort(-self.lengths, kind="stable").argsort()
        steps = np.concatenate([np.arange(length) for length in self.lengths])
        self.bounds = np.concatenate([[0], np.bincount(steps).cumsum()])
        self.rows = self.bounds[steps] + ranks.repeat(self.lengths)

    def pack(self, X: Sequences, dtype: np.dtype, bias: bool = False) -> np.ndarray:
        """One array of all frames. With `bias` it ends in a column of ones."""
        channels = X[0].shape[1]
        packed = np.ones((len(self.rows), channels + 1 if bias else channels), dtype)
        packed[self.rows, :channels] = np.concatenate(X)
        return packed

    def unpack(self, packed: np.ndarray) -> Sequences:
        return np.split(packed[self.rows].astype(float), self.lengths.cumsum()[:-1])
