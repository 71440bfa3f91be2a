"""Can a model keep the beat of a rhythm that it has never heard, through a silence?"""

from collections.abc import Sequence

import numpy as np

import tgbench
from tgbench_tasks import checks
from tgbench_tasks.solvable import SolvableTask

CLICK_BEATS = 0.5


class OnBeat(SolvableTask):
    """Clicks, 1 or 2 beats apart, make a new rhythm of `notes` notes. Then 1 to `silence` beats
    are left out, and a last click comes: on the next beat, or half a beat after it.

    The item ends between two beats, after another such silence. So one of its last two intervals
    is a whole number of beats and the other is not, and both classes hold the same durations. The
    beat is lengthened by up to `jitter` of itself.
    """

    notes: Sequence[int] = (12, 32)
    silence: int = 2
    beat: float = 8
    jitter: float = 0.2

    @property
    def classes(self) -> tuple[str, str]:  # type: ignore[override]
        return "on", "off"

    def item(self, label: str, tempo: tgbench.Tempo, rng: np.random.Generator) -> np.ndarray:
        count = rng.integers(self.notes[0], self.notes[1] + 1)
        # With both lengths, or the beat could be either.
        rhythm = rng.permutation([1, 2, *rng.integers(1, 3, count - 2)])
        before, after = 1 + rng.integers(1, self.silence + 1, size=2)
        late = 0.5 if label == "off" else 0
        intervals = np.array([*rhythm, before + late, after + 0.5 - late])
        beats = np.column_stack([np.full(len(intervals), CLICK_BEATS), intervals - CLICK_BEATS])
        beat = self.beat * (1 + self.jitter * rng.random())
        sounds = np.resize([1, 0], (beats.size, 1))
        return tgbench.render(sounds, tempo.apply(beat * beats.ravel(), rng))

    def solve(self, frames: np.ndarray) -> str:
        _, counts = tgbench.runs(frames)
        intervals = counts.reshape(-1, 2).sum(axis=1)
        rhythm = intervals[:-2]
        beat = rhythm.sum() / count_beats(rhythm, longest=2)
        before, after = intervals[-2:] / beat
        return "on" if abs(before - round(before)) < abs(after - round(after)) else "off"

    def _check(self) -> None:
        super()._check()
        checks.positive(self, "beat")
        checks.not_negative(self, "jitter")
        checks.between(self, "silence", 1, 100)
        if len(self.notes) != 2 or not 2 <= self.notes[0] <= self.notes[1] <= 100:
            checks.refuse(self, "notes", "be [least, most], from 2 to 100")


def count_beats(counts: np.ndarray, longest: int) -> int:
    """How many beats some notes last in all, if each lasts from 1 to `longest` of them."""

    def misfit(beats: int) -> float:
        onsets = np.append(0, counts.cumsum()) * beats / counts.sum()
        lengths = np.diff(onsets.round())
        if lengths.min() < 1 or lengths.max() > longest:
            return np.inf
        return float(np.square(onsets - onsets.round()).sum())

    return min(range(len(counts), longest * len(counts) + 1), key=misfit)
