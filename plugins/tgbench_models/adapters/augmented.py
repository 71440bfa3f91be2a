"""Any classifier, trained on stretched or warped copies of its items as well."""

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.pipeline import Pipeline
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import has_fit_parameter

import tgbench
from tgbench_models import require
from tgbench_models.adapters.wrapper import Wrapper
from tgbench_models.base import Seed, generator
from tgbench_models.sequences import Sequences, SequencesLike


class Augmented(Wrapper):
    """Teach any classifier other tempos, by adding altered copies to its training items.

    `X` is a list of (time, channels) arrays, and `y` has one label for each.

    Parameters
    ----------
    estimator : classifier
        It must take sequences of unequal length. A clone of it is fitted, as `estimator_`. If its
        `fit` takes `origins`, as `TorchClassifier`'s does, it is told which item each copy is of,
        so that it trains on no copy of an item that it holds out.
    stretch : float, default=2
        A copy's stretch is drawn log-uniformly between 1 / stretch and stretch.
    warp : float, default=1
        Likewise its warp, between 1 and warp, over four segments. Warps change the very durations
        that a timing task asks about.
    copies : int, default=4
        How many altered copies join each item.
    balance : bool, default=False
        Repeat each original `copies` times, so that half of the training set is unaltered.
    random_state : int, RandomState or None, default=None
        Seeds the copies, but not `estimator`.

    Examples
    --------
    >>> from tgbench_models import Augmented, TemplateStretchClassifier
    >>> model = Augmented(TemplateStretchClassifier(), warp=4, copies=3, random_state=0)
    >>> model.fit([[0, 1, 2, 3], [3, 2, 1, 0]], ["up", "down"]).predict([[0, 0, 0, 3]]).tolist()
    ['up']
    >>> len(model.estimator_.templates_)
    8
    """

    def __init__(
        self,
        estimator: BaseEstimator,
        stretch: float = 2,
        warp: float = 1,
        copies: int = 4,
        balance: bool = False,
        random_state: Seed = None,
    ) -> None:
        self.estimator = estimator
        self.stretch = stretch
        self.warp = warp
        self.copies = copies
        self.balance = balance
        self.random_state = random_state

    def check_params(self) -> None:
        """Raise a ValueError that names the first bad parameter, here or in `estimator`."""
        require.positive(stretch=self.stretch, warp=self.warp)
        require.counts(copies=self.copies)
        require.flags(balance=self.balance)
        require.seed(self.random_state)
        super().check_params()

    @property
    def copy_stretches(self) -> tuple[float, float] | None:
        """The least and the greatest stretch of a copy, which the boards show."""
        return stretch_range(self.stretch)

    @property
    def decides_by_probability(self) -> bool:
        """As for the inner classifier."""
        own_predict = type(self).predict is not Augmented.predict
        return not own_predict and getattr(self._inner, "decides_by_probability", False)

    def _answers_each_frame(self) -> bool:
        return hasattr(self._inner, "predict_steps")

    @available_if(_answers_each_frame)
    def predict_steps(self, X: SequencesLike) -> Sequences:
        """The inner classifier's (time, classes) activations. Absent if it has none."""
        items = self._queries(X)
        return self.estimator_.predict_steps(items)

    def _fit(self, X: Sequences, y: np.ndarray, **fit_params: object) -> None:
        rng = generator(self.random_state)
        originals = X * self.copies if self.balance else X
        items = originals + [self._altered(frames, rng) for frames in X * self.copies]
        origins = np.arange(len(items)) % len(X)
        if name := _origins_parameter(self.estimator):
            fit_params[name] = origins
        super()._fit(items, y[origins], **fit_params)

    def _altered(self, frames: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        if self.warp != 1:
            frames = tgbench.warp_frames(frames, self.warp ** rng.random(), rng)
        return tgbench.stretch_frames(frames, self.stretch ** rng.uniform(-1, 1))


def stretch_range(stretch: float) -> tuple[float, float] | None:
    """That of copies which are stretched by up to this factor either way."""
    widest = max(stretch, 1 / stretch)
    return None if widest == 1 else (1 / widest, widest)


def _origins_parameter(estimator: BaseEstimator) -> str | None:
    """What its `fit` calls the origins, if they reach it or the last step of its pipeline."""
    if isinstance(estimator, Pipeline):
        step, last = estimator.steps[-1]
        name = _origins_parameter(last)
        return f"{step}__{name}" if name else None
    return "origins" if has_fit_parameter(estimator, "origins") else None
