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
UNIT_HZ = 3000
FRAME_MS = 10
# Frames for the three phonemes. The vowel takes most of a change in tempo.
DURATIONS = {
    "normal": (6, 18, 6),
    "slow": (8, 39, 8),
    "between": (7, 28, 7),
    "beyond": (10, 60, 10),
}
SPLICES = ("normal-slow", "slow-normal")
DURATION_JITTER = 0.1
FORMANT_JITTER = 0.01
TEST_TAKES = 4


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
        return (
            tgbench.Condition("normal", "seen", _stretch("normal")),
            tgbench.Condition("slow", "seen", _stretch("slow")),
            tgbench.Condition("between", "stretch", _stretch("between")),
            tgbench.Condition("beyond", "stretch", _stretch("beyond")),
            tgbench.Condition("normal-slow", "warp"),
            tgbench.Condition("slow-normal", "warp"),
        )

    def utterances(self, tempo: str, seed: int, take: str = "train") -> list[Utterance]:
        """One for each syllable. A splice joins halves of the same take's two utterances."""
        if tempo in SPLICES:
            first_tempo, second_tempo = tempo.split("-")
            firsts = self.utterances(first_tempo, seed, take)
            seconds = self.utterances(second_tempo, seed, take)
            return [_splice(first, second) for first, second in zip(firsts, seconds, strict=True)]
        rng = self.rng(seed, f"{take} {tempo}")
        return [_speak(syllable, DURATIONS[tempo], rng) for syllable in self.syllables]

    def train(self, seed: int = 0) -> tgbench.Dataset:
        return self._dataset(self.utterances("normal", seed) + self.utterances("slow", seed))

    def test(self, condition: tgbench.Condition, seed: int = 0) -> tgbench.Dataset:
        utterances = []
        for take in range(TEST_TAKES):
            utterances += self.utterances(condition.name, seed, f"test {take}")
        return self._dataset(utterances)

    def _dataset(self, utterances: list[Utterance]) -> tgbench.Dataset:
        return [each.formants for each in utterances], np.resize(self.syllables, len(utterances))


def _stretch(tempo: str) -> float:
    return round(sum(DURATIONS[tempo]) / sum(DURATIONS["normal"]), 2)


def _speak(syllable: str, durations: Sequence[int], rng: np.random.Generator) -> Utterance:
    """A consonant is a straight transition between its locus and the steady vowel."""
    targets = np.array([FORMANTS[phoneme] for phoneme in syllable]) / UNIT_HZ
    targets *= 1 + FORMANT_JITTER * rng.standard_normal(targets.shape)
    jitter = 1 + DURATION_JITTER * rng.uniform(-1, 1, 3)
    positions = tgbench.frame_positions(durations * jitter)
    formants = tgbench.sample_at(targets[[0, 1, 1, 2]], positions)
    return Utterance(formants.round(5), positions.astype(int))


def _splice(first: Utterance, second: Utterance) -> Utterance:
    """The first half of one, then the second half of the other."""
    end = len(first.formants) // 2
    start = len(second.formants) // 2
    return Utterance(
        np.concatenate([first.formants[:end], second.formants[start:]]),
        np.concatenate([first.phonemes[:end], second.phonemes[start:]]),
    )
