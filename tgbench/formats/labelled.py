"""Labelled sequences as a reader returns them, and the limits on their size."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import numpy as np

from tgbench.contracts.reader import Labelled as Labelled
from tgbench.contracts.reader import Layout as Layout
from tgbench.errors import InputError

MAX_BYTES = 200_000_000
MAX_VALUES = 20_000_000
MAX_FRAMES = 10_000


class Budget:
    """Counts values as they are read, so that too large an input is refused early."""

    def __init__(self) -> None:
        self.values = 0

    def spend(self, place: object, values: int, frames: int = 0) -> None:
        self.values += values
        if frames > MAX_FRAMES:
            raise InputError(f"{place}: an item may have at most {MAX_FRAMES:,} frames.")
        if self.values > MAX_VALUES:
            raise InputError(f"{place}: the data may hold at most {MAX_VALUES:,} values.")


@contextmanager
def text_file(path: Path) -> Iterator[TextIO]:
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            yield file
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None


def without_padding(frames: np.ndarray) -> np.ndarray:
    """Archives fill short items up with NaN."""
    real = np.flatnonzero(~np.isnan(frames).all(axis=1))
    return frames[: real[-1] + 1 if len(real) else 0]


def uneven_step(times: np.ndarray, usual: float) -> int | None:
    """The first frame that does not follow the one before by about the usual step."""
    odd = np.flatnonzero(~(np.abs(np.diff(times) - usual) < usual / 2))
    return int(odd[0]) + 1 if len(odd) else None
