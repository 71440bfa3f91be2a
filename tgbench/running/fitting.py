"""The default job: fit on the training set, predict the test items, and check the answer."""

import time
from typing import Any

import numpy as np

from tgbench.contracts.ragged import Ragged
from tgbench.errors import InputError
from tgbench.running.estimators import seeded


def fit_predict(
    estimator: Any, *, seed: int, X: Ragged, y: np.ndarray | Ragged, queries: Ragged
) -> dict[str, Any]:
    """`predicted` holds an index into the sorted classes for each query, or all output frames."""
    model = seeded(estimator, seed)
    started = time.perf_counter()
    model.fit(X.split(), y.split() if isinstance(y, Ragged) else y.copy())
    fitted = time.perf_counter()
    answers = model.predict(queries.split())
    finished = time.perf_counter()
    count = len(queries.lengths)
    if not hasattr(answers, "__len__") or len(answers) != count:
        got = f"{len(answers)} answers" if hasattr(answers, "__len__") else repr(answers)
        raise InputError(f"predict returned {got} for {count} sequences")
    return {
        "predicted": (
            _frames(answers, queries.lengths, y.frames.shape[1])
            if isinstance(y, Ragged)
            else _class_numbers(answers, np.unique(y))
        ),
        "seconds": [fitted - started, finished - fitted],
    }


def _class_numbers(answers: Any, classes: np.ndarray) -> np.ndarray:
    labels = np.asarray(answers)
    if labels.ndim != 1:
        raise InputError(f"predict returned shape {labels.shape}, not one label a sequence")
    number_of = {label: number for number, label in enumerate(classes.tolist())}
    for label in labels.tolist():
        if label not in number_of:
            what = "NaN" if label != label else f"the unknown label {label!r}"
            raise InputError(f"predict returned {what}; the classes are {classes.tolist()[:10]}")
    return np.array([number_of[label] for label in labels.tolist()], dtype=np.int32)


def _frames(answers: Any, lengths: np.ndarray, outputs: int) -> np.ndarray:
    tracks = [np.asarray(answer, dtype=float) for answer in answers]
    for track, length in zip(tracks, lengths.tolist(), strict=True):
        if track.shape != (length, outputs):
            raise InputError(f"predict returned shape {track.shape}, not {(length, outputs)}")
        if not np.isfinite(track).all():
            raise InputError("predict returned NaN or infinity")
    return np.concatenate(tracks)
