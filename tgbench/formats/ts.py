"""The .ts files of aeon and sktime: a header, then on each line an item's channels and label."""

import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tgbench.contracts.reader import Labelled, Layout
from tgbench.errors import InputError
from tgbench.formats.clock import Samples, Times, on_one_clock
from tgbench.formats.items import Hopeless, without_padding
from tgbench.formats.labels import in_one_spelling, label_array, plain
from tgbench.formats.limits import MAX_CELLS, MAX_CHANNELS, Budget, check_cells
from tgbench.formats.text import decoded, folded, tidy
from tgbench.formats.units import stated_unit

_PAIR = re.compile(r"\(([^(),]*),([^(),]*)\)")
# A time stamp may hold colons too.
_COLON_AFTER_PAIR = re.compile(r"(?<=\))\s*:")


class Line(NamedTuple):
    place: str
    text: str


@dataclass
class Header:
    """What a file declares. A label with spaces takes several of `classes`."""

    classes: Sequence[str] = ()
    has_stamps: bool = False
    channels: int | None = None
    length: int | None = None


class _Item(NamedTuple):
    label: str
    frames: np.ndarray
    stamps: list[str]


def read_ts(path: Path, layout: Layout) -> Labelled:
    file = io.StringIO(decoded(path.read_bytes()), newline=None)
    numbered = enumerate(map(str.strip, file), 1)
    lines = (Line(f"{path}, line {n}", text) for n, text in numbered if text[:1] not in "#%")
    return read_items(path, lines, _read_header(path, lines), layout)


def read_items(path: Path, lines: Iterable[Line], header: Header, layout: Layout) -> Labelled:
    items, places, problems, budget = {}, [], {}, Budget()
    declared = cache(lambda label: _declared(label, header.classes))
    for index, (place, text) in enumerate(lines):
        places.append(place)
        body, _, label = text.rpartition(":")
        try:
            frames, stamps = _read_frames(body, place, header, budget)
            items[index] = _Item(declared(label), frames, stamps)
        except Hopeless as problem:
            problems[index] = str(problem)
    if not places:
        raise InputError(f"{path} holds no items.")
    widths = Counter(item.frames.shape[1] for item in items.values())
    channels = header.channels or max(widths, key=lambda each: (widths[each], each), default=1)
    for index, item in items.items():
        if item.frames.shape[1] != channels:
            problems[index] = f"it has {item.frames.shape[1]} channels, and not {channels}"
    lost = _Item("", np.full((1, channels), np.nan), [""])
    every = [lost if index in problems else items[index] for index in range(len(places))]

    y = label_array(path, [item.label for item in every])
    # Two declared classes may differ in case alone, but 1 and 1.0 are one.
    are_distinct = header.classes and len(set(map(plain, header.classes))) == len(
        set(header.classes)
    )
    about = Labelled([], y if are_distinct else in_one_spelling(path, y), places)
    lengths = np.array([len(item.frames) for item in every])
    values, starts = np.concatenate([item.frames for item in every]), np.cumsum(lengths) - lengths
    times = None
    if header.has_stamps:
        times = _times(path, [stamp for item in every for stamp in item.stamps], layout)
        lacking = np.flatnonzero(np.logical_or.reduceat(~np.isfinite(times.values), starts))
        reason = "one of its time stamps is neither a number nor a date"
        problems = dict.fromkeys(lacking.tolist(), reason) | problems
        order = np.lexsort([times.values, np.repeat(starts, lengths)])
        values, times = values[order], times._replace(values=times.values[order])
    return on_one_clock(str(path), Samples(values, starts, times), about, layout, problems)


def _read_header(path: Path, lines: Iterator[Line]) -> Header:
    """Takes the lines up to @data."""
    tags: dict[str, list[str]] = {}
    for place, text in lines:
        key, *words = text.split(maxsplit=MAX_CELLS)
        if not key.startswith("@"):
            raise InputError(f"{place}: expected a header line, or @data before the items.")
        check_cells(place, 1 + len(words))
        tags[key.lower()] = words
        if key.lower() == "@data":
            break

    def is_set(key: str) -> bool:
        return [word.lower() for word in tags.get(key, [])[:1]] == ["true"]

    def count(*keys: str) -> int | None:
        return next(
            (int(tags[key][0]) for key in keys if "".join(tags.get(key, [])).isdecimal()), None
        )

    if not is_set("@classlabel"):
        held = "regression targets" if is_set("@targetlabel") else "no class labels"
        raise InputError(f"{path} holds {held}; a probe needs a classification set.")
    return Header(
        classes=tags["@classlabel"][1:],
        has_stamps=is_set("@timestamps"),
        channels=1 if is_set("@univariate") else count("@dimensions", "@dimension"),
        length=count("@serieslength") if is_set("@equallength") else None,
    )


def _declared(label: str, classes: Sequence[str]) -> str:
    """The label as the header spells it."""
    words = label.split()
    if words and not classes:
        return " ".join(words)
    runs = [" ".join(classes[first : first + len(words)]) for first in range(len(classes))]
    for spelling in (str, plain, folded):
        for name in [*classes, *runs]:
            if words and spelling(name) == spelling(" ".join(words)):
                return tidy(name)
    raise Hopeless(f"it ends in {label.strip()[-30:]!r}, which is no declared class")


def _read_frames(
    body: str, place: str, header: Header, budget: Budget
) -> tuple[np.ndarray, list[str]]:
    """The frames and any time stamps. The values are counted in the text, before any is built."""
    if header.has_stamps:
        channels = _COLON_AFTER_PAIR.split(body, maxsplit=MAX_CHANNELS)
        lengths = [channel.count("(") for channel in channels]
    else:
        channels = body.split(":", maxsplit=MAX_CHANNELS)
        lengths = [channel.count(",") + 1 for channel in channels]
    budget.add_item(place, max(lengths), len(channels))
    if min(lengths) != max(lengths):
        raise Hopeless("its channels differ in length")
    if header.length not in (None, lengths[0]):
        raise Hopeless(f"it has {lengths[0]} frames, and the header says {header.length}")

    stamps: list[str] = []
    cells = []
    for channel in channels:
        channel = channel.replace("?", "nan").replace("−", "-")
        if not header.has_stamps:
            cells.append(channel.split(","))
            continue
        pairs = _PAIR.findall(channel)
        if not pairs or _PAIR.sub("", channel).strip(", "):
            raise Hopeless("expected (time,value) pairs")
        stamps = stamps or [stamp.strip() for stamp, _ in pairs]
        cells.append([value for _, value in pairs])
    try:
        frames = without_padding(np.array(cells, dtype=float).T)
    except ValueError:
        raise Hopeless("one of its values is not a number") from None
    if not len(frames):
        raise Hopeless("it has no values")
    return frames, stamps[: len(frames)]


def _times(path: Path, stamps: list[str], layout: Layout) -> Times:
    import polars as pl  # few files have stamps

    from tgbench.formats.tables.dates import holds_dates, seconds

    cells = pl.Series(stamps, dtype=pl.String).replace("", None)
    if holds_dates(cells.drop_nulls().head(200)):
        return Times(seconds(path, cells), 1.0)
    return Times(cells.cast(pl.Float64, strict=False).to_numpy(), stated_unit("", layout))
