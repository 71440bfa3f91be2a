"""A folder with a table for each recording. Labels and groups are in columns or in the paths."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl

from tgbench.contracts.reader import Labelled, Layout
from tgbench.errors import InputError
from tgbench.formats.items import report_left_out
from tgbench.formats.limits import MIN_FRAMES, check_bytes, check_items, check_rows
from tgbench.formats.paths import (
    TABLE_SUFFIXES,
    commonest_suffix,
    files_in,
    found_in_paths,
    refuse_several_sensors,
    subfolders,
)
from tgbench.formats.summary import listed
from tgbench.formats.tables.delimited import report_cut_off
from tgbench.formats.tables.layouts import load_table, read_table
from tgbench.formats.tables.numbers import numbers
from tgbench.formats.tables.roles import usual_label
from tgbench.formats.tables.table import Table
from tgbench.formats.text import folded


def read_table_folder(folder: Path, layout: Layout) -> Labelled:
    files = files_in(folder, [commonest_suffix(folder, TABLE_SUFFIXES, layout.files)], layout.files)
    if not files:
        raise InputError(f"{folder} holds no items.")
    check_items(str(folder), len(files))
    check_bytes(str(folder), sum(file.stat().st_size for file in files))
    table = _joined(folder, _load_each(files, layout))
    if layout.files != ".":
        refuse_several_sensors(folder, table.files)
    if not _has_labels(table, layout):
        if layout.label == Layout.label:
            labels = subfolders(folder, table.files)
        else:
            labels = found_in_paths(folder, table.files, "--label", layout.label)
        table = _with_column(table, layout.label, labels)
    if layout.group and table.find(layout.group) is None:
        groups = found_in_paths(folder, table.files, "--group", layout.group)
        table = _with_column(table, layout.group, groups)
    return read_table(table, layout)


def _has_labels(table: Table, layout: Layout) -> bool:
    """Under one of its usual names, a column may also be a signal: a target to be tracked."""
    if table.find(layout.label) is not None:
        return True
    column = usual_label(table) if layout.label == Layout.label else None
    return column is not None and len(table.columns[column].rle()) <= table.height / MIN_FRAMES


def _load_each(files: list[Path], layout: Layout) -> list[Table]:
    """Those with the columns that most have."""
    tables, problems, rows = {}, {}, 0
    for index, file in enumerate(files):
        try:
            table = load_table(file, layout, quiet=index > 0)
        except InputError as error:
            problem = re.sub(rf"^{re.escape(str(file))}[,:]? ", "", str(error))
            problems[index] = problem.removesuffix(".")
            continue
        rows += table.height
        check_rows(str(file), rows, len(table.columns))
        if table.height:
            tables[index] = table
        else:
            problems[index] = "it has no rows of values"
    columns = {
        index: tuple(sorted(folded(name) for name in table.names if name))
        for index, table in tables.items()
    }
    for usual, _ in Counter(columns.values()).most_common(1):
        reason = f"its columns are not those of most files, {listed(usual)}"
        problems |= {index: reason for index in tables if columns[index] != usual}
    try:
        report_left_out(problems, [str(file) for file in files])
    except InputError as error:
        raise InputError(
            f"{error} If they are no recordings, --files PATTERN picks those that are."
        ) from None
    kept = [table for index, table in tables.items() if index not in problems]
    report_cut_off(kept)
    return kept


def _joined(folder: Path, tables: list[Table]) -> Table:
    first = tables[0]
    are_alike = all(table.names == first.names for table in tables)
    names = first.names if are_alike else [name for name in first.names if name]
    width = len(names)
    parts: list[list[tuple[Table, int]]] = [[] for _ in range(width)]
    cells = []
    for table in tables:
        order = range(width) if are_alike else map(table.column, names)
        for part, column in zip(parts, order, strict=True):
            part.append((table, column))
        counts = np.full(table.height, width, np.int32)
        if table.cells is not None:
            counts += table.cells - len(table.names)
        cells.append(np.where(table.too_long(), 0, counts))  # too long is as bad as too short
    marks = {table.decimal for table in tables} - {None}
    heights = [table.height for table in tables]
    return replace(
        first,
        path=folder,
        names=names,
        columns=[_concatenated(part) for part in parts],
        lines=np.concatenate([table.lines for table in tables]),
        cells=np.concatenate(cells),
        decimal=marks.pop() if len(marks) == 1 else None,
        files=[table.path for table in tables],
        file_of_row=np.repeat(np.arange(len(tables), dtype=np.int32), heights),
    )


def _concatenated(parts: list[tuple[Table, int]]) -> pl.Series:
    """Where one file has text and another numbers, the text is read by its own file's marks."""
    series = [table.columns[column] for table, column in parts]
    if len({each.dtype for each in series}) == 1:
        return pl.concat(series, rechunk=True)
    if any(each.dtype.is_float() for each in series):
        return pl.Series(
            np.concatenate([numbers(table, [column])[:, 0] for table, column in parts])
        )
    return pl.concat([each.to_frame("") for each in series], how="vertical_relaxed").to_series()


def _with_column(table: Table, name: str, of_files: list[str]) -> Table:
    """What the paths say, as if each row said it."""
    assert table.file_of_row is not None and table.cells is not None
    column = pl.Series(of_files, dtype=pl.String).gather(table.file_of_row)
    names, columns = [*table.names, name], [*table.columns, column]
    return replace(table, names=names, columns=columns, cells=table.cells + 1)
