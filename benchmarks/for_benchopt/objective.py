"""The jobs of `benchmarks/short_jobs.py`, as a benchmark of benchopt's."""

import numpy as np
from benchopt import BaseObjective


class Objective(BaseObjective):
    name = "score"
    sampling_strategy = "run_once"

    def set_data(self, train: tuple, tests: dict[str, tuple]) -> None:
        self.train, self.tests = train, tests

    def get_objective(self) -> dict:
        return {"train": self.train}

    def evaluate_result(self, model: object) -> dict[str, float]:
        chance = 1 / len(model.classes_)
        right = {name: np.mean(model.predict(X) == y) for name, (X, y) in self.tests.items()}
        return {name: max(0, (share - chance) / (1 - chance)) for name, share in right.items()}
