import numpy as np

import tgbench

DURATIONS = {"long-first": [12, 4, 4, 4], "long-last": [4, 4, 12, 4]}


class Gallop(tgbench.GeneratedTask):
    """Both classes hold the same frames for the same total time: only rhythm tells them apart."""

    name = "example-task"
    description = "Two beats, of which the first or the last is long."
    cue = "timing"
    classes = tuple(DURATIONS)

    def item(self, label: str, tempo: tgbench.Tempo, rng: np.random.Generator) -> np.ndarray:
        durations = DURATIONS[label] * rng.uniform(1, 1.2, 4)
        return tgbench.render([[1], [0], [1], [0]], tempo.apply(durations, rng))

    def solver(self) -> "Solver":
        return Solver()


class Solver:
    """Knows the generator. The audit uses it to show that every condition can be solved."""

    def fit(self, X: list[np.ndarray], y: np.ndarray) -> "Solver":
        return self

    def predict(self, X: list[np.ndarray]) -> list[str]:
        lengths = [tgbench.runs(frames)[1] for frames in X]
        return ["long-first" if each[0] > each[2] else "long-last" for each in lengths]
