"""Identification curves: where along a continuum a classifier's answer changes, at each duration.

Listeners' boundaries move to longer cues as a syllable lengthens, and back when it gains a
final /d/. No human values are built in, so compare directions only.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, cast

import numpy as np
from scipy.optimize import least_squares
from scipy.special import expit

import tgbench
from tgbench_tasks.syllables import Syllables, on_line

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# The task to train on, the syllable to render, the first letter of the long-cue answers, and the
# least number of frames that the rest of the syllable needs.
CONTINUA = {
    "vot": ("vot-overlap", "bi", "p", 6),
    "transition": ("ba-wa", "ba", "w", 7),
    "transition+d": ("ba-wa", "bad", "w", 7),
}


@dataclass(frozen=True)
class Curves:
    """`responses` is (durations, cues): the share of /p/ or /w/, or NaN where no syllable fits."""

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
        return (
            np.polyfit(self.durations[known], boundaries[known], 1)[0]
            if known.sum() > 2
            else np.nan
        )

    def plot(self, axes: "Axes") -> None:
        from matplotlib import colormaps

        colours = colormaps["viridis"](np.linspace(0, 0.9, len(self.durations)))
        rows = zip(self.durations, self.responses, self.boundaries, colours, strict=True)
        for duration, responses, boundary, colour in rows:
            axes.plot(self.cues, responses, color=colour, label=f"{duration:g}")
            axes.plot(boundary, 0.5, "o", color=colour)
        axes.set(xlabel="Cue (frames)", ylabel="Share of long-cue answers")
        axes.locator_params(axis="x", integer=True)


def identification_curves(classifier: Any, continuum: str, task: Syllables | None = None) -> Curves:
    """Probe a classifier, fitted on `vot-overlap` or `ba-wa`, along "vot", "transition" or
    "transition+d". Its `predict_proba` is used if it has one."""
    if continuum not in CONTINUA:
        raise tgbench.InputError(
            f"The continuum must be one of {list(CONTINUA)}, not {continuum!r}."
        )
    name, label, letter, rest = CONTINUA[continuum]
    task = task or cast(Syllables, tgbench.load_task(name))
    durations = np.array([on_line(task.duration, rate + 1) for rate in range(task.rates)])
    cues = np.arange(2, max(on_line(line, task.rates) for line in task.cues.values()) + 1)
    fits = cues <= durations[:, None] - rest
    X = [task.syllable(label, cues[column], durations[row]) for row, column in np.argwhere(fits)]
    responses = np.full(fits.shape, np.nan)
    if hasattr(classifier, "predict_proba"):
        responses[fits] = classifier.predict_proba(X) @ _starts_with(classifier.classes_, letter)
    else:
        responses[fits] = _starts_with(classifier.predict(X), letter)
    return Curves(durations, cues, responses)


def _starts_with(labels: Any, letter: str) -> np.ndarray:
    return np.array([str(label).startswith(letter) for label in labels], dtype=float)


def _boundary(cues: np.ndarray, responses: np.ndarray) -> float:
    known = np.isfinite(responses)
    x, y = cues[known], responses[known]
    if not y.min() < 0.5 < y.max():
        return np.nan
    step = min(x - 0.5, key=lambda cue: np.square((x > cue) - y).sum())
    limits = ([x[0] - 0.5, 0.05], [x[-1], 8])
    fit = least_squares(lambda p: expit(p[1] * (x - p[0])) - y, [step, 2], bounds=limits)
    return float(fit.x[0])
