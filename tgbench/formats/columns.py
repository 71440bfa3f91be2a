"""Finds the header of a long table, and what each column is for."""

import csv
import unicodedata
from collections import Counter
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from tgbench.errors import InputError, unknown
from tgbench.formats.labelled import Layout, text_file

TITLE_LINES = 20


def tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", cell.strip())


@dataclass(frozen=True)
class Header:
    line: int
    delimiter: str
    names: list[str]


@dataclass(frozen=True)
class Columns:
    id: int
    label: int
    time: int | None
    group: int | None
    channels: list[int]


def find_header(path: Path, layout: Layout) -> Header | None:
    """The first line that names the id and label columns, under any of the usual delimiters."""
    wanted = {tidy(layout.id).casefold(), tidy(layout.label).casefold()}
    with text_file(path) as file:
        for number, line in enumerate(islice(file, TITLE_LINES), 1):
            for delimiter in ",;\t|" if len(line) < csv.field_size_limit() else "":
                cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
                names = list(map(tidy, cells))
                if wanted <= set(map(str.casefold, names)):
                    return Header(number, delimiter, names)
    return None


def assign(path: Path, header: Header, layout: Layout) -> Columns:
    folded = [name.casefold() for name in header.names]
    place = f"{path}, line {header.line}"
    if twice := [name for name, count in Counter(folded).items() if name and count > 1]:
        raise InputError(f"{place}: two columns are called {twice[0]!r}.")

    def column(name: str) -> int:
        if tidy(name).casefold() not in folded:
            raise InputError(f"{place}: {unknown('column', name, header.names)}")
        return folded.index(tidy(name).casefold())

    time = column(layout.time or "time") if layout.time or "time" in folded else None
    roles = (
        column(layout.id),
        column(layout.label),
        time,
        column(layout.group) if layout.group else None,
    )
    others = [index for index, name in enumerate(folded) if name and index not in roles]
    if not (channels := list(map(column, layout.channels)) or others):
        raise InputError(f"{place}: there is no column of values.")
    return Columns(*roles, channels)
