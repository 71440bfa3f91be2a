"""Hear voicing in fast speech after training on slow, from the durations that Allen & Miller
(1999) measured. One fixed threshold does about as well as any ratio, so this is no timing task."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

import tgbench
from tgbench_tasks import checks
from tgbench_tasks.downloads import Download

ALLEN_MILLER = Download(
    "allen_miller_JASA_1999_data.csv",
    "https://raw.githubusercontent.com/kleinschmidt/votcorpora/v1.1.1/data-raw/"
    "allen_miller_JASA_1999_data.csv",
    "764a3b1bb3e65881b2c1f20c27d5a4d7dfceccd93328a0c8a54c16a7afaab8eb",
)


class Token(NamedTuple):
    vot_ms: float
    vowel_ms: float
    label: str


@cache
def _tokens(speed: str) -> list[Token]:
    """Those of experiment 2 at one speed. 31 rows have no measurement."""
    tokens = []
    with ALLEN_MILLER.fetch().open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            if row["exp_num"] == "Exp2" and row["speed"] == speed and row["VOT"] not in ("", "NA"):
                label = "voiced" if row["word"][0] in "bdg" else "voiceless"
                tokens.append(Token(float(row["VOT"]), float(row["vowel"]), label))
    return tokens


@dataclass(kw_only=True)
class MeasuredVOT(tgbench.Task):
    """An item is a burst of one frame, the voice onset time and the vowel, as three symbols."""

    name: str
    description: str
    frame_ms: float

    cue = None

    def __post_init__(self) -> None:
        checks.positive(self, "frame_ms")

    @property
    def conditions(self) -> Sequence[tgbench.Condition]:
        return tgbench.Condition("slow", "seen"), tgbench.Condition("fast", "stretch")

    def train(self, seed: int = 0) -> tgbench.Dataset:
        return self._split_slow(seed).train

    def test(self, condition: tgbench.Condition, seed: int = 0) -> tgbench.Dataset:
        if condition.kind == "seen":
            return self._split_slow(seed).test
        return self._dataset(_tokens("fast"))

    def _split_slow(self, seed: int) -> tgbench.Split:
        tokens = _tokens("slow")
        shuffled = [tokens[index] for index in self.rng(seed, "split").permutation(len(tokens))]
        third = len(tokens) // 3
        return tgbench.Split(self._dataset(shuffled[third:]), self._dataset(shuffled[:third]))

    def _dataset(self, tokens: list[Token]) -> tgbench.Dataset:
        X = [self._frames(token) for token in tokens]
        return X, np.array([token.label for token in tokens])

    def _frames(self, token: Token) -> np.ndarray:
        # Not `render`: a measured voice onset time may be too short to get a frame.
        onset = round(token.vot_ms / self.frame_ms)
        end = round((token.vot_ms + token.vowel_ms) / self.frame_ms)
        return np.eye(3).repeat([1, onset, end - onset], axis=0)
