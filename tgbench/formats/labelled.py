"""Labelled sequences as a reader returns them, and the limits on their size."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

import numpy as np

from tgbench.errors import InputError

MAX_BYTES = 200_000_000
MAX_VALUES = 20_000_000
MAX_FRAMES = 10_000


@dataclass(frozen=True)
class Labelled:
    """X is a list of (time, channels) arrays. `places` says where each item came from."""

    X: list[np.ndarray]
    y: np.ndarray
    places: Sequence[str]
    groups: np.ndarray | None = None
    channels: Sequence[str] = ()


@dataclass(frozen=True)
class Layout:
    """What a file cannot say about itself. Each field is a flag of `tgbench probe`."""

    id: str = "id"
    label: str = "label"
    time: str | None = None
    channels: Sequence[str] = ()
    group: str | None = None
    decimal: str | None = None
    channels_first: bool | None = None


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
