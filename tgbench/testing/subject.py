"""An estimator under test, its training set, and the search for inputs that it gets wrong."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import hypothesis
import numpy as np
from hypothesis import strategies as st

from tgbench.contracts.task import Dataset
from tgbench.errors import describe
from tgbench.running.estimators import seeded

CHANNELS, CLASSES, ITEMS = 2, 3, 24
Batch = list[np.ndarray]


class Failure(AssertionError):
    """A check's finding: the likely cause and, where there is one, a small example."""


def sequences(
    channels: int = CHANNELS, min_length: int = 1, max_length: int = 30
) -> st.SearchStrategy[np.ndarray]:
    """Float arrays of shape (time, channels), which shrink towards short runs of zeros."""
    frame = st.lists(st.integers(-3, 3), min_size=channels, max_size=channels)
    frames = st.lists(frame, min_size=min_length, max_size=max_length)
    return frames.map(lambda rows: np.array(rows, dtype=float))


def batches(min_size: int = 1) -> st.SearchStrategy[Batch]:
    return st.lists(sequences(), min_size=min_size, max_size=6)


@dataclass
class Subject:
    estimator: Any
    kind: str
    online: bool

    def data(self) -> Dataset:
        """Fresh arrays on every call. The classes overlap, so that small faults change answers."""
        rng = np.random.default_rng(0)
        labels = np.arange(ITEMS) % CLASSES
        X = [rng.normal(label - 1, 1.5, (rng.integers(10, 21), CHANNELS)) for label in labels]
        if self.kind == "classification":
            return X, labels
        return X, [np.tanh(frames.cumsum(axis=0)[:, :1] / 4) for frames in X]

    def fit(self, data: Dataset | None = None) -> Any:
        model = seeded(self.estimator, 0)
        model.fit(*(data or self.data()))
        return model

    @cached_property
    def fitted(self) -> Any:
        return self.fit()

    def answers(self, model: Any, batch: Batch) -> list[list[np.ndarray]]:
        """For each item, all that the model says of it. The model gets copies."""
        methods = [m for m in ("predict", "predict_steps") if hasattr(model, m)]
        said = [getattr(model, method)([x.copy() for x in batch]) for method in methods]
        return [list(map(np.asarray, item)) for item in zip(*said, strict=True)]


def agree(first: Any, second: Any) -> bool:
    """Equal to rounding, for arrays or nested lists of them."""
    if isinstance(first, list):
        return len(first) == len(second) and all(map(agree, first, second))
    if first.dtype.kind == "f" and first.shape == second.shape:
        return np.allclose(first, second, rtol=1e-3, atol=1e-4)
    return np.array_equal(first, second)


def search(strategy: st.SearchStrategy[Any], holds: Callable[[Any], bool], cause: str) -> None:
    """Raise a Failure with the smallest example found on which `holds` is false or raises."""

    def problem(example: Any) -> str | None:
        try:
            return None if holds(example) else ""
        except Exception as error:
            return f" It raised {describe(error)}"

    settings = hypothesis.settings(
        max_examples=40,
        database=None,
        deadline=None,
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    found = []

    def faulty(example: Any) -> bool:
        if (detail := problem(example)) is not None:
            found.append((len(_shown(example)), _shown(example), detail))
        return detail is not None

    try:
        hypothesis.find(strategy, faulty, settings=settings, random=random.Random(0))
    except hypothesis.errors.NoSuchExample:
        return
    except hypothesis.errors.Flaky:
        pass  # a fault that comes and goes is still one, and the smallest sighting is shown
    _, example, detail = min(found)
    raise Failure(f"{cause}{detail}\nExample: {example}")


def _shown(example: Any) -> str:
    if isinstance(example, np.ndarray):
        return str(example.astype(int).tolist()) if len(example) < 40 else f"{len(example)} frames"
    if isinstance(example, list | tuple):
        return f"[{', '.join(map(_shown, example))}]"
    return repr(example)
