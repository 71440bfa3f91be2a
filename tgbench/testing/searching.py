"""The search for small inputs that a model gets wrong."""

import random
from collections.abc import Callable
from typing import NamedTuple, TypeVar

import hypothesis
import numpy as np
from hypothesis import strategies as st

from tgbench.errors import describe

CHANNELS = 2

Batch = list[np.ndarray]
Example = TypeVar("Example")


class Failure(AssertionError):
    """A check's finding: the likely cause and, where there is one, a small example."""


class _Sighting(NamedTuple):
    example: str
    detail: str


def sequences(
    channels: int = CHANNELS, min_length: int = 1, max_length: int = 30
) -> st.SearchStrategy[np.ndarray]:
    """A hypothesis strategy for items, with which to test your own model's properties.

    It gives float arrays of shape (time, channels), which shrink towards short runs of zeros.

    Parameters
    ----------
    channels : int
        The number of channels.
    min_length, max_length : int
        The least and the most frames.

    Examples
    --------
    >>> import hypothesis, tgbench
    >>> hypothesis.find(tgbench.testing.sequences(channels=1), lambda x: len(x) > 1).tolist()
    [[0.0], [0.0]]
    """
    frame = st.lists(st.integers(-3, 3), min_size=channels, max_size=channels)
    frames = st.lists(frame, min_size=min_length, max_size=max_length)
    return frames.map(lambda rows: np.array(rows, dtype=float))


def batches(min_size: int = 1) -> st.SearchStrategy[Batch]:
    return st.lists(sequences(), min_size=min_size, max_size=6)


def search(
    strategy: st.SearchStrategy[Example], holds: Callable[[Example], bool], cause: str
) -> None:
    """Raise a Failure with the smallest example found on which `holds` is false or raises."""
    sightings: list[_Sighting] = []

    def is_faulty(example: Example) -> bool:
        try:
            if holds(example):
                return False
            detail = ""
        except Exception as error:
            detail = f" It raised {describe(error)}"
        sightings.append(_Sighting(_shown(example), detail))
        return True

    settings = hypothesis.settings(
        max_examples=40,
        database=None,
        deadline=None,
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    try:
        hypothesis.find(strategy, is_faulty, settings=settings, random=random.Random(0))
    except hypothesis.errors.NoSuchExample:
        return
    except hypothesis.errors.Flaky:
        pass  # a fault that comes and goes is still one, and the smallest sighting is shown
    smallest = min(sightings, key=lambda each: (len(each.example), each.example))
    raise Failure(f"{cause}{smallest.detail}\nExample: {smallest.example}")


def _shown(example: object) -> str:
    if isinstance(example, np.ndarray):
        return str(example.astype(int).tolist()) if len(example) < 40 else f"{len(example)} frames"
    if isinstance(example, list | tuple):
        return f"[{', '.join(map(_shown, example))}]"
    return repr(example)
