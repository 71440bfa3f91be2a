"""A row an item, with its frames in the columns: the layout of the UCR archive."""

import logging
import re
from collections import defaultdict

import numpy as np
import polars as pl

from tgbench.contracts.reader import Labelled, Layout
from tgbench.errors import InputError
from tgbench.formats.clock import Samples, Times, on_one_clock
from tgbench.formats.limits import check_items, check_values
from tgbench.formats.summary import listed
from tgbench.formats.tables.numbers import (
    NOT_THERE,
    holds_numbers,
    is_number,
    numbers,
    report_missing,
)
from tgbench.formats.tables.roles import Roles, coded, coded_labels, is_bookkeeping
from tgbench.formats.tables.table import Table
from tgbench.formats.units import stated_unit

_LAST_NUMBER = re.compile(r"(.*?)([0-9]+(?:[.,][0-9]+)?)([^0-9]*)", re.DOTALL)

log = logging.getLogger("tgbench")

# From the number in a column's name to the column.
Series = dict[float, int]


def numbered_series(table: Table, roles: Roles) -> dict[str, Series]:
    """The longest runs of columns such as x0, x1, x2, by what else their names hold."""
    found: dict[str, Series] = defaultdict(dict)
    for column, name in enumerate(table.names):
        if column in roles.taken:
            continue
        if is_number(name) and name.count(".") + name.count(",") <= 1:
            found[""][float(name.replace(",", ".").replace("−", "-").replace(" ", ""))] = column
        elif match := _LAST_NUMBER.fullmatch(name):
            stem = (match[1] + match[3]).strip(" _-.[]()")
            found[stem][float(match[2].replace(",", "."))] = column
    longest = max(map(len, found.values()), default=0)
    return {stem: series for stem, series in found.items() if len(series) > max(1, longest / 2)}


def read_wide(table: Table, roles: Roles, layout: Layout) -> Labelled:
    path = str(table.path)
    check_items(path, table.height)
    series = _frame_columns(table, roles, layout)
    stamps = sorted(next(iter(series.values())))
    check_values(path, table.height * len(stamps) * len(series))
    columns = [each[stamp] for stamp in stamps for each in series.values()]
    cube = numbers(table, columns).reshape(table.height, len(stamps), len(series))
    _report_words(table, columns, cube.reshape(table.height, -1))

    rows = np.arange(table.height)
    y = coded_labels(table, roles.label).at(path, rows)
    groups = None if roles.group is None else coded(table.columns[roles.group]).at(path, rows)
    problems = dict.fromkeys(np.flatnonzero(y == "").tolist(), "it has no label")
    if groups is not None:
        problems |= dict.fromkeys(np.flatnonzero(groups == "").tolist(), "it has no group")
    if table.has_header:
        too_long = np.flatnonzero(table.too_long()).tolist()
        problems |= dict.fromkeys(too_long, "it has more cells than the header")
    if table.has_header and table.cells is not None and (table.cells <= max(columns)).any():
        short = np.flatnonzero(table.cells <= max(columns))
        message = "%s has fewer cells than the header. Such rows are taken as shorter items: %s."
        log.warning(message, table.place(short[0]), f"{len(short):,}")

    # What follows an item's last value is padding.
    lengths = len(stamps) - (~np.isnan(cube).all(axis=2))[:, ::-1].argmax(axis=1)
    is_frame = np.arange(len(stamps)) < lengths[:, None]
    times = None
    unit = _unit(table.names[columns[0]], layout) if table.has_header else None
    if unit or (np.diff(stamps) != 1).any():
        times = Times(np.broadcast_to(stamps, is_frame.shape)[is_frame], unit)
    samples = Samples(cube[is_frame], np.cumsum(lengths) - lengths, times)
    about = Labelled([], y, table.places(rows), groups, list(series) if len(series) > 1 else ())
    return on_one_clock(path, samples, about, layout, problems)


def _unit(name: str, layout: Layout) -> float | None:
    """It follows the number, as in 20ms. In s20, the letter is only a name."""
    match = _LAST_NUMBER.fullmatch(name)
    return stated_unit(match[3] if match else "", layout)


def _frame_columns(table: Table, roles: Roles, layout: Layout) -> dict[str, Series]:
    """For each channel. Without numbered names, all columns of numbers are one channel's frames."""
    series = numbered_series(table, roles) if table.has_header else {}
    if layout.channels and all(name in series for name in layout.channels):
        series = {name: series[name] for name in layout.channels}
    elif layout.channels:
        return {"": dict(enumerate(map(table.column, layout.channels)))}
    width = len(table.names if table.has_header else table.columns)
    free = [column for column in range(width) if column not in roles.taken]
    if 2 * sum(map(len, series.values())) < len(free):
        series = {"": dict(enumerate(_unnamed_frames(table, free)))}
    if not series or not all(series.values()):
        raise InputError(f"{table.path} has no column of values.")
    if len({frozenset(each) for each in series.values()}) > 1:
        raise InputError(
            f"{table.path}: the columns of {listed(list(series))} are not numbered alike. Name "
            "those to be read with --channel."
        )
    used = {column for each in series.values() for column in each.values()}
    if others := [each for each in free if each not in used and len(table.sample(each))]:
        titles = [table.title(column) for column in others]
        log.warning(
            "%s: these columns are no frames, and are passed over: %s.", table.path, listed(titles)
        )
    return series


def _unnamed_frames(table: Table, free: list[int]) -> list[int]:
    """From the first column of values to the last. Ids and notes may stand around them."""

    def holds_values(column: int) -> bool:
        if table.has_header and (not table.names[column] or is_bookkeeping(table.names[column])):
            return False
        if not holds_numbers(table, column):
            return False
        is_first = column == 0 and table.height > 5
        return not (is_first and (np.diff(numbers(table, [column])[:, 0]) == 1).all())

    first = next((index for index, column in enumerate(free) if holds_values(column)), len(free))
    last = next((index for index in reversed(range(len(free))) if holds_values(free[index])), -1)
    return free[first : last + 1]


def _report_words(table: Table, columns: list[int], values: np.ndarray) -> None:
    """At an item's end, a cell that is no number would pass for padding."""
    texts = [index for index, each in enumerate(columns) if table.columns[each].dtype == pl.String]
    if not texts:
        return
    cells = pl.concat([table.columns[columns[index]] for index in texts], rechunk=False)
    unread = np.flatnonzero(np.isnan(values[:, texts].T))
    is_word = ~cells[unread].str.strip_chars().str.to_lowercase().is_in(NOT_THERE)
    indices, rows = np.divmod(unread[is_word.fill_null(False).to_numpy()], table.height)
    bounds = np.searchsorted(indices, range(1, len(texts)))
    in_columns = [columns[index] for index in texts]
    report_missing(table, dict(zip(in_columns, np.split(rows, bounds), strict=True)))
