"""CSV and its kin."""

import io
import logging
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from tgbench.contracts.reader import Layout
from tgbench.errors import InputError
from tgbench.formats.limits import check_cells, check_rows, most_rows
from tgbench.formats.tables.dialect import cells_of, head_lines, head_of, with_plain_rows
from tgbench.formats.tables.header import find_start, key_names, report_title
from tgbench.formats.tables.numbers import is_missing, is_number, marks_shown
from tgbench.formats.tables.table import Table, numbered
from tgbench.formats.text import decoded, folded, tidy

log = logging.getLogger("tgbench")


@dataclass(frozen=True)
class Body:
    """The rows after `skipped` lines. `head` are the first of them, as cells.

    `content` has all lines, in UTF-8, and so many `quotes`.
    """

    path: Path
    content: bytes
    quotes: int
    skipped: int
    head: Sequence[Sequence[str]]
    delimiter: str
    quote: str = '"'


def read_delimited(path: Path, layout: Layout, quiet: bool = False) -> Table:
    return parse(*_body_and_names(path, layout, quiet), layout)


def report_cut_off(tables: list[Table]) -> None:
    if cut := [table.path for table in tables if table.ends_within_line and table.height]:
        others = f", as do {len(cut) - 1:,} more files" if len(cut) > 1 else ""
        log.info(
            "%s ends within a line%s. If it was cut off, so is its last value.", cut[0], others
        )


def _body_and_names(path: Path, layout: Layout, quiet: bool) -> tuple[Body, list[str] | None]:
    content, lines, delimiter = _plain_content(path, layout)
    rows = [cells_of(line, delimiter) for line in lines]
    start = find_start(rows, layout)
    if not quiet:
        report_title(path, rows, start)
    names = None if start.header is None else [tidy(cell) for cell in rows[start.header]]
    head = [row for row in rows[start.body :] if any(row)]
    if names and delimiter in " \t" and all(len(row) == len(names) + 1 and row[-1] for row in head):
        names = ["", *names]  # R has no name for its column of rows' names
    quotes = content.count(b'"') if b'"' in content else 0
    return Body(path, content, quotes, start.body, head, delimiter), names


def _plain_content(path: Path, layout: Layout) -> tuple[bytes, list[str], str]:
    """The file in UTF-8 and with plain rows, its first lines, and its delimiter."""
    content = path.read_bytes()
    if content.isascii():  # polars takes it as it is, unless its head shows rows to rewrite
        head = decoded(head_of(content))
        text, delimiter = with_plain_rows(path, head, layout)
        if text == head and delimiter != " ":
            return content, head_lines(head), delimiter
    saved = decoded(content)
    del content  # a large file must not be held three times
    text, delimiter = with_plain_rows(path, saved, layout)
    del saved
    return text.encode(), head_lines(text), delimiter


def parse(body: Body, names: list[str] | None, layout: Layout) -> Table:
    """Numbers are parsed at once where the head promises plain ones, and else are left as text."""
    widths = Counter(len(row) for row in body.head)
    width = len(names) if names else max(widths, key=lambda each: widths[each], default=0)
    table = Table(body.path, names or numbered(width), [], np.empty(0, int), names is not None)
    table = replace(table, ends_within_line=not body.content.endswith(b"\n"))
    if not body.head:
        return table
    numeric = _plain_numbers(body, table, layout)
    marks = marks_shown(cell for row in body.head for i, cell in enumerate(row) if i in numeric)
    decimal = layout.decimal or (marks.pop() if len(marks) == 1 else None)
    # Where spreadsheets write semicolons, a point may group thousands.
    table = replace(table, decimal=decimal, point_may_group=body.delimiter == ";")
    if decimal == ",":
        is_plain = b"." not in body.content and body.delimiter != ","
    else:
        is_plain = decimal == "." or not table.point_may_group

    types = [pl.Float64 if is_plain and index in numeric else pl.String for index in range(width)]
    cells, frame = None, None
    if body.quotes % 2 == 0:
        with suppress(pl.exceptions.ComputeError, pl.exceptions.SchemaError):
            has_commas = is_plain and decimal == ","
            quote = body.quote if body.quotes else None  # quicker
            frame = _read(body, types, quote_char=quote, decimal_comma=has_commas)
    if frame is None:
        cells = _cell_counts(body)
        frame = _read_as_text(body, width + 1 if names else max(width, int(cells.max())))
        if is_plain and decimal != ",":
            frame = _with_clean_numbers(frame, numeric)
    lines = _lines(body, frame)
    if body.quotes:
        _refuse_swallowed_rows(body, lines, width)
    if cells is None and frame[:, max(numeric, default=0)].has_nulls():
        cells = _cell_counts(body)
    if cells is not None:
        cells = cells[np.minimum(lines - body.skipped, len(cells)) - 1]
    return replace(
        table, columns=frame.get_columns(), lines=lines, cells=cells
    ).without_blank_rows()


