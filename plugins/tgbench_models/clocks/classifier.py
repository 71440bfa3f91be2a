"""What the two clock models share: trained nets for each class, of which the best match wins."""

from abc import abstractmethod
from typing import ClassVar, NamedTuple

import numpy as np

from tgbench_models import require
from tgbench_models.base import Seed, SequenceClassifier, as_probabilities, generator
from tgbench_models.clocks.nets import Net, Search, race
from tgbench_models.clocks.training import Item, Trainer
from tgbench_models.sequences import Sequences, SequencesLike, spread

FARTHEST = 100.0  # in standard deviations; an outlier is cut here, so that no square overflows


class Recognition(NamedTuple):
    """One item after each frame."""

    scores: np.ndarray  # (time, classes): those of each class's best net
    rates: np.ndarray  # (time,): the rate that the best net of all has found


class ClockedClassifier(SequenceClassifier):
    """A subclass supplies the clock: it may pace the nets, or let their errors set their speed."""

    _least_gain: ClassVar[float]  # see `Trainer.train`

    hidden: int
    templates: int
    tolerance: float
    adaptation: float
    random_state: Seed

    @abstractmethod
    def rates(self, X: SequencesLike) -> Sequences:
        """For each item, the clock's speed at each frame, (time,). 1 is that of training."""

    @abstractmethod
    def _training_search(self) -> Search: ...

    @abstractmethod
    def _training_items(self, X: Sequences) -> list[Item]:
        """Give each standardised item its pace, after fitting whatever that needs."""

    @abstractmethod
    def _scores(self, frames: np.ndarray) -> np.ndarray:
        """Each class's score after each standardised frame, (time, classes)."""

    def check_params(self) -> None:
        """Raise a ValueError that names the first bad parameter."""
        require.counts(hidden=self.hidden, templates=self.templates)
        require.positive(tolerance=self.tolerance, adaptation=self.adaptation)
        require.seed(self.random_state)

    def predict_proba(self, X: SequencesLike) -> np.ndarray:
        """The classes' scores, as shares of their sum, (items, classes)."""
        items = self._standardised(self._queries(X))
        # A copy, since a view would keep the scores of all of the item's frames alive.
        return as_probabilities(np.array([self._scores(frames)[-1].copy() for frames in items]))

    def predict_steps(self, X: SequencesLike) -> Sequences:
        """For each item, the share of the frames so far that a class explains, (time, classes)."""
        items = self._standardised(self._queries(X))
        return [self._scores(frames) / np.arange(1, len(frames) + 1)[:, None] for frames in items]

    def _predict(self, X: Sequences) -> np.ndarray:
        return self.predict_proba(X).argmax(axis=1)

    def _fit(self, X: Sequences, y: np.ndarray) -> None:
        rng = generator(self.random_state)
        frames = np.concatenate(X)
        varying = max(int((np.ptp(frames, axis=0) > 0).sum()), 1)
        self.centre_, self.unit_ = frames.mean(axis=0), spread(frames) * np.sqrt(varying)
        items = self._training_items(self._standardised(X))
        self.nets_: list[list[Net]] = []
        for label in range(len(self.classes_)):
            members = [items[index] for index in np.flatnonzero(y == label)]
            trainer = Trainer(members, self.hidden, self._training_search())
            self.nets_.append(trainer.train(self.templates, self._least_gain, rng))
        self.n_weights_ = sum(net.weights.size + 1 for nets in self.nets_ for net in nets)

    def _standardised(self, X: Sequences) -> Sequences:
        """The training frames then lie at a mean squared distance of 1 from the origin."""
        scaled = [(frames - self.centre_) / self.unit_ for frames in X]
        return [np.ascontiguousarray(frames.clip(-FARTHEST, FARTHEST)) for frames in scaled]

    def _recognise(self, item: Item, search: Search) -> Recognition:
        length = len(item.frames)
        scores = np.zeros((len(self.classes_), length))
        best, rates = np.zeros(length), np.ones(length)
        for label, nets in enumerate(self.nets_):
            for net in nets:
                net_scores, net_rates, _ = race(net, *item, search)
                scores[label] = np.maximum(scores[label], net_scores)
                rates = np.where(net_scores > best, net_rates, rates)
                best = np.maximum(best, net_scores)
        return Recognition(scores.T, rates)
