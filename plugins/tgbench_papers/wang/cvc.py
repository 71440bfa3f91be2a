"""Name a consonant-vowel-consonant syllable from its formants, when its halves differ in tempo.

Section 5 of the paper. Its recordings are not to be had, so the tracks are synthesised.
"""

import itertools
from collections.abc import Sequence
from typing import ClassVar, NamedTuple

import numpy as np

import tgbench

CONSONANTS, VOWELS = "bdg", "aei"
# F1 to F3 in Hz. Consonant loci: Klatt (1980), Table III. Men's vowels: Hillenbrand et al. (1995).
FORMANTS = {
    "b": (200, 1100, 2150),
    "d": (200, 1600, 2600),
    "g": (200, 1990, 2850),
    "a": (756, 1309, 2535),
    "e": (476, 2090, 2692),
    "i": (343, 2323, 3001),
}
# Frames of 10 ms for the three phonemes. The vowel takes most of a change in tempo.
DURATIONS = {
    "normal": (6, 18, 6),
    "slow": (8, 39, 8),
    "between": (7, 28, 7),
    "beyond": (10, 60, 10),
}
SPLICES = ("normal-slow", "slow-normal")
DURATION_JITTER, FORMANT_JITTER = 0.1, 0.01


class Utterance(NamedTuple):
    """`phonemes` says for each frame which of the three is being spoken: 0, 1 or 2."""

    formants: np.ndarray
    phonemes: np.ndarray


class CVC(tgbench.Task):
    name = "cvc"
    cue = "order"
    description = "25 syllables as formant tracks, with spliced tempos (Wang et al., synthesised)."

    # The paper's Table 1 lacks two of the 27.
    syllables: ClassVar[list[str]] = [
        syllable
        for syllable in map("".join, itertools.product(CONSONANTS, VOWELS, CONSONANTS))
        if syllable not in ("did", "gig")
    ]

    @property
    def conditions(self) -> Sequence[tgbench.Condition]:
        stretch = {
            name: round(sum(d) / sum(DURATIONS["normal"]), 2) for name, d in DURATIONS.items()
        }
        return (
            *(tgbench.Condition(name, "seen", stretch[name]) for name in ("normal", "slow")),
            *(tgbench.Condition(name, "stretch", stretch[name]) for name in ("between", "beyond")),
            *(tgbench.Condition(name, "warp") for name in SPLICES),
        )

    def utterances(self, tempo: str, seed: int, take: str = "train") -> list[Utterance]:
        """One for each syllable. A splice joins halves of the same take's two utterances."""
        if tempo in SPLICES:
            first, second = (self.utterances(half, seed, take) for half in tempo.split("-"))
            return [Utterance(*map(_splice, a, b)) for a, b in zip(first, second, strict=True)]
        rng = self.rng(seed, f"{take} {tempo}")
        return [_speak(syllable, DURATIONS[tempo], rng) for syllable in self.syllables]

    def train(self, seed: int = 0) -> tgbench.Dataset:
        return self._dataset(self.utterances("normal", seed) + self.utterances("slow", seed))

    def test(self, condition: tgbench.Condition, seed: int = 0) -> tgbench.Dataset:
        takes = (self.utterances(condition.name, seed, f"test {take}") for take in range(4))
        return self._dataset([utterance for take in takes for utterance in take])

    def _dataset(self, utterances: list[Utterance]) -> tgbench.Dataset:
        return [each.formants for each in utterances], np.resize(self.syllables, len(utterances))


def _speak(syllable: str, durations: Sequence[int], rng: np.random.Generator) -> Utterance:
    """A consonant is a straight transition between its locus and the steady vowel."""
    targets = np.array([FORMANTS[phoneme] for phoneme in syllable]) / 3000
    targets *= 1 + FORMANT_JITTER * rng.standard_normal(targets.shape)
    positions = tgbench.frame_positions(durations * (1 + DURATION_JITTER * rng.uniform(-1, 1, 3)))
    return Utterance(
        tgbench.sample_at(targets[[0, 1, 1, 2]], positions).round(5), positions.astype(int)
    )


def _splice(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.concatenate([first[: len(first) // 2], second[len(second) // 2 :]])
