"""Parquet and .xlsx, whose cells have types."""

import logging
import zipfile
from pathlib import Path

import numpy as np
import polars as pl

from tgbench.contracts.reader import Layout
from tgbench.errors import InputError, describe, unknown
from tgbench.formats.limits import MAX_BYTES, check_rows
from tgbench.formats.summary import listed
from tgbench.formats.tables.header import HEAD_ROWS, find_start, report_title
from tgbench.formats.tables.table import Table, numbered
from tgbench.formats.text import tidy

log = logging.getLogger("tgbench")


def read_parquet(path: Path, layout: Layout, quiet: bool = False) -> Table:
    """A row that holds lists, one for each channel, becomes a row for each frame."""
    try:
        scan = pl.scan_parquet(path, glob=False)
        schema = scan.collect_schema()
        check_rows(str(path), scan.select(pl.len()).collect().item(), len(schema))
        lists = [name for name, dtype in schema.items() if isinstance(dtype, pl.List | pl.Array)]
        if lists:
            longest = pl.col(lists[0]).cast(pl.List(pl.Float64)).list.len().sum()
            check_rows(
                str(path), scan.select(longest).collect(engine="streaming").item(), len(schema)
            )
        scan = scan.with_row_index("\0row", offset=1)
        if lists and layout.id not in schema:
            scan = scan.with_columns(pl.col("\0row").alias(layout.id))
        frame = (scan.explode(lists) if lists else scan).collect()
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
        raise InputError(f"{path} is not a readable Parquet table: {describe(error)}") from None
    rows, *columns = frame.cast({pl.Categorical: pl.String, pl.Enum: pl.String}).get_columns()
    names = [tidy(column.name) for column in columns]
    return Table(path, names, columns, rows.to_numpy(), decimal=layout.decimal, row_word="row")


def read_xlsx(path: Path, layout: Layout, quiet: bool = False) -> Table:
    try:
        import fastexcel
    except ImportError:
        raise InputError("Reading .xlsx needs tgbench[excel]: install it.") from None
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise InputError(f"{path}: unpacked, a file may have at most {MAX_BYTES:,} bytes.")
        book = fastexcel.read_excel(path)
        if layout.sheet and layout.sheet not in book.sheet_names:
            raise InputError(f"{path}: {unknown('sheet', layout.sheet, book.sheet_names)}")
        heads = {
            name: book.load_sheet(
                name, header_row=None, skip_rows=0, n_rows=HEAD_ROWS, dtypes="string"
            )
            for name in ([layout.sheet] if layout.sheet else book.sheet_names)
        }
        sheet = max(heads, key=lambda name: heads[name].total_height)
        check_rows(str(path), heads[sheet].total_height, heads[sheet].width)
        rows = [[(cell or "").strip() for cell in row] for row in heads[sheet].to_polars().rows()]
        start = find_start(rows, layout)
        if start.body >= len(rows):
            raise InputError(f"{path} holds no items.")
        body = book.load_sheet(
            sheet, header_row=None, skip_rows=start.body, schema_sample_rows=None
        )
        columns = body.to_polars().get_columns()
    except (fastexcel.FastExcelError, zipfile.BadZipFile) as error:
        raise InputError(f"{path} is not a readable .xlsx file: {describe(error)}") from None
    if not quiet:
        report_title(path, rows, start)
    if others := [name for name, head in heads.items() if name != sheet and head.total_height]:
        message = "%s: only its longest sheet is read, %r. --sheet names another: %s."
        log.warning(message, path, sheet, listed(others))
    has_header = start.header is not None
    names = numbered(len(columns)) if start.header is None else list(map(tidy, rows[start.header]))
    lines = np.arange(body.height) + start.body + 1
    table = Table(path, names, columns, lines, has_header, decimal=layout.decimal, row_word="row")
    return table.without_blank_rows()
