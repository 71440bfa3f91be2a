"""Hear voicing in fast speech after training on slow, from the durations that Allen & Miller
(1999) measured. One fixed threshold does about as well as any ratio, so this is no timing task."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

import tgbench
from tgbench_tasks.downloads import Download

ALLEN_MILLER = Download(
    "allen_miller_JASA_1999_data.csv",
    "https://raw.githubusercontent.com/kleinschmidt/votcorpora/v1.1.1/data-raw/"
    "allen_miller_JASA_1999_data.csv",
    "764a3b1bb3e65881b2c1f20c27d5a4d7dfceccd93328a0c8a54c16a7afaab8eb",
)


@cache
def _tokens(speed: str) -> list[tuple[float, float, str]]:
    """Voice onset time and vowel duration in ms, and the class. 31 rows have no measurement."""
    with ALLEN_MILLER.fetch().open(encoding="utf-8", newline="") as file:
        return [
            (
                float(row["VOT"]),
                float(row["vowel"]),
                "voiced" if row["word"][0] in "bdg" else "voiceless",
            )
            for row in csv.DictReader(file)
            if (row["exp_num"], row["speed"]) == ("Exp2", speed) and row["VOT"] not in ("", "NA")
        ]


@dataclass(kw_only=True)
class MeasuredVOT(tgbench.Task):
    """An item is a burst of one frame, the voice onset time and the vowel, as three symbols."""

    name: str
    description: str
    frame_ms: float

    cue = None

    @property
    def conditions(self) -> Sequence[tgbench.Condition]:
        return tgbench.Condition("slow", "seen"), tgbench.Condition("fast", "stretch")

    def train(self, seed: int = 0) -> tgbench.Dataset:
        return self._dataset(self._slow(seed)[0])

    def test(self, condition: tgbench.Condition, seed: int = 0) -> tgbench.Dataset:
        return self._dataset(self._slow(seed)[1] if condition.kind == "seen" else _tokens("fast"))

    def _slow(self, seed: int) -> tuple[list[tuple[float, float, str]], ...]:
        tokens = _tokens("slow")
        shuffled = [tokens[index] for index in self.rng(seed, "split").permutation(len(tokens))]
        return shuffled[len(tokens) // 3 :], shuffled[: len(tokens) // 3]

    def _dataset(self, tokens: list[tuple[float, float, str]]) -> tgbench.Dataset:
        # Not `render`: a measured voice onset time may be too short to get a frame.
        ends = np.round(
            [[0, vot, vot + vowel] for vot, vowel, _ in tokens] / np.array(self.frame_ms)
        )
        X = [np.eye(3).repeat(np.diff(row, prepend=-1).astype(int), axis=0) for row in ends]
        return X, np.array([label for *_, label in tokens])
