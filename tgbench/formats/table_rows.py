"""The rows of a long table, each checked by itself."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tgbench.errors import InputError
from tgbench.formats.columns import Columns, Header
from tgbench.formats.numbers import NumberReader
from tgbench.formats.text import rows, tidy


class Row(NamedTuple):
    """`values` are the channels, then any time. `group` is empty where none was asked for."""

    line: int
    place: str
    id: str
    label: str
    group: str
    values: list[float]


def table_rows(path: Path, header: Header, columns: Columns, decimal: str | None) -> Iterator[Row]:
    numeric = columns.numeric
    names = [header.names[index] for index in numeric]
    width = len(header.names)
    last_needed = max(columns.id, columns.label, columns.group or 0, *numeric)
    # Where spreadsheets write semicolons, a point may group thousands.
    numbers = NumberReader(decimal, point_is_decimal=header.delimiter != ";")
    for line, cells in rows(path, header.delimiter, header.line, strict=True, skip_spaces=True):
        place = f"{path}, line {line}"
        if len(cells) <= last_needed or "".join(cells[width:]).strip():
            raise InputError(f"{place} has {len(cells)} cells, but the header has {width}.")
        if any(index < len(cells) and cells[index].strip() for index in columns.unnamed):
            raise InputError(
                f"{place}: a column with values has no name. Name it, or pass --channel."
            )
        id, label = tidy(cells[columns.id]), tidy(cells[columns.label])
        group = "" if columns.group is None else tidy(cells[columns.group])
        if not id or not label or (columns.group is not None and not group):
            raise InputError(f"{place}: every row needs its id, its label and any group.")
        values = numbers.read([cells[index] for index in numeric], place, names)
        if not all(map(math.isfinite, values)):
            raise InputError(f"{place}: a value is missing or infinite.")
        yield Row(line, place, id, label, group, values)
    numbers.finish()
