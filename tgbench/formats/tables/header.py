"""Finds where a table begins, from its first rows: below any title, with a header or without."""

import logging
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from tgbench.contracts.reader import Layout
from tgbench.formats.tables.numbers import is_missing, is_number
from tgbench.formats.text import folded

HEAD_ROWS = 60

log = logging.getLogger("tgbench")


class Start(NamedTuple):
    """The index of the header, if there is one, and of the first row after it."""

    header: int | None
    body: int


def key_names(layout: Layout) -> set[str]:
    """What the user calls the columns that tell items apart."""
    names = [layout.id, *layout.id.split(","), layout.label, layout.group, layout.kind]
    return {folded(name) for name in names if name}


def names_a_column(row: Sequence[str], layout: Layout) -> bool:
    wanted = key_names(layout) | {
        folded(name) for name in [layout.time or "time", *layout.channels]
    }
    return any(not is_number(cell) and folded(cell) in wanted for cell in row if cell)


def find_start(rows: Sequence[Sequence[str]], layout: Layout) -> Start:
    """`rows` hold stripped cells. Data begin with numbers where the later rows have them."""
    filled = [index for index, row in enumerate(rows) if any(row)]
    if not filled:
        return Start(None, 0)
    late = [rows[index] for index in filled[len(filled) // 2 :][-5:]]
    counts = Counter(column for row in late for column, cell in enumerate(row) if _is_value(cell))
    numeric = [column for column, count in counts.items() if 2 * count > len(late)]

    def count(row: Sequence[str]) -> tuple[int, int]:
        """The values and the words that it has in those columns. The first may hold a label."""
        cells = {column: row[column] for column in numeric if column < len(row)}
        others = [column for column, cell in cells.items() if not _is_value(cell)]
        words = [column for column in others if column and not is_missing(cells[column])]
        return len(cells) - len(others), len(words)

    def is_data(index: int) -> bool:
        values, words = count(rows[index])
        if names_a_column(rows[index], layout):
            return False
        if 2 * values > len(numeric):
            return True
        # A row of a wide table may be short, but so is a note such as "rate,50" above a header.
        return bool(values) and not words and not any(count(row)[1] for row in rows[index:][:20])

    first = next(filter(is_data, filled), len(rows))
    above = [index for index in filled if index < first]
    naming = [index for index in above if names_a_column(rows[index], layout)]
    if (
        first < len(rows)
        and not naming
        and not layout.label.isdecimal()
        and _counts_up(rows[first])
    ):
        return Start(first, first + 1)
    # A title is narrower than the table, and a row of units stands below the header.
    width = sum(map(bool, rows[first])) if first < len(rows) else 0
    wide = [index for index in above if 2 * sum(map(bool, rows[index])) > width]
    if naming:
        # The first of equals, since a label below it may happen to be a column's name.
        header = max(naming, key=lambda index: sum(map(bool, rows[index])))
    elif wide:
        header = max(reversed(wide), key=lambda index: sum(map(bool, rows[index])))
    else:
        return Start(None, first)
    return Start(header, header + 1)


def report_title(path: Path, rows: Sequence[Sequence[str]], start: Start) -> None:
    above = rows[: start.body if start.header is None else start.header]
    if skipped := sum(any(row) for row in above):
        log.info("%s: the %d lines above its table are skipped.", path, skipped)


def _is_value(cell: str) -> bool:
    """A number, or something like a date."""
    return is_number(cell) or (cell[:1].isdigit() and (":" in cell or cell.count("-") == 2))


def _counts_up(row: Sequence[str]) -> bool:
    """As the numbers of a header's columns would."""
    numbers = [cell for cell in row if is_number(cell)]
    if len(numbers) < 4 or numbers[0] not in ("0", "1") or not all(map(str.isdecimal, numbers)):
        return False
    return all(int(second) == int(first) + 1 for first, second in pairwise(numbers))
