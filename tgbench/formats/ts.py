"""The .ts files of aeon and sktime: a header, then on each line an item's channels and label."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tgbench.contracts.reader import Labelled, Layout
from tgbench.errors import InputError
from tgbench.formats.items import label_array, uneven_step, without_padding
from tgbench.formats.limits import MAX_CELLS, MAX_CHANNELS, Budget, check_cells
from tgbench.formats.numbers import NumberReader
from tgbench.formats.text import text_file

_PAIR = re.compile(r"\(([^(),]*),([^(),]*)\)")
# A time stamp may hold colons too.
_COLON_AFTER_PAIR = re.compile(r"(?<=\))\s*:")


class _Line(NamedTuple):
    place: str
    text: str


@dataclass
class _Header:
    """`classes` are in lower case, and may be left undeclared."""

    has_classes: bool = False
    has_targets: bool = False
    has_stamps: bool = False
    classes: frozenset[str] = frozenset()


def read_ts(path: Path, layout: Layout) -> Labelled:
    X, labels, places = [], [], []
    budget = Budget()
    lines = _lines(path)
    header = _read_header(lines)
    for place, text in lines:
        if not header.has_classes:
            held = "regression targets" if header.has_targets else "no class labels"
            raise InputError(f"{path} holds {held}; a probe needs a classification set.")
        body, _, label = text.rpartition(":")
        label = label.strip()
        if not body or (header.classes and label.lower() not in header.classes):
            raise InputError(f"{place}: it ends in {label[-30:]!r}, which is no declared class.")
        X.append(_read_item(body, place, header.has_stamps, budget))
        labels.append(label)
        places.append(place)
    return Labelled(X, label_array(str(path), labels), places)


def _lines(path: Path) -> Iterator[_Line]:
    """Those that are neither blank nor comments."""
    with text_file(path) as file:
        for number, line in enumerate(file, 1):
            text = line.strip()
            if text and not text.startswith(("#", "%")):
                yield _Line(f"{path}, line {number}", text)


def _read_header(lines: Iterator[_Line]) -> _Header:
    """Takes the lines up to @data."""
    header = _Header()
    for place, text in lines:
        key, *words = text.lower().split(maxsplit=MAX_CELLS)
        if not key.startswith("@"):
            raise InputError(f"{place}: expected a header line, or @data before the items.")
        check_cells(place, 1 + len(words))
        is_set = words[:1] == ["true"]
        if key == "@classlabel":
            header.has_classes = is_set
            header.classes = frozenset(words[1:])
        elif key == "@targetlabel":
            header.has_targets = is_set
        elif key == "@timestamps":
            header.has_stamps = is_set
        elif key == "@data":
            break
    return header


def _read_item(body: str, place: str, has_stamps: bool, budget: Budget) -> np.ndarray:
    """The values are counted in the text, before any is built."""
    if has_stamps:
        channels = _COLON_AFTER_PAIR.split(body, maxsplit=MAX_CHANNELS)
        lengths = [channel.count("(") for channel in channels]
    else:
        channels = body.split(":", maxsplit=MAX_CHANNELS)
        lengths = [channel.count(",") + 1 for channel in channels]
    budget.add_item(place, max(lengths), len(channels))

    numbers = NumberReader(".")
    values = []
    for channel in channels:
        cells = _stamped_cells(channel, place) if has_stamps else channel.split(",")
        values.append(np.array(numbers.read([cell.replace("?", "nan") for cell in cells], place)))
    if min(lengths) != max(lengths):
        raise InputError(f"{place}: its channels differ in length.")
    return without_padding(np.column_stack(values))


def _stamped_cells(channel: str, place: str) -> list[str]:
    """The values of (time,value) pairs, which must be evenly spaced."""
    pairs = _PAIR.findall(channel)
    if not pairs or _PAIR.sub("", channel).strip(", "):
        raise InputError(f"{place}: expected (time,value) pairs.")
    stamps = [stamp.strip() for stamp, _ in pairs]
    dated = "-" in stamps[0][1:]
    try:
        times = np.array(stamps, "datetime64[us]" if dated else float).astype(float)
    except ValueError:
        raise InputError(f"{place}: a time stamp is neither a number nor an ISO date.") from None
    if len(times) > 1:
        odd = uneven_step(times, float(np.median(np.diff(times))))
        if odd is not None:
            raise InputError(f"{place}: frames must be evenly spaced, and {stamps[odd]!r} is not.")
    return [value for _, value in pairs]
