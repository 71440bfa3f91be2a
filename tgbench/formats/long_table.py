"""A long table: one row a frame, with the item's id and label in every row."""

import logging
import re
from array import array
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from tgbench.contracts.reader import Labelled, Layout
from tgbench.errors import InputError
from tgbench.formats.columns import HEADER_WITHIN_LINES, Columns, assign_columns, find_header
from tgbench.formats.items import label_array, uneven_step
from tgbench.formats.limits import Budget, check_shape
from tgbench.formats.table_rows import Row, table_rows

log = logging.getLogger("tgbench")


@dataclass(slots=True)
class _Item:
    """The rows of one id. An `array` takes a quarter of a list's memory."""

    label: str
    group: str
    lines: "array[int]" = field(default_factory=lambda: array("q"))
    values: "array[float]" = field(default_factory=lambda: array("d"))


def read_long_table(path: Path, layout: Layout) -> Labelled:
    header = find_header(path, layout)
    if header is None:
        raise InputError(
            f"{path}: none of its first {HEADER_WITHIN_LINES} lines has the columns {layout.id!r} "
            f"and {layout.label!r}. Give their names with --id and --label."
        )
    columns = assign_columns(path, header, layout)
    names = [header.names[index] for index in columns.channels]
    items = _gather(table_rows(path, header, columns, layout.decimal), columns)
    X = [np.frombuffer(item.values).reshape(len(item.lines), -1) for item in items]
    if columns.time is not None and X:
        X = _in_time_order(path, items, X)
    if not layout.channels and len(X) > 1:
        _refuse_bookkeeping(path, names, X, timed=columns.time is not None)

    notice = f"{path}: the channels are {', '.join(names)}."
    if header.line > 1:
        notice += f" The {header.line - 1} lines above its header are skipped."
    log.info(notice)
    labels = label_array(str(path), [item.label for item in items])
    groups = label_array(str(path), [item.group for item in items]) if layout.group else None
    places = [f"{path}, line {item.lines[0]}" for item in items]
    return Labelled(X, labels, places, groups, names)


def _gather(rows: Iterable[Row], columns: Columns) -> list[_Item]:
    """The items, sorted by id so that the order of the rows changes nothing."""
    items: dict[str, _Item] = {}
    channels = len(columns.channels)
    budget = Budget()
    previous_id = None
    for row in rows:
        item = items.get(row.id)
        if item is None:
            budget.add_item(row.place, 0, channels)
            item = items[row.id] = _Item(row.label, row.group)
        elif (row.label, row.group) != (item.label, item.group):
            raise InputError(
                f"{row.place}: the id {row.id!r} had another label or group in line "
                f"{item.lines[0]}."
            )
        elif columns.time is None and row.id != previous_id:
            raise InputError(
                f"{row.place}: the rows of the id {row.id!r} are not together, and without a time "
                "column their order is unknown. Name one with --time."
            )
        item.values.extend(row.values)
        item.lines.append(row.line)
        check_shape(row.place, len(item.lines), channels)
        budget.add_values(row.place, channels)
        previous_id = row.id
    return [items[id] for id in sorted(items, key=_natural_order)]


def _natural_order(id: str) -> tuple[list[str], str]:
    """Item 2 comes before item 10."""
    parts = re.split(r"(\d+)", id)
    padded = [part.rjust(30, "0") if part.isdigit() else part for part in parts]
    return padded, id


def _in_time_order(path: Path, items: list[_Item], X: list[np.ndarray]) -> list[np.ndarray]:
    """Sorts by the last column and drops it. A gap would be misread as a change of tempo."""
    steps = np.concatenate([np.diff(np.sort(frames[:, -1])) for frames in X])
    usual = float(np.median(steps)) if len(steps) else 0.0
    ordered = []
    for item, frames in zip(items, X, strict=True):
        order = frames[:, -1].argsort(kind="stable")
        times = frames[order, -1]
        odd = uneven_step(times, usual)
        if odd is not None:
            raise InputError(
                f"{path}, line {item.lines[order[odd]]}: time {times[odd]:.12g} follows "
                f"{times[odd - 1]:.12g}, but most steps are {usual:g}. "
                "Frames must be evenly spaced."
            )
        ordered.append(frames[order, :-1])
    return ordered


def _refuse_bookkeeping(path: Path, names: list[str], X: list[np.ndarray], timed: bool) -> None:
    """A counter or a subject's number, taken for a channel, would change every result."""
    all_steps = np.concatenate([np.diff(np.sort(frames, axis=0), axis=0) for frames in X])
    if not len(all_steps):
        return
    all_starts = np.array([frames[0] for frames in X])
    # Where no column is the time, one may be a rounded time, which is not quite even.
    tolerance = 0.02 if timed else 0.5
    for name, steps, starts in zip(names, all_steps.T, all_starts.T, strict=True):
        usual = np.median(steps)
        if np.abs(steps - usual).max() < usual * tolerance:
            problem = "counts evenly, like a time. Pass it as --time"
        elif not steps.any() and np.ptp(starts) > 0 and len(names) > 1:
            problem = "never changes within an item. Pass it as --group"
        else:
            continue
        raise InputError(
            f"{path}: the column {name!r} {problem}, or name the channels with --channel."
        )
