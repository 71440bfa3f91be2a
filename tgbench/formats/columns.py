"""Finds the header of a long table, and what each column is for."""

import csv
from collections import Counter
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from tgbench.contracts.reader import Layout
from tgbench.errors import InputError, unknown
from tgbench.formats.text import text_file, tidy

HEADER_WITHIN_LINES = 20
DELIMITERS = ",;\t|"


@dataclass(frozen=True)
class Header:
    line: int
    delimiter: str
    names: list[str]


@dataclass(frozen=True)
class Columns:
    """Indices into a row. `unnamed` columns must stay empty, or a channel could go unnoticed."""

    id: int
    label: int
    time: int | None
    group: int | None
    channels: list[int]
    unnamed: list[int]

    @property
    def numeric(self) -> list[int]:
        """The channels, then any time."""
        return self.channels if self.time is None else [*self.channels, self.time]


def find_header(path: Path, layout: Layout) -> Header | None:
    """The first line that names the id and label columns, under any of the usual delimiters."""
    wanted = {_key(layout.id), _key(layout.label)}
    with text_file(path) as file:
        for number, line in enumerate(islice(file, HEADER_WITHIN_LINES), 1):
            if len(line) >= csv.field_size_limit():
                continue
            for delimiter in DELIMITERS:
                cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
                if wanted <= {_key(cell) for cell in cells}:
                    return Header(number, delimiter, [tidy(cell) for cell in cells])
    return None


def assign_columns(path: Path, header: Header, layout: Layout) -> Columns:
    keys = [_key(name) for name in header.names]
    place = f"{path}, line {header.line}"
    for key, count in Counter(keys).items():
        if key and count > 1:
            raise InputError(f"{place}: two columns are called {key!r}.")

    def column(name: str) -> int:
        if _key(name) not in keys:
            raise InputError(f"{place}: {unknown('column', name, header.names)}")
        return keys.index(_key(name))

    time = None
    if layout.time or "time" in keys:
        time = column(layout.time or "time")
    id, label = column(layout.id), column(layout.label)
    group = column(layout.group) if layout.group else None
    if layout.channels:
        channels = [column(name) for name in layout.channels]
        unnamed = []
    else:
        taken = (id, label, time, group)
        channels = [index for index, key in enumerate(keys) if key and index not in taken]
        unnamed = [index for index, key in enumerate(keys) if not key]
    if not channels:
        raise InputError(f"{place}: there is no column of values.")
    return Columns(id, label, time, group, channels, unnamed)


def _key(name: str) -> str:
    return tidy(name).casefold()
