"""The Tau net, as Wang et al. describe it: a net learns a template, and then adapts its time
constant to match that template with the input."""

import numpy as np

from tgbench_models import require
from tgbench_models.base import Seed
from tgbench_models.clocks.classifier import ClockedClassifier, Recognition
from tgbench_models.clocks.nets import Plasticity, Search
from tgbench_models.clocks.training import Item
from tgbench_models.sequences import Sequences, SequencesLike

START_RATIO = 1.6  # between neighbouring starts; errors correct a speed by about this much
TRAINING_STARTS = 5  # training items are taken to differ less in tempo than later ones may
PLASTICITY = Plasticity(place_doubt=1e-4, place_drift=3e-4, speed_doubt=0.1, speed_drift=5e-3)


class TauNetClassifier(ClockedClassifier):
    """Classify a sequence at any tempo, with nets that adapt their time constant to predict it.

    Each class has a few nets, each trained to predict one template. As a net runs, its time
    constant moves down the gradient of its prediction error, and the net that predicts best names
    the class. `X` is a list of (time, channels) arrays, and `y` has one label for each.

    Parameters
    ----------
    hidden : int, default=64
        The number of units in each net, and so of points in its template.
    templates : int, default=6
        The most nets that a class may have.
    tolerance : float, default=0.5
        A frame speaks for a net if its squared error is under this share of the training frames'
        variance. Raise it where a class's items differ by more than that.
    starts : int, default=11
        A gradient finds only a nearby tempo, so this many copies of each net set out, at speeds
        a factor of 1.6 apart round that of training. 11 reach from a tenth to ten times.
    adaptation : float, default=1.0
        How far each error moves the time constant.
    random_state : int, RandomState or None, default=None
        Seeds the choice of the items that templates start from.

    Examples
    --------
    >>> import numpy as np
    >>> from tgbench_models import TauNetClassifier
    >>> usual, slow = np.sin(np.linspace(0, 9, 40)), np.sin(np.linspace(0, 9, 120))
    >>> net = TauNetClassifier(random_state=0).fit([usual, -usual], ["rise", "fall"])
    >>> net.predict([slow]).tolist()
    ['rise']
    >>> round(float(net.rates([slow])[0][-1]), 1)
    0.3
    """

    _least_gain = 0.03  # a net is costly, and bends to fit items that differ a little

    def __init__(
        self,
        hidden: int = 64,
        *,
        templates: int = 6,
        tolerance: float = 0.5,
        starts: int = 11,
        adaptation: float = 1.0,
        random_state: Seed = None,
    ) -> None:
        self.hidden = hidden
        self.templates = templates
        self.tolerance = tolerance
        self.starts = starts
        self.adaptation = adaptation
        self.random_state = random_state

    def check_params(self) -> None:
        """Raise a ValueError that names the first bad parameter."""
        super().check_params()
        require.counts(starts=self.starts)

    def rates(self, X: SequencesLike) -> Sequences:
        """For each item, the clock's speed at each frame, (time,). 1 is that of training.

        The clock is that of the net which has matched best so far.
        """
        return [self._adapt(frames).rates for frames in self._standardised(self._queries(X))]

    def _training_search(self) -> Search:
        return self._search(min(self.starts, TRAINING_STARTS))

    def _training_items(self, X: Sequences) -> list[Item]:
        return [_unpaced(frames) for frames in X]

    def _scores(self, frames: np.ndarray) -> np.ndarray:
        return self._adapt(frames).scores

    def _adapt(self, frames: np.ndarray) -> Recognition:
        return self._recognise(_unpaced(frames), self._search(self.starts))

    def _search(self, starts: int) -> Search:
        plasticity = PLASTICITY._replace(
            speed_doubt=PLASTICITY.speed_doubt * float(self.adaptation),
            speed_drift=PLASTICITY.speed_drift * float(self.adaptation),
        )
        rates = START_RATIO ** (np.arange(starts) - (starts - 1) / 2)
        return Search(rates, plasticity, float(self.tolerance))


def _unpaced(frames: np.ndarray) -> Item:
    return Item(frames, np.ones(len(frames)))
