"""Hear a consonant by the length of its cue, which grows with the syllable.

(Abu-Bakar & Chater, experiments 3 and 4 and /ba/-/wa/.) Their "rate" numbers the tokens from the
shortest, and each duration is a straight line over it: a value at rate 1, and a step.
"""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

import tgbench

Line = tuple[float, float]


def on_line(line: Line, rate: float) -> float:
    return line[0] + line[1] * (rate - 1)


@dataclass(kw_only=True)
class Syllables(tgbench.Task):
    name: str
    description: str
    rates: int
    duration: Line
    cues: Mapping[str, Line]
    held_out: Mapping[str, Sequence[int]]

    cue = "timing"

    @abstractmethod
    def syllable(self, label: str, cue: float, duration: float) -> np.ndarray:
        """Frames with a cue of any length, for points on and off the paper's lines."""

    def cue_frames(self, label: str, rate: float) -> float:
        return on_line(self.cues[label], rate)

    def token(self, label: str, rate: float) -> np.ndarray:
        return self.syllable(label, self.cue_frames(label, rate), on_line(self.duration, rate))

    def trained_rates(self, label: str) -> list[int]:
        return [rate for rate in range(1, self.rates + 1) if rate not in self.held_out[label]]

    @property
    def conditions(self) -> Sequence[tgbench.Condition]:
        return (
            tgbench.Condition("trained", "seen"),
            tgbench.Condition("between", "stretch"),
            tgbench.Condition("beyond", "stretch"),
        )

    def train(self, seed: int = 0) -> tgbench.Dataset:
        return self.test(self.conditions[0])

    def test(self, condition: tgbench.Condition, seed: int = 0) -> tgbench.Dataset:
        tokens = [(c, rate) for c in self.cues for rate in self._rates(c, condition.name)]
        return [self.token(*token) for token in tokens], np.array([c for c, _ in tokens])

    def _rates(self, label: str, condition: str) -> Sequence[float]:
        """One rate for each whole length in frames, up to twice the longest of the paper."""
        trained = self.trained_rates(label)
        first, step = self.duration
        lengths = np.arange(first, 2 * on_line(self.duration, self.rates) + 1)
        rates = (1 + (lengths - first) / step).tolist()
        return {
            "trained": trained,
            "between": [rate for rate in rates if rate < self.rates and rate not in trained],
            "beyond": [rate for rate in rates if rate > self.rates],
        }[condition]


@dataclass(kw_only=True)
class Voicing(Syllables):
    """/bi/ or /pi/: burst, cutback, transition and steady state. The cue is the first two."""

    transitions: Mapping[str, Line]

    def syllable(self, label: str, cue: float, duration: float) -> np.ndarray:
        rate = 1 + (duration - self.duration[0]) / self.duration[1]
        transition = on_line(self.transitions[label], rate)
        states = np.eye(4)[[1, 0, 2, 3]]  # the paper numbers them 2, 1, 3, 4
        return tgbench.render(states, [1, cue - 1, transition, duration - cue - transition])


class Glide(Syllables):
    """/ba/, /wa/, /bad/ or /wad/, as two thermometer-coded formants. The cue is the transition."""

    UNITS = (12, 19)
    PREVOICING, ONSET, VOWEL, FINAL = np.array([(2, 0), (2, 4), (12, 14), (2, 19)])
    PREVOICING_FRAMES, FINAL_FRAMES = 2, 4

    def syllable(self, label: str, cue: float, duration: float) -> np.ndarray:
        final = self.FINAL_FRAMES * label.endswith("d")
        vowel = duration - self.PREVOICING_FRAMES - cue - final
        before, rising, steady = tgbench.frame_counts([self.PREVOICING_FRAMES, cue, vowel])
        levels = np.concatenate(
            [
                [self.PREVOICING] * before,
                # Rounded down, so that no frame of a long transition equals the vowel.
                self.ONSET + np.outer(np.arange(rising), self.VOWEL - self.ONSET) // rising,
                [self.VOWEL] * steady,
                np.linspace(self.VOWEL, self.FINAL, final + 1)[1:].round(),
            ]
        )
        banks = [np.arange(units) < levels[:, [bank]] for bank, units in enumerate(self.UNITS)]
        return np.hstack(banks).astype(float)
