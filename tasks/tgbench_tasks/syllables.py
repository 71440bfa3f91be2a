"""Hear a consonant by the length of its cue, which grows with the syllable.

(Abu-Bakar & Chater, experiments 3 and 4 and /ba/-/wa/.) Their "rate" numbers the tokens from the
shortest, and each duration is a straight line over it: a value at rate 1, and a step.
"""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

import tgbench
from tgbench_tasks import checks

Line = Sequence[float]  # [frames at rate 1, frames added by each further rate]


def on_line(line: Line, rate: float) -> float:
    first, step = line
    return first + step * (rate - 1)


def rate_at(line: Line, frames: float) -> float:
    first, step = line
    return 1 + (frames - first) / step


def _is_line(line: Line) -> bool:
    return len(line) == 2 and bool(np.isfinite(line).all())


@dataclass(kw_only=True)
class Syllables(tgbench.Task):
    """Each class has a token at the rates 1 to `rates`, and is trained on all but `held_out`."""

    name: str
    description: str
    rates: int
    duration: Line
    cues: Mapping[str, Line]
    held_out: Mapping[str, Sequence[int]]

    cue = "timing"

    def __post_init__(self) -> None:
        checks.positive(self, "rates", "duration")
        if not _is_line(self.duration):
            checks.refuse(self, "duration", "be [first, step]")
        if len(self.cues) < 2 or not all(_is_line(line) for line in self.cues.values()):
            checks.refuse(self, "cues", "give [first, step] for each of two or more classes")
        if set(self.held_out) != set(self.cues):
            checks.refuse(self, "held_out", f"have the classes {', '.join(self.cues)}")
        for label, rates in self.held_out.items():
            if not all(1 <= rate <= self.rates for rate in rates):
                checks.refuse(self, "held_out", f"list rates from 1 to {self.rates}")
            if not self.trained_rates(label):
                checks.refuse(self, "held_out", "leave each class a rate to train on")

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
        X, labels = [], []
        for label in self.cues:
            for rate in self._tested_rates(label, condition):
                X.append(self.token(label, rate))
                labels.append(label)
        if not X:
            checks.refuse(self, "duration", f"leave a token for the condition {condition.name!r}")
        return X, np.array(labels)

    def _tested_rates(self, label: str, condition: tgbench.Condition) -> Sequence[float]:
        trained = self.trained_rates(label)
        if condition.name == "trained":
            return trained
        # One rate for each whole length in frames, up to twice the longest of the paper.
        shortest, longest = on_line(self.duration, 1), on_line(self.duration, self.rates)
        lengths = np.arange(shortest, 2 * longest + 1).tolist()
        rates = [rate_at(self.duration, length) for length in lengths]
        if condition.name == "between":
            return [rate for rate in rates if rate < self.rates and rate not in trained]
        return [rate for rate in rates if rate > self.rates]


@dataclass(kw_only=True)
class Voicing(Syllables):
    """/bi/ or /pi/: burst, cutback, transition and steady state. The cue is the first two."""

    transitions: Mapping[str, Line]

    def __post_init__(self) -> None:
        super().__post_init__()
        if not all(_is_line(self.transitions.get(label, ())) for label in self.cues):
            checks.refuse(self, "transitions", "give [first, step] for each class")

    def syllable(self, label: str, cue: float, duration: float) -> np.ndarray:
        transition = on_line(self.transitions[label], rate_at(self.duration, duration))
        states = np.eye(4)[[1, 0, 2, 3]]  # the paper numbers them 2, 1, 3, 4
        return tgbench.render(states, [1, cue - 1, transition, duration - cue - transition])


@dataclass(kw_only=True)
class Glide(Syllables):
    """/ba/, /wa/, /bad/ or /wad/, as two thermometer-coded formants. The cue is the transition.

    A final /d/ lasts `final_frames`.
    """

    final_frames: int

    UNITS = (12, 19)
    # The number of units that are on, for each formant.
    PREVOICING = (2, 0)
    ONSET = (2, 4)
    VOWEL = (12, 14)
    FINAL = (2, 19)
    PREVOICING_FRAMES = 2

    def __post_init__(self) -> None:
        super().__post_init__()
        checks.positive(self, "final_frames")

    def frames_after_vowel(self, label: str) -> int:
        return self.final_frames if label.endswith("d") else 0

    def syllable(self, label: str, cue: float, duration: float) -> np.ndarray:
        final = self.frames_after_vowel(label)
        vowel = duration - self.PREVOICING_FRAMES - cue - final
        before, rising, steady = tgbench.frame_counts([self.PREVOICING_FRAMES, cue, vowel])
        rise = np.subtract(self.VOWEL, self.ONSET)
        levels = np.concatenate(
            [
                np.tile(self.PREVOICING, (before, 1)),
                # Rounded down, so that no frame of a long transition equals the vowel.
                self.ONSET + np.outer(np.arange(rising), rise) // rising,
                np.tile(self.VOWEL, (steady, 1)),
                np.linspace(self.VOWEL, self.FINAL, final + 1)[1:].round(),
            ]
        )
        banks = [np.arange(units) < levels[:, [bank]] for bank, units in enumerate(self.UNITS)]
        return np.hstack(banks).astype(float)
