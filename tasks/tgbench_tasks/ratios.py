"""How small a difference between two ratios of durations can a model hear, at any tempo?"""

from collections.abc import Sequence

import numpy as np

import tgbench
from tgbench_tasks import checks, phrasing
from tgbench_tasks.solvable import SolvableTask

SYMBOLS = 3
SILENCE = np.zeros(SYMBOLS)
SILENT_PAIRS = (0.25, 2)  # random, so that no note has a fixed place in the clip


class Ratios(SolvableTask):
    """Two phrases of long and short notes in turn, between silences. In one a long note
    is longer than a short one by a ratio from the range `ratios`, and in the other the ratio is
    wider by `difference` of itself. Which is wider?

    Each phrase has a tempo of its own, up to `spread` times the item's or as much below it, so no
    single duration tells. A long and a short note together last `pair` frames.
    """

    ratios: Sequence[float] = (1.5, 3)
    difference: float = 0.2
    pairs: int = 9
    pair: float = 14
    spread: float = 1.25

    LANDMARKS = (
        tgbench.Landmark("difference", 0.1, 0.2, "listeners (Espinoza-Varas & Watson 1986)"),
    )

    @property
    def classes(self) -> tuple[str, str]:  # type: ignore[override]
        return "first", "second"

    def item(self, label: str, tempo: tgbench.Tempo, rng: np.random.Generator) -> np.ndarray:
        narrow = rng.uniform(self.ratios[0], self.ratios[1])
        ratios = [narrow * (1 + self.difference), narrow]
        if label == "second":
            ratios.reverse()
        first, second = (self._phrase(ratio, rng) for ratio in ratios)
        lead, gap, tail = self.pair * rng.uniform(*SILENT_PAIRS, size=3)
        durations = np.concatenate([[lead], first, [gap], second, [tail]])
        notes = np.eye(SYMBOLS)[(rng.integers(SYMBOLS) + np.arange(2 * self.pairs)) % SYMBOLS]
        sounds = np.vstack([SILENCE, notes, SILENCE, notes, SILENCE])
        return _blended(sounds, tempo.apply(durations, rng))

    def solve(self, frames: np.ndarray) -> str:
        track = frames[:, 0]
        onsets = np.flatnonzero(np.diff(track > 0, prepend=False) & (track > 0))
        first, second = np.add.reduceat(track, onsets).reshape(2, -1)
        return "first" if first.max() / first.min() > second.max() / second.min() else "second"

    def _phrase(self, ratio: float, rng: np.random.Generator) -> np.ndarray:
        short = self.pair * phrasing.own_stretch(self.spread, rng) / (1 + ratio)
        return np.tile([ratio * short, short], self.pairs)

    def _check(self) -> None:
        super()._check()
        checks.positive(self, "difference", "pair")
        checks.positive_range(self, "ratios")
        if self.pairs < 1 or self.pairs % SYMBOLS:  # each symbol is as often long as short
            checks.refuse(self, "pairs", f"be a multiple of {SYMBOLS}")
        if self.ratios[0] < 1:
            checks.refuse(self, "ratios", "be at least 1")
        checks.between(self, "spread", 1, 8)


def _blended(sounds: np.ndarray, durations: np.ndarray) -> np.ndarray:
    """Like `tgbench.render`, but a frame across a boundary holds a share of each side. Whole
    frames would round a difference of 2% away, and the threshold would be theirs."""
    tgbench.frame_counts(durations)  # refuses a tempo that would drop a note
    edges = np.append(0, durations.cumsum())
    totals = np.vstack([np.zeros(SYMBOLS), (sounds * durations[:, None]).cumsum(axis=0)])
    times = np.arange(np.ceil(edges[-1]) + 1)
    so_far = np.column_stack([np.interp(times, edges, channel) for channel in totals.T])
    return np.diff(so_far, axis=0).round(5)
