"""The Free Spoken Digit Dataset (CC BY-SA 4.0), as log-mel frames."""

import io
from collections import defaultdict
from functools import cache
from typing import NamedTuple

import numpy as np

import tgbench
from tgbench_tasks.downloads import Download, recordings

FSDD = Download(
    "fsdd-1.0.10.zip",
    "https://github.com/Jakobovski/free-spoken-digit-dataset/archive/refs/tags/v1.0.10.zip",
    "805d126b19fa6708357f6689a286b87b0d469b9cf1a67995df0a95a5cadd2a38",
)
# For each digit and speaker. The first takes are the official test set.
TAKES = 50
OFFICIAL_TEST_TAKES = 5


class Series(NamedTuple):
    """One speaker's takes of one digit."""

    digit: str
    takes: list[np.ndarray]


@cache
def all_series() -> list[Series]:
    """The takes are in their official order."""
    found: dict[tuple[str, str], dict[int, np.ndarray]] = defaultdict(dict)
    for name, content in recordings(FSDD.fetch()).items():
        digit, speaker, number = name.split("_")
        found[digit, speaker][int(number)] = tgbench.log_mel(io.BytesIO(content))
    return [
        Series(digit, [takes[number] for number in sorted(takes)])
        for (digit, _), takes in found.items()
    ]


def dataset(chosen: list[Series]) -> tgbench.Dataset:
    X = [take for series in chosen for take in series.takes]
    labels = [series.digit for series in chosen for _ in series.takes]
    return X, np.array(labels)
