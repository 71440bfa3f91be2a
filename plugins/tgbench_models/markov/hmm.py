"""A left-to-right hidden Markov model for each class; the likeliest class wins."""

import numpy as np
from scipy.special import softmax

from tgbench_models import require
from tgbench_models.base import SequenceClassifier
from tgbench_models.markov import kernels, training
from tgbench_models.sequences import Sequences, SequencesLike, lengths_of, spread


class HMMClassifier(SequenceClassifier):
    """Classify a sequence by the left-to-right hidden Markov model that explains it best.

    Each class has a chain of states, each with one Gaussian of diagonal covariance, trained by
    Baum-Welch. A path starts in the first state and may end in any, so every length has an
    answer. Nothing is random. `X` is a list of (time, channels) arrays, and `y` has one label
    for each.

    Parameters
    ----------
    states : int, default=64
        The number of states in each class's chain.
    reach : int, default=2
        How many states on a path may move in one frame: 1 skips none.
    variance_floor : float, default=1.0
        The least variance of a state, as a share of its channel's variance in the training set.
        Lower it where classes differ by little against that variance.
    max_iter : int, default=30
        The most rounds of Baum-Welch.
    tol : float, default=1e-3
        Training stops once a round gains less log likelihood a frame than this.

    Examples
    --------
    >>> from tgbench_models import HMMClassifier
    >>> X, y = [[0, 0, 1, 1, 2, 2], [0, 0, 2, 2, 1, 1]], ["rise", "peak"]
    >>> model = HMMClassifier(states=3, reach=1, variance_floor=0.01).fit(X, y)
    >>> model.predict([[0, 0, 0, 0, 1, 2, 2]]).tolist()
    ['rise']
    >>> model.predict_steps([[0, 0, 2]])[0].round(2).tolist()
    [[0.5, 0.5], [0.5, 0.5], [1.0, 0.0]]
    """

    def __init__(
        self,
        states: int = 64,
        reach: int = 2,
        variance_floor: float = 1.0,
        max_iter: int = 30,
        tol: float = 1e-3,
    ) -> None:
        self.states = states
        self.reach = reach
        self.variance_floor = variance_floor
        self.max_iter = max_iter
        self.tol = tol

    def check_params(self) -> None:
        """Raise a ValueError that names the first bad parameter."""
        require.counts(states=self.states, reach=self.reach, max_iter=self.max_iter)
        require.positive(variance_floor=self.variance_floor, tol=self.tol)

    def log_likelihoods(self, X: SequencesLike) -> np.ndarray:
        """The log density of each item under each class's model, (items, classes)."""
        items = self._queries(X)
        standard = [
            [kernels.log_likelihood(chain, frames) for chain in self.chains_]
            for frames in self._standardised(items)
        ]
        return np.array(standard) - lengths_of(items)[:, None] * np.log(self.spread_).sum()

    def predict_proba(self, X: SequencesLike) -> np.ndarray:
        """Each class's posterior, with its share of the training items as the prior."""
        return softmax(self.log_likelihoods(X) + self.log_priors_, axis=1)

    def predict_steps(self, X: SequencesLike) -> Sequences:
        """For each item, the classes' posteriors after each frame, (time, classes)."""
        steps = []
        for frames in self._standardised(self._queries(X)):
            columns = [kernels.prefix_log_likelihoods(chain, frames) for chain in self.chains_]
            steps.append(softmax(np.column_stack(columns) + self.log_priors_, axis=1))
        return steps

    def _predict(self, X: Sequences) -> np.ndarray:
        return self.predict_proba(X).argmax(axis=1)

    def _fit(self, X: Sequences, y: np.ndarray) -> None:
        frames = np.concatenate(X)
        self.centre_, self.spread_ = frames.mean(axis=0), spread(frames)
        items = self._standardised(X)
        self.chains_ = [
            self._trained_chain([items[index] for index in np.flatnonzero(y == label)])
            for label in range(len(self.classes_))
        ]
        self.log_priors_ = np.log(np.bincount(y) / len(y))
        moves = training.allowed_moves(self.states, self.reach).sum()
        self.n_weights_ = int(len(self.classes_) * (2 * self.states * self.n_channels_ + moves))

    def _trained_chain(self, X: Sequences) -> kernels.Chain:
        chain = training.initial_chain(X, self.states, self.reach, self.variance_floor)
        least_gain, previous = self.tol * lengths_of(X).sum(), -np.inf
        for _ in range(self.max_iter):
            chain, log_likelihood = training.reestimate(chain, X, self.variance_floor)
            if log_likelihood - previous < least_gain:
                break
            previous = log_likelihood
        return chain

    def _standardised(self, X: Sequences) -> Sequences:
        return [np.ascontiguousarray((frames - self.centre_) / self.spread_) for frames in X]
