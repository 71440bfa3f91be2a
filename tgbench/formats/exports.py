"""A task's data as files, for people outside Python. docs/formats.md describes them."""

import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from tgbench.contracts.task import Dataset, Task
from tgbench.reporting.markup import csv_text
from tgbench.running.store import write_atomically


def export(task: Task, seed: int, folder: Path, format: str) -> Iterator[Path]:
    encode = {"npz": _npz, "csv": _csv}[format]
    for condition in [None, *task.conditions]:
        dataset = task.test(condition, seed) if condition else task.train(seed)
        name = f"test {condition.name}" if condition else "train"
        path = folder / (re.sub(r"[^\w.]+", "-", name) + f".{format}")
        write_atomically(path, encode(dataset, task.kind == "trajectory"))
        yield path


def _cube(sequences: list[np.ndarray]) -> np.ndarray:
    cube = np.full((len(sequences), max(map(len, sequences)), sequences[0].shape[1]), np.nan)
    for row, frames in zip(cube, sequences, strict=True):
        row[: len(frames)] = frames
    return cube


def _npz(dataset: Dataset, trajectory: bool) -> bytes:
    (X, y), content = dataset, io.BytesIO()
    targets = _cube(y) if trajectory else np.array(np.asarray(y).tolist())
    np.savez_compressed(content, X=_cube(X), y=targets, lengths=list(map(len, X)))
    return content.getvalue()


def _csv(dataset: Dataset, trajectory: bool) -> bytes:
    X, y = dataset
    answers = [f"y{i + 1}" for i in range(y[0].shape[1])] if trajectory else ["label"]

    def rows() -> Iterator[list[Any]]:
        yield ["id", *answers, "time", *(f"x{i + 1}" for i in range(X[0].shape[1]))]
        for item, (frames, target) in enumerate(zip(X, y, strict=True)):
            for time, frame in enumerate(frames.tolist()):
                yield [item, *(target[time].tolist() if trajectory else [target]), time, *frame]

    return csv_text(rows()).encode()
