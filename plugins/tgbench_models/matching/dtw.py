"""The nearest neighbour under dynamic time warping, with squared Euclidean frame costs."""

import numpy as np

from tgbench_models.base import SequenceClassifier, SequenceEstimator, SequenceRegressor
from tgbench_models.lanes import LANES, aligned_zeros
from tgbench_models.matching import kernels
from tgbench_models.matching.kernels import FAR, Block
from tgbench_models.sequences import Sequences, SequencesLike, bounds_of, lengths_of


class DTWMatcher(SequenceEstimator):
    """Keeps the training items as templates, and measures a query's distance from each."""

    def check_params(self) -> None:
        """Do nothing: there are no parameters."""

    def distances(self, X: SequencesLike) -> np.ndarray:
        """The summed squared cost of the best alignment, (queries, training items)."""
        queries = [self._single_precision(frames) for frames in self._queries(X)]
        distances = np.empty((len(queries), len(self.templates_)))
        for block in self.blocks_:
            table = aligned_zeros(2, 1 + len(block.frames), LANES)
            lanes = np.arange(len(block.members))
            distances[:, block.members] = [
                kernels.accumulate(query, block.frames, table, FAR)[block.lengths, lanes]
                for query in queries
            ]
        return distances * self.unit_**2

    def _nearest(self, X: Sequences) -> np.ndarray:
        """As `distances(X).argmin(axis=1)`, but an alignment stops once it cannot win."""
        queries = self._single_precision(np.concatenate(X))
        bounds = bounds_of(X)
        least, nearest = np.full(len(X), FAR), np.zeros(len(X), np.intp)
        for block in self.blocks_:
            table = aligned_zeros(2, 1 + len(block.frames), LANES)
            kernels.update_nearest(queries, bounds, block, table, least, nearest)
        return nearest

    def _store(self, X: Sequences) -> None:
        # Centred and scaled as a whole, so that single precision serves data in any unit.
        frames = np.concatenate(X)
        self.centre_ = frames.mean(axis=0)
        self.unit_ = float(np.abs(frames - self.centre_).max()) or 1.0
        self.templates_ = [self._single_precision(item) for item in X]
        by_length = np.argsort(lengths_of(X), kind="stable")
        self.blocks_ = [self._block(by_length[i : i + LANES]) for i in range(0, len(X), LANES)]

    def _single_precision(self, frames: np.ndarray) -> np.ndarray:
        return np.ascontiguousarray((frames - self.centre_) / self.unit_, dtype=np.float32)

    def _block(self, members: np.ndarray) -> Block:
        templates = [self.templates_[member] for member in members]
        lengths = lengths_of(templates)
        frames = aligned_zeros(lengths.max(), self.n_channels_, LANES)
        for lane, template in enumerate(templates):
            frames[: len(template), :, lane] = template
        return Block(members, lengths, frames)


class DTWClassifier(DTWMatcher, SequenceClassifier):
    """Classify a sequence by its nearest training item, whatever the durations of its parts.

    The warping path is unconstrained, and there are no parameters. `X` is a list of
    (time, channels) arrays, and `y` has one label for each.

    Examples
    --------
    >>> from tgbench_models import DTWClassifier
    >>> model = DTWClassifier().fit([[0, 1, 2], [2, 1, 0]], ["up", "down"])
    >>> model.predict([[0, 0, 0, 0, 1, 2, 2]]).tolist()
    ['up']
    >>> model.distances([[0, 0, 1, 2]]).tolist()
    [[0.0, 9.0]]
    """

    def _fit(self, X: Sequences, y: np.ndarray) -> None:
        self._store(X)
        self.labels_ = y

    def _predict(self, X: Sequences) -> np.ndarray:
        return self.labels_[self._nearest(X)]


class DTWRegressor(DTWMatcher, SequenceRegressor):
    """Carry the nearest training item's target over to a query, along the warping path.

    Each frame gets the mean target of the frames that align with it. There are no parameters.
    `X` is a list of (time, channels) arrays, and `y` a list of (time, outputs) arrays.

    Examples
    --------
    >>> from tgbench_models import DTWRegressor
    >>> model = DTWRegressor().fit([[0, 1, 2]], [[10, 20, 30]])
    >>> model.predict([[0, 1, 1, 1, 2]])[0].ravel().tolist()
    [10.0, 20.0, 20.0, 20.0, 30.0]
    """

    def _fit(self, X: Sequences, y: Sequences) -> None:
        self._store(X)
        self.targets_ = [target.copy() for target in y]

    def _predict(self, X: Sequences) -> Sequences:
        pairs = zip(X, self._nearest(X), strict=True)
        return [self._carry_over(frames, nearest) for frames, nearest in pairs]

    def _carry_over(self, frames: np.ndarray, nearest: int) -> np.ndarray:
        target = self.targets_[nearest]
        block = self._block(np.array([nearest]))
        table = aligned_zeros(1 + len(frames), 1 + len(target), LANES)
        kernels.accumulate(self._single_precision(frames), block.frames, table, FAR)
        costs = table[:, :, 0]
        sums = np.zeros((len(frames), target.shape[1]))
        counts = np.zeros((len(frames), 1))
        i, j = len(frames), len(target)
        while i > 0 and j > 0:
            sums[i - 1] += target[j - 1]
            counts[i - 1] += 1
            i, j = min([(i - 1, j - 1), (i - 1, j), (i, j - 1)], key=lambda cell: costs[cell])
        return sums / counts
