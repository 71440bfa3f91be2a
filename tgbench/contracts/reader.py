"""A reader: from a file or a folder to labelled sequences."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np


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


@dataclass(frozen=True)
class Reader:
    """A file format."""

    name: str
    suffixes: Sequence[str]
    read: Callable[[Path, Layout], Labelled]
    description: str = ""
