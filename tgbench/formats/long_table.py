"""A long table: one row a frame, with the item's id and label in every row."""

import csv
import logging
import re
from array import array
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

import numpy as np

from tgbench.errors import InputError
from tgbench.formats.columns import Columns, Header, assign, tidy
from tgbench.formats.labelled import Budget, Labelled, Layout, text_file, uneven_step
from tgbench.formats.numbers import NumberReader

log = logging.getLogger("tgbench")


@dataclass
class _Item:
    tags: tuple[str, str]  # the label and the group
    lines: "array[int]" = field(default_factory=lambda: array("q"))
    values: "array[float]" = field(default_factory=lambda: array("d"))


def read_long(path: Path, header: Header, layout: Layout) -> Labelled:
    columns = assign(path, header, layout)
    names = [header.names[index] for index in columns.channels]
    by_id = _items(path, header, columns, layout)
    # By id, so that the order of the rows changes nothing.
    items = [by_id[key] for key in sorted(by_id, key=_natural)]
    X = [np.frombuffer(item.values).reshape(len(item.lines), -1) for item in items]
    if columns.time is not None:
        X = _in_time_order(path, items, X)
    if not layout.channels and len(X) > 1:
        _refuse_bookkeeping(path, names, X, timed=columns.time is not None)
    skipped = f" The {header.line - 1} lines above its header are skipped." * (header.line > 1)
    log.info("%s: the channels are %s.%s", path, ", ".join(names), skipped)
    labels, groups = (np.array([item.tags[index] for item in items]) for index in (0, 1))
    places = [f"{path}, line {item.lines[0]}" for item in items]
    return Labelled(X, labels, places, groups if layout.group else None, names)


def _items(path: Path, header: Header, columns: Columns, layout: Layout) -> dict[str, _Item]:
    numeric = columns.channels + ([] if columns.time is None else [columns.time])
    names, width = [header.names[index] for index in numeric], len(header.names)
    unnamed = [] if layout.channels else [i for i, name in enumerate(header.names) if not name]
    needed = 1 + max(columns.id, columns.label, columns.group or 0, *numeric)
    numbers, budget = NumberReader(layout.decimal, sure="." * (header.delimiter != ";")), Budget()
    items: dict[str, _Item] = {}
    previous = None
    with text_file(path) as file:
        rows = islice(file, header.line, None)
        reader = csv.reader(rows, delimiter=header.delimiter, skipinitialspace=True, strict=True)
        for cells in reader:
            if not "".join(cells).strip():
                continue
            line = header.line + reader.line_num
            place = f"{path}, line {line}"
            if len(cells) < needed or "".join(cells[width:]).strip():
                raise InputError(f"{place} has {len(cells)} cells, but the header has {width}.")
            if any(index < len(cells) and cells[index].strip() for index in unnamed):
                raise InputError(
                    f"{place}: a column with values has no name. Name it, or pass --channel."
                )
            key = tidy(cells[columns.id])
            tags = (
                tidy(cells[columns.label]),
                "" if columns.group is None else tidy(cells[columns.group]),
            )
            if not key or not tags[0] or (layout.group and not tags[1]):
                raise InputError(f"{place}: every row needs its id, its label and any group.")
            item = items.get(key) or items.setdefault(key, _Item(tags))
            if tags != item.tags:
                raise InputError(
                    f"{place}: the id {key!r} had another label or group in line {item.lines[0]}."
                )
            if columns.time is None and key != previous and item.lines:
                raise InputError(
                    f"{place}: the rows of the id {key!r} are not together, and without a time "
                    "column their order is unknown. Name one with --time."
                )
            values = numbers.read([cells[index] for index in numeric], place, names)
            if (total := sum(values)) - total != 0:
                raise InputError(f"{place}: a value is missing or infinite.")
            item.values.extend(values)
            item.lines.append(line)
            budget.spend(place, len(columns.channels), len(item.lines))
            previous = key
    numbers.finish()
    return items


def _natural(key: str) -> tuple[list[str], str]:
    """Item 2 comes before item 10."""
    return [
        part.rjust(30, "0") if part.isdigit() else part for part in re.split(r"(\d+)", key)
    ], key


def _in_time_order(path: Path, items: list[_Item], X: list[np.ndarray]) -> list[np.ndarray]:
    """Sorts by the last column and drops it. A gap would be misread as a change of tempo."""
    orders = [frames[:, -1].argsort(kind="stable") for frames in X]
    times = [frames[order, -1] for frames, order in zip(X, orders, strict=True)]
    steps = np.concatenate([[], *map(np.diff, times)])
    usual = float(np.median(steps)) if len(steps) else 0.0
    for item, order, own in zip(items, orders, times, strict=True):
        if odd := uneven_step(own, usual):
            raise InputError(
                f"{path}, line {item.lines[order[odd]]}: time {own[odd]:.12g} follows "
                f"{own[odd - 1]:.12g}, but most steps are {usual:g}. Frames must be evenly spaced."
            )
    return [frames[order, :-1] for frames, order in zip(X, orders, strict=True)]


def _refuse_bookkeeping(path: Path, names: list[str], X: list[np.ndarray], timed: bool) -> None:
    """A counter or a subject's number, taken for a channel, would change every result."""
    steps = np.concatenate([np.diff(np.sort(frames, axis=0), axis=0) for frames in X])
    starts = np.array([frames[0] for frames in X])
    for name, step, start in zip(names, steps.T, starts.T, strict=True):
        if not len(step):
            return
        # Rounded times are not quite even.
        if np.abs(step - (usual := np.median(step))).max() < usual * (0.02 if timed else 0.5):
            problem = "counts evenly, like a time. Pass it as --time"
        elif not step.any() and np.ptp(start) and len(names) > 1:
            problem = "never changes within an item. Pass it as --group"
        else:
            continue
        raise InputError(
            f"{path}: the column {name!r} {problem}, or name the channels with --channel."
        )
