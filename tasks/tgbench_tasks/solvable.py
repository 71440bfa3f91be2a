"""The base of the generated tasks: each can solve its own items, for the audit."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

import tgbench
from tgbench_tasks import checks


@dataclass
class Solver:
    """An estimator with nothing to learn."""

    solve: Callable[[np.ndarray], object]

    def fit(self, X: Sequence[np.ndarray], y: object) -> Self:
        return self

    def predict(self, X: Sequence[np.ndarray]) -> list[object]:
        return [self.solve(frames) for frames in X]


class SolvableTask(tgbench.GeneratedTask):
    """Checks its parameters as soon as it is made."""

    far_items: int | None = 60

    def __init__(self, **attributes: Any) -> None:
        super().__init__(**attributes)
        self._check()

    @abstractmethod
    def solve(self, frames: np.ndarray) -> str:
        """The label, from the frames and knowledge of the generator."""

    def solver(self) -> Solver:
        return Solver(self.solve)

    def _check(self) -> None:
        checks.positive(self, "train_items", "test_items")
        checks.positive(self, "train_stretches", "test_stretches", "warps")
        checks.not_empty(self, "train_stretches")
        if self.far_items is not None:
            checks.positive(self, "far_items")
