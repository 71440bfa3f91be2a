"""Identification curves: where along a continuum a classifier's answer changes, at each duration.

Listeners' boundaries move to longer cues as a syllable lengthens, and back when it gains a
final /d/. No human values are built in, so compare directions only.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol, cast

import numpy as np
from scipy.optimize import least_squares
from scipy.special import expit

import tgbench
from tgbench_tasks.syllables import Glide, Syllables, on_line

if TYPE_CHECKING:
    from matplotlib.axes import Axes

LEAST_BOUNDARIES = 3  # for a slope
VOICING_REST = 6  # frames after a voice onset time: the transition, and one of the vowel


class Predicts(Protocol):
    def predict(self, X: list[np.ndarray], /) -> Iterable[object]: ...


class GivesProbabilities(Protocol):
    classes_: np.ndarray

    def predict_proba(self, X: list[np.ndarray], /) -> np.ndarray: ...


@dataclass(frozen=True)
class Continuum:
    """One syllable of a task, whose cue is made longer and longer.

    The long-cue answers start with `long_letter`.
    """

    task: str
    syllable: str
    long_letter: str


CONTINUA = {
    "vot": Continuum("vot-overlap", "bi", long_letter="p"),
    "transition": Continuum("ba-wa", "ba", long_letter="w"),
    "transition+d": Continuum("ba-wa", "bad", long_letter="w"),
}


@dataclass(frozen=True)
class Curves:
    """A classifier's answers along a continuum, and the boundaries that follow from them.

    Parameters
    ----------
    durations : array of shape (durations,)
        The syllables' lengths, in frames.
    cues : array of shape (cues,)
        The cue's lengths, in frames.
    responses : array of shape (durations, cues)
        The share of /p/ or /w/ answers, or NaN where the cue does not fit in the syllable.

    Examples
    --------
    >>> import numpy as np
    >>> from tgbench_papers import Curves
    >>> durations, cues = np.array([12, 16, 20]), np.arange(1, 9)
    >>> curves = Curves(durations, cues, np.where(cues > durations[:, None] / 4, 1.0, 0.0))
    >>> curves.boundaries.round(1).tolist(), round(curves.slope, 2)
    ([3.5, 4.5, 5.5], 0.25)
    """

    durations: np.ndarray
    cues: np.ndarray
    responses: np.ndarray

    @property
    def boundaries(self) -> np.ndarray:
        """The midpoint of a fitted logistic curve, in frames; NaN where there is none."""
        return np.array([_boundary(self.cues, row) for row in self.responses])

    @property
    def slope(self) -> float:
        """Frames that the boundary moves for each frame of duration; NaN with fewer than three."""
        boundaries = self.boundaries
        known = np.isfinite(boundaries)
        if known.sum() < LEAST_BOUNDARIES:
            return np.nan
        slope, _ = np.polyfit(self.durations[known], boundaries[known], 1)
        return float(slope)

    def plot(self, axes: "Axes") -> None:
        """Draw a curve for each duration on matplotlib's `axes`, and mark its boundary."""
        from matplotlib import colormaps

        colours = colormaps["viridis"](np.linspace(0, 0.9, len(self.durations)))
        rows = zip(self.durations, self.responses, self.boundaries, colours, strict=True)
        for duration, responses, boundary, colour in rows:
            axes.plot(self.cues, responses, color=colour, label=f"{duration:g}")
            axes.plot(boundary, 0.5, "o", color=colour)
        axes.set(xlabel="Cue (frames)", ylabel="Share of long-cue answers")
        axes.locator_params(axis="x", integer=True)


def identification_curves(
    classifier: Predicts | GivesProbabilities, continuum: str, task: Syllables | None = None
) -> Curves:
    """Find whether a classifier's boundary between two consonants moves with the tempo.

    Parameters
    ----------
    classifier : fitted classifier
        Of (time, channels) arrays. Its `predict_proba` is used if it has one.
    continuum : {"vot", "transition", "transition+d"}
        The first is for a classifier fitted on `vot-overlap`, and the others for `ba-wa`.
    task : Task, optional
        The task that it was fitted on, if that had other parameters.

    Returns
    -------
    Curves
        With `responses` of shape (durations, cues), `boundaries` and `slope`.

    Examples
    --------
    A fixed threshold on the voice onset time has one boundary at every duration:

    >>> from tgbench_papers import identification_curves
    >>> class Threshold:
    ...     def predict(self, X):
    ...         return ["pi" if frames[:, :2].sum() > 5 else "bi" for frames in X]
    >>> identification_curves(Threshold(), "vot").boundaries.round(1).tolist()
    [5.5, 5.5, 5.5, 5.5, 5.5, 5.5, 5.5]
    """
    if continuum not in CONTINUA:
        raise tgbench.InputError(
            f"The continuum must be one of {list(CONTINUA)}, not {continuum!r}."
        )
    chosen = CONTINUA[continuum]
    task = task or cast(Syllables, tgbench.load_task(chosen.task))
    durations = np.array([on_line(task.duration, rate) for rate in range(1, task.rates + 1)])
    longest_cue = max(task.cue_frames(label, task.rates) for label in task.cues)
    cues = np.arange(2, longest_cue + 1)
    fits = cues <= durations[:, None] - _frames_beside_cue(task)
    X = [
        task.syllable(chosen.syllable, cues[column], durations[row])
        for row, column in np.argwhere(fits)
    ]
    responses = np.full(fits.shape, np.nan)
    if hasattr(classifier, "predict_proba"):
        classifier = cast(GivesProbabilities, classifier)
        long_classes = _starts_with(classifier.classes_, chosen.long_letter)
        responses[fits] = classifier.predict_proba(X) @ long_classes
    else:
        responses[fits] = _starts_with(classifier.predict(X), chosen.long_letter)
    return Curves(durations, cues, responses)


def _frames_beside_cue(task: Syllables) -> int:
    """The least that the rest of a syllable needs, with one frame of the vowel."""
    if isinstance(task, Glide):
        return task.PREVOICING_FRAMES + 1 + task.final_frames
    return VOICING_REST


def _starts_with(labels: Iterable[object], letter: str) -> np.ndarray:
    return np.array([str(label).startswith(letter) for label in labels], dtype=float)


def _boundary(cues: np.ndarray, responses: np.ndarray) -> float:
    known = np.isfinite(responses)
    cues, responses = cues[known], responses[known]
    if not responses.min() < 0.5 < responses.max():
        return np.nan

    def step_error(midpoint: float) -> float:
        return np.square((cues > midpoint) - responses).sum()

    def logistic_errors(parameters: np.ndarray) -> np.ndarray:
        midpoint, steepness = parameters
        return expit(steepness * (cues - midpoint)) - responses

    # The best step is the first guess. Sharp answers would drive the steepness to infinity.
    guess = [min(cues - 0.5, key=step_error), 2]
    lowest, highest = [cues[0] - 0.5, 0.05], [cues[-1], 8]
    midpoint, _ = least_squares(logistic_errors, guess, bounds=(lowest, highest)).x
    return float(midpoint)
