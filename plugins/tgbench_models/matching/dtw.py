"""The nearest neighbour under dynamic time warping, with squared Euclidean frame costs."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numba import njit

from tgbench_models.base import SequenceClassifier, SequenceEstimator, SequenceRegressor, Sequences
from tgbench_models.lanes import LANES, aligned_zeros, filled, load, store

FAR = np.float32(1e30)


@njit(cache=True, nogil=True)
def _accumulate(query: np.ndarray, block: np.ndarray, table: np.ndarray) -> np.ndarray:
    """Align the query with a block of templates, (time, channels, lanes), one in each lane.

    `table` is (rows, 1 + time, lanes), and its rows are reused in turn: two give the distances,
    1 + len(query) keep the whole alignment. Returns the last row.
    """
    length, channels, _ = block.shape
    table[0] = FAR
    table[0, 0] = 0
    for i in range(len(query)):
        above, row = table[i % len(table)], table[(i + 1) % len(table)]
        left, diagonal = filled(FAR), load(above, 0)
        store(row, 0, left)
        for j in range(length):
            cost = filled(0)
            for channel in range(channels):
                gap = query[i, channel] - load(block, (j * channels + channel) * LANES)
                cost = cost + gap * gap
            up = load(above, (j + 1) * LANES)
            left, diagonal = cost + min(min(up, diagonal), left), up
            store(row, (j + 1) * LANES, left)
    return table[len(query) % len(table)]


class _DTW(SequenceEstimator):
    def _store(self, X: Sequences) -> None:
        # Centred and scaled as a whole, so that single precision serves data in any unit.
        frames = np.concatenate(X)
        self.centre_ = frames.mean(axis=0)
        self.unit_ = float(np.abs(frames - self.centre_).max()) or 1.0
        self.templates_ = [self._single(item) for item in X]
        by_length = np.argsort([len(item) for item in X], kind="stable")
        self.blocks_ = [self._block(by_length[i : i + LANES]) for i in range(0, len(X), LANES)]

    def _single(self, frames: np.ndarray) -> np.ndarray:
        return np.ascontiguousarray((frames - self.centre_) / self.unit_, dtype=np.float32)

    def _block(self, members: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        lengths = np.array([len(self.templates_[member]) for member in members])
        block = aligned_zeros(lengths.max(), self.n_channels_, LANES)
        for lane, member in enumerate(members):
            block[: lengths[lane], :, lane] = self.templates_[member]
        return members, lengths, block

    def distances(self, X: Sequence[Any]) -> np.ndarray:
        """The summed squared cost of the best alignment, (queries, training items)."""
        queries = [self._single(frames) for frames in self._input(X)]
        distances = np.empty((len(queries), len(self.templates_)))
        for members, lengths, block in self.blocks_:
            table, lanes = aligned_zeros(2, 1 + len(block), LANES), np.arange(len(members))
            distances[:, members] = [_accumulate(q, block, table)[lengths, lanes] for q in queries]
        return distances * self.unit_**2


class DTWClassifier(_DTW, SequenceClassifier):
    """The label of the nearest training item. The warping path is unconstrained."""

    def _fit(self, X: Sequences, y: np.ndarray) -> None:
        self._store(X)
        self.labels_ = y

    def _predict(self, X: Sequences) -> np.ndarray:
        return self.labels_[self.distances(X).argmin(axis=1)]


class DTWRegressor(_DTW, SequenceRegressor):
    """Each frame gets the mean target of the nearest training item's frames that align with it."""

    def _fit(self, X: Sequences, y: Sequences) -> None:
        self._store(X)
        self.targets_ = [target.copy() for target in y]

    def _predict(self, X: Sequences) -> Sequences:
        return list(map(self._carry_over, X, self.distances(X).argmin(axis=1)))

    def _carry_over(self, frames: np.ndarray, nearest: int) -> np.ndarray:
        template, target = self.templates_[nearest], self.targets_[nearest]
        table = aligned_zeros(1 + len(frames), 1 + len(template), LANES)
        _accumulate(self._single(frames), self._block(np.array([nearest]))[2], table)
        sums, counts = np.zeros((len(frames), target.shape[1])), np.zeros((len(frames), 1))
        i, j = len(frames), len(template)
        while i and j:
            sums[i - 1] += target[j - 1]
            counts[i - 1] += 1
            i, j = min([(i - 1, j - 1), (i - 1, j), (i, j - 1)], key=lambda cell: table[*cell, 0])
        return sums / counts
