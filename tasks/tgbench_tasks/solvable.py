"""What the generated tasks share: a solver, and durations that vary a little."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

import tgbench


@dataclass
class Solver:
    """An estimator with nothing to learn."""

    solve: Callable[[np.ndarray], Any]

    def fit(self, X: Sequence[np.ndarray], y: np.ndarray) -> Self:
        return self

    def predict(self, X: Sequence[np.ndarray]) -> np.ndarray:
        return np.array([self.solve(frames) for frames in X])


class SolvableTask(tgbench.GeneratedTask):
    jitter: float

    @abstractmethod
    def solve(self, frames: np.ndarray) -> Any:
        """The label, from the frames and knowledge of the generator."""

    def solver(self) -> Solver:
        return Solver(self.solve)

    def durations(
        self, nominal: ArrayLike, tempo: tgbench.Tempo, rng: np.random.Generator
    ) -> np.ndarray:
        """Each is lengthened by up to `jitter` of itself, and then played at `tempo`."""
        base = np.asarray(nominal)
        return tempo.apply(base * (1 + self.jitter * rng.random(len(base))), rng)
