"""Any classifier, trained on stretched or warped copies of its items as well."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.utils import check_random_state
from sklearn.utils.metaestimators import available_if

import tgbench
from tgbench_models.base import SequenceClassifier, Sequences


class Augmented(SequenceClassifier):
    """Each training item is joined by `copies` altered ones.

    stretch: a copy's stretch is drawn log-uniformly between 1 / stretch and stretch.
    warp: likewise its warp, between 1 and warp, over four segments. Warps change the very
        durations that a timing task asks about.
    balance: repeat each original `copies` times, so that half of the training set is unaltered.
    """

    def __init__(
        self,
        estimator: Any,
        stretch: float = 2,
        warp: float = 1,
        copies: int = 4,
        balance: bool = False,
        random_state: int | None = None,
    ) -> None:
        self.estimator = estimator
        self.stretch = stretch
        self.warp = warp
        self.copies = copies
        self.balance = balance
        self.random_state = random_state

    def _fit(self, X: Sequences, y: np.ndarray) -> None:
        self._require(["copies"], ["stretch", "warp"])
        rng = np.random.default_rng(check_random_state(self.random_state).randint(2**31))
        altered = [self._alter(frames, rng) for frames in X * self.copies]
        items = X * (self.copies if self.balance else 1) + altered
        self.estimator_ = clone(self.estimator).fit(items, np.tile(y, len(items) // len(X)))

    def _alter(self, frames: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        if self.warp != 1:
            frames = tgbench.warp_frames(frames, self.warp ** rng.random(), rng)
        return tgbench.stretch_frames(frames, self.stretch ** rng.uniform(-1, 1))

    def _predict(self, X: Sequences) -> np.ndarray:
        return np.asarray(self.estimator_.predict(X))

    @available_if(
        lambda self: hasattr(getattr(self, "estimator_", self.estimator), "predict_steps")
    )
    def predict_steps(self, X: Sequence[Any]) -> Sequences:
        items = self._input(X)
        return self.estimator_.predict_steps(items)
