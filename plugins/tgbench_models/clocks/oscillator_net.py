"""Wang et al.'s own proposal: an adaptive oscillator estimates the rate, and its period sets the
time constant of the recognising nets, so that no net has to search for the tempo."""

import numpy as np

from tgbench_models import require
from tgbench_models.base import Seed
from tgbench_models.clocks.classifier import ClockedClassifier
from tgbench_models.clocks.nets import Plasticity, Search
from tgbench_models.clocks.oscillator import Onsets, entrain, find_onsets
from tgbench_models.clocks.training import Item
from tgbench_models.sequences import Sequences, SequencesLike

COUPLING = 0.5
# Errors may shift a net's place, but its speed is the oscillator's alone.
PLASTICITY = Plasticity(place_doubt=1e-3, place_drift=2e-3, speed_doubt=0.0, speed_drift=0.0)


class OscillatorNetClassifier(ClockedClassifier):
    """Classify a sequence at any tempo, with nets paced by an oscillator that entrains to onsets.

    Each class has a few nets, each trained to predict one template in the oscillator's time, and
    the net that predicts best names the class. `X` is a list of (time, channels) arrays, and `y`
    has one label for each.

    Parameters
    ----------
    hidden : int, default=64
        The number of units in each net, and so of points in its template.
    templates : int, default=6
        The most nets that a class may have.
    tolerance : float, default=0.5
        A frame speaks for a net if its squared error is under this share of the training frames'
        variance. Raise it where a class's items differ by more than that.
    onset_distance : float, default=0.6
        How far the signal must move to make an onset, as a share of the training frames' distance
        from their mean. It must be more than noise puts between two frames.
    adaptation : float, default=1.0
        How strongly an onset pulls the period. At 1, it corrects half of its error.
    random_state : int, RandomState or None, default=None
        Seeds the choice of the items that templates start from.

    Examples
    --------
    >>> import numpy as np
    >>> from tgbench_models import OscillatorNetClassifier
    >>> beats = np.tile([0, 1], 20)
    >>> X = [beats.repeat(8), 1 - beats.repeat(8)]
    >>> net = OscillatorNetClassifier(random_state=0).fit(X, ["off", "on"])
    >>> round(float(net.rates([beats.repeat(32)])[0][-1]), 2)
    0.25
    """

    _least_gain = 0.005  # a net is cheap, and like items may leave the oscillator in unlike states

    def __init__(
        self,
        hidden: int = 64,
        *,
        templates: int = 6,
        tolerance: float = 0.5,
        onset_distance: float = 0.6,
        adaptation: float = 1.0,
        random_state: Seed = None,
    ) -> None:
        self.hidden = hidden
        self.templates = templates
        self.tolerance = tolerance
        self.onset_distance = onset_distance
        self.adaptation = adaptation
        self.random_state = random_state

    def check_params(self) -> None:
        """Raise a ValueError that names the first bad parameter."""
        super().check_params()
        require.positive(onset_distance=self.onset_distance)

    def rates(self, X: SequencesLike) -> Sequences:
        """For each item, the clock's speed at each frame, (time,). 1 is that of training.

        It is the oscillator's resting period, `period_`, over its present one.
        """
        items = self._standardised(self._queries(X))
        return [self._rates(self._onsets(frames), len(frames)) for frames in items]

    def _training_search(self) -> Search:
        return self._search()

    def _training_items(self, X: Sequences) -> list[Item]:
        onsets = [self._onsets(frames) for frames in X]
        intervals = np.concatenate([found.intervals for found in onsets])
        self.period_ = float(np.median(intervals)) if len(intervals) > 0 else 1.0
        return [self._paced(frames, found) for frames, found in zip(X, onsets, strict=True)]

    def _scores(self, frames: np.ndarray) -> np.ndarray:
        onsets, search = self._onsets(frames), self._search()
        scores = self._recognise(self._paced(frames, onsets), search).scores
        if len(onsets.frames) > 0:
            # Those scores knew the first onset, so the frames before it need answers of their own.
            first = onsets.frames[0]
            scores[:first] = self._recognise(Item(frames[:first], np.ones(first)), search).scores
        return scores

    def _search(self) -> Search:
        """One copy of each net is enough, since the oscillator gives the tempo."""
        return Search(np.ones(1), PLASTICITY, float(self.tolerance))

    def _onsets(self, frames: np.ndarray) -> Onsets:
        return find_onsets(frames, float(self.onset_distance))

    def _paced(self, frames: np.ndarray, onsets: Onsets) -> Item:
        """Nothing tells the tempo before the first onset. When it comes, the nets go back over
        the frames so far at the speed that it gives."""
        pace = self._rates(onsets, len(frames))
        if len(onsets.frames) > 0:
            first = onsets.frames[0]
            pace[:first] = pace[first]
        return Item(frames, pace)

    def _rates(self, onsets: Onsets, length: int) -> np.ndarray:
        coupling = COUPLING * float(self.adaptation)
        return self.period_ / entrain(onsets, length, self.period_, coupling)
