"""A wide table for each channel, and the labels in a file of their own: the layout of UCI HAR."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from tgbench.contracts.reader import Labelled, Layout
from tgbench.errors import InputError
from tgbench.formats.arrays import from_arrays
from tgbench.formats.gaps import mended
from tgbench.formats.items import leave_out
from tgbench.formats.labels import plain
from tgbench.formats.limits import Budget, check_bytes
from tgbench.formats.paths import channel_files, label_file
from tgbench.formats.tables.delimited import read_delimited, report_cut_off
from tgbench.formats.tables.numbers import numbers
from tgbench.formats.text import decoded


def read_channel_files(folder: Path, layout: Layout) -> Labelled:
    """One part, or a folder with the parts `train` and `test`."""
    if label_file(folder).is_file():
        return _read_part(folder, layout)
    data = _read_part(folder / "train", layout)
    if not label_file(folder / "test").is_file():
        return data
    return replace(data, test=_read_part(folder / "test", layout))


def _read_part(folder: Path, layout: Layout) -> Labelled:
    part, labels = folder.resolve().name, label_file(folder)
    files = {file.stem.removesuffix(f"_{part}"): file for file in channel_files(folder)}
    if unknown := [name for name in layout.channels if name not in files]:
        raise InputError(f"{folder} has no channel {unknown[0]!r}, only {', '.join(files)}.")
    files = {name: files[name] for name in layout.channels} or files
    y = _class_names(folder, _entries(labels))
    group_file = folder / f"{layout.group or 'subject'}_{part}.txt"
    groups = _entries(group_file) if layout.group or group_file.is_file() else None

    channels: list[np.ndarray] = []
    problems: dict[int, str] = {}
    budget = Budget()
    for file in files.values():
        check_bytes(str(file), file.stat().st_size)
        table = read_delimited(file, replace(layout, label="0"))
        report_cut_off([table])
        width = len(table.names)
        budget.add_values(str(file), table.height * width)
        if table.height != len(y) or (channels and width != channels[0].shape[1]):
            raise InputError(
                f"{file} has {table.height:,} rows of {width:,} values, which does not fit the "
                f"{len(y):,} labels of {labels.name}, or the other channels."
            )
        channels.append(numbers(table, range(width)))
        misfits = table.too_long() if table.cells is None else table.cells != width
        reason = f"its row in {file.name} does not have {width} values"
        problems |= dict.fromkeys(np.flatnonzero(misfits).tolist(), reason)
    data = from_arrays(np.stack(channels, axis=2), y, groups, False, str(folder))
    places = [f"{labels}, line {index + 1}" for index in range(len(y))]
    return mended(folder, leave_out(replace(data, places=places, channels=list(files)), problems))


def _entries(file: Path) -> list[str]:
    lines = decoded(file.read_bytes()).splitlines()
    return [plain(line) for line in lines if line.strip()]


def _class_names(folder: Path, labels: list[str]) -> list[str]:
    """From a file such as activity_labels.txt beside the parts, with a number and a name a line."""
    names = {}
    for file in sorted(folder.resolve().parent.glob("*_labels.txt"))[:1]:
        for entry in _entries(file):
            number, _, name = entry.replace("\t", " ").partition(" ")
            names[plain(number)] = name.strip()
    return [names.get(label) or label for label in labels]