def _plain_numbers(body: Body, table: Table, layout: Layout) -> set[int]:
    """Ids and labels stay as they are written, as does what may be a label without a header."""
    keys, width = key_names(layout), len(table.names)
    numeric = set()
    for column, name in enumerate(table.names):
        if folded(name) in keys or str(column + 1) in keys:
            continue
        if not table.has_header and layout.label == Layout.label and column in (0, width - 1):
            continue
        cells = [row[column] for row in body.head[:10] if column < len(row)]
        if any(cells) and all(is_number(cell) or is_missing(cell) for cell in cells):
            numeric.add(column)
    return numeric


def _read(body: Body, types: Sequence[type[pl.DataType]], **options: Any) -> pl.DataFrame:
    frame = pl.read_csv(
        body.content,
        has_header=False,
        separator=body.delimiter,
        skip_lines=body.skipped,
        schema={str(index): dtype for index, dtype in enumerate(types)},
        n_rows=most_rows(len(types)) + 1,
        **options,
    )
    check_rows(str(body.path), frame.height, len(types))
    return frame


def _read_as_text(body: Body, width: int) -> pl.DataFrame:
    """Rows of any length. A quotation mark is text, unless some cell begins with one."""
    quote = body.quote.encode()
    openings = (body.delimiter.encode() + quote, b"\n" + quote)
    is_quoted = body.content.startswith(quote) or any(each in body.content for each in openings)
    frame = None
    # polars may drop all that follows an open quote, and say nothing.
    if not is_quoted or body.quotes % 2 == 0:
        with suppress(pl.exceptions.ComputeError):
            frame = _read(
                body,
                [pl.String] * width,
                quote_char=body.quote if is_quoted else None,
                truncate_ragged_lines=True,
                extra_columns="ignore",
                missing_columns="insert",
            )
    if frame is None:
        numbered_lines = enumerate(io.BytesIO(body.content), 1)
        odd = next((number for number, line in numbered_lines if line.count(quote) % 2), None)
        place = f"{body.path}, line {odd}" if odd else body.path
        raise InputError(f"{place}: a quotation mark is left open, or is out of place.")
    # Spaces after a row's last delimiter are no cell.
    last = pl.nth(-1).str.strip_chars()
    return frame.with_columns(pl.when(last != "").then(last))


def _with_clean_numbers(frame: pl.DataFrame, numeric: set[int]) -> pl.DataFrame:
    """Text takes twice the memory, so only a column with a bad cell stays text."""
    columns = frame.get_columns()
    for index in numeric:
        parsed = columns[index].cast(pl.Float64, strict=False)
        if parsed.null_count() == columns[index].null_count():
            frame.replace_column(index, parsed)
            columns[index] = parsed
    return frame


def _cell_counts(body: Body) -> np.ndarray:
    """For each line. A delimiter in quotes counts too, so a count is never too low."""
    delimiter = body.delimiter.encode()
    counts = np.fromiter((line.count(delimiter) for line in io.BytesIO(body.content)), np.int32)
    check_cells(f"{body.path}, line {counts.argmax() + 1}", int(counts.max()) + 1)
    return counts[body.skipped :] + 1


def _refuse_swallowed_rows(body: Body, lines: np.ndarray, width: int) -> None:
    """Two stray quotation marks make one cell of the rows between them."""
    firsts = lines[:-1][np.diff(lines) > 1]
    if not len(firsts):
        return
    counts, rows = _cell_counts(body), firsts - body.skipped - 1
    swallowing = firsts[(counts[rows] == width) & (counts[rows + 1] == width)]
    if len(swallowing):
        raise InputError(
            f"{body.path}, line {swallowing[0]}: a quotation mark takes the next rows into one "
            f"cell. A cell that is just this mark is written {body.quote * 4}."
        )


def _lines(body: Body, frame: pl.DataFrame) -> np.ndarray:
    """Where each row begins. A cell in quotes may run over several lines."""
    lines = np.arange(body.skipped + 1, body.skipped + 1 + frame.height, dtype=np.int32)
    if body.quotes and pl.String in frame.dtypes:
        breaks = pl.sum_horizontal(pl.col(pl.String).str.count_matches("\n", literal=True))
        lines[1:] += frame.select(breaks.cum_sum().cast(pl.Int32)).to_series().to_numpy()[:-1]
    return lines
