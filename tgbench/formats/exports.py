"""A task's data as files, for people outside Python. docs/formats.md describes them."""

import io
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from tgbench.contracts.draw import Draw
from tgbench.contracts.ragged import Ragged
from tgbench.contracts.task import Dataset, Task
from tgbench.files import write_atomically
from tgbench.formats.spreadsheet import csv_text
from tgbench.kinds import Kind, kind_named


def export(task: Task, seed: int, folder: Path, format: str) -> Iterator[Path]:
    """Write the training set and each condition, as "npz" or "csv"."""
    drawn, kind = Draw.of(task, seed), kind_named(task.kind)
    datasets = {"train": drawn.train}
    for condition, dataset in zip(task.conditions, drawn.tests, strict=True):
        datasets[f"test {condition.name}"] = dataset
    for name, dataset in datasets.items():
        stem = re.sub(r"[^\w.]+", "-", name)
        path = folder / f"{stem}.{format}"
        if format == "npz":
            write_atomically(path, _npz(dataset, kind))
        else:
            write_atomically(path, csv_text(_long_table(dataset, kind)).encode())
        yield path


def _npz(dataset: Dataset, kind: Kind) -> bytes:
    X, y = dataset
    items, content = Ragged.of(X), io.BytesIO()
    np.savez_compressed(content, X=items.padded(), y=kind.export_array(y), lengths=items.lengths)
    return content.getvalue()


def _long_table(dataset: Dataset, kind: Kind) -> Iterator[list[object]]:
    X, y = dataset
    channels = [f"x{channel + 1}" for channel in range(X[0].shape[1])]
    yield ["id", *kind.export_columns(y), "time", *channels]
    for item, (frames, target) in enumerate(zip(X, y, strict=True)):
        for time, frame in enumerate(frames.tolist()):
            yield [item, *kind.export_cells(target, time), time, *frame]
