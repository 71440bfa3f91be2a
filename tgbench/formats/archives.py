"""The formats of the time series archives: .ts and UCR's .tsv, with one item a line."""

import csv
import re
from pathlib import Path

import numpy as np

from tgbench.errors import InputError
from tgbench.formats.labelled import (
    Budget,
    Labelled,
    Layout,
    text_file,
    uneven_step,
    without_padding,
)
from tgbench.formats.numbers import NumberReader


def read_ucr(path: Path, layout: Layout) -> Labelled:
    """A label, then the values of one channel."""
    X: list[np.ndarray] = []
    y, places = [], []
    numbers, budget = NumberReader(layout.decimal, sure="."), Budget()
    with text_file(path) as file:
        reader = csv.reader(file, delimiter="\t")
        for cells in reader:
            while cells and not cells[-1].strip():
                cells.pop()
            if not cells:
                continue
            place = f"{path}, line {reader.line_num}"
            if len(cells) < 2 or not cells[0].strip():
                raise InputError(f"{place}: expected a label and then values, separated by tabs.")
            frames = without_padding(np.array(numbers.read(cells[1:], place))[:, None])
            counts = len(frames) > 3 and frames[0] in (0, 1) and (np.diff(frames[:, 0]) == 1).all()
            if not X and (counts or cells[0].strip().casefold() == layout.label.casefold()):
                raise InputError(f"{place} looks like a header, which UCR's layout does not have.")
            budget.spend(place, frames.size, len(frames))
            X.append(frames)
            y.append(cells[0].strip())
            places.append(place)
    numbers.finish()
    return Labelled(X, np.array(y), places)


def read_ts(path: Path, layout: Layout) -> Labelled:
    X, y, places = [], [], []
    header: dict[str, list[str]] = {}
    numbers, budget = NumberReader("."), Budget()
    with text_file(path) as file:
        for number, raw in enumerate(file, 1):
            line, place = raw.strip(), f"{path}, line {number}"
            if not line or line[0] in "#%":
                continue
            if "@data" not in header:
                key, *words = line.split()
                if not key.startswith("@"):
                    raise InputError(f"{place}: expected a header line, or @data before the items.")
                header[key.lower()] = words
                continue
            if not _is_set(header, "@classlabel"):
                kind = (
                    "regression targets" if _is_set(header, "@targetlabel") else "no class labels"
                )
                raise InputError(f"{path} holds {kind}; a probe needs a classification set.")
            body, _, label = line.rpartition(":")
            label, declared = label.strip(), header["@classlabel"][1:]
            if not body or (declared and label.lower() not in map(str.lower, declared)):
                raise InputError(
                    f"{place}: it ends in {label[-30:]!r}, which is no declared class."
                )
            if _is_set(header, "@timestamps"):
                channels = [
                    _stamped(part, place, numbers) for part in re.split(r"(?<=\))\s*:", body)
                ]
            else:
                parts = body.replace("?", "nan").split(":")
                channels = [numbers.read(part.split(","), place) for part in parts]
            if len(set(map(len, channels))) > 1:
                raise InputError(f"{place}: its channels differ in length.")
            budget.spend(place, len(channels) * len(channels[0]), len(channels[0]))
            X.append(without_padding(np.array(channels).T.copy()))
            y.append(label)
            places.append(place)
    return Labelled(X, np.array(y), places)


def _is_set(header: dict[str, list[str]], key: str) -> bool:
    return [word.lower() for word in header.get(key, [])[:1]] == ["true"]


def _stamped(text: str, place: str, numbers: NumberReader) -> list[float]:
    """(time,value) pairs, which must be evenly spaced."""
    pair = r"\(([^(),]*),([^(),]*)\)"
    pairs = re.findall(pair, text)
    if not pairs or re.sub(pair, "", text).strip(", "):
        raise InputError(f"{place}: expected (time,value) pairs.")
    stamps = [stamp.strip() for stamp, _ in pairs]
    try:
        dated = "-" in stamps[0][1:]
        times = np.array(stamps, "datetime64[us]" if dated else float).astype(float)
    except ValueError:
        raise InputError(f"{place}: a time stamp is neither a number nor an ISO date.") from None
    if len(times) > 1 and (odd := uneven_step(times, float(np.median(np.diff(times))))):
        raise InputError(f"{place}: frames must be evenly spaced, and {stamps[odd]!r} is not.")
    return numbers.read([value.replace("?", "nan") for _, value in pairs], place)
