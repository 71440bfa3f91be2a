"""A row a frame: a long table, a stream, or a folder with a file for each recording."""

import logging
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from tgbench.contracts.reader import Labelled, Layout
from tgbench.errors import InputError
from tgbench.formats.clock import Samples, Times, on_one_clock
from tgbench.formats.gaps import own_step
from tgbench.formats.limits import check_values
from tgbench.formats.tables.channels import find_channels, find_clock, read_times
from tgbench.formats.tables.numbers import holds_numbers, report_missing
from tgbench.formats.tables.recordings import Recordings, refuse_unordered
from tgbench.formats.tables.roles import Roles
from tgbench.formats.tables.table import Table

log = logging.getLogger("tgbench")


def read_long(table: Table, roles: Roles, layout: Layout) -> Labelled:
    table = _with_ids_filled_down(table, roles)
    numeric = [column for column in range(len(table.names)) if holds_numbers(table, column)]
    void = void_rows(table, roles, [*map(table.column, layout.channels)] or numeric)
    recordings = Recordings.of(table, roles, layout, void)
    clock, times = find_clock(recordings, roles, layout), None
    if clock is None:
        refuse_unordered(recordings)
    else:
        times = _usable_times(recordings, read_times(table, clock, layout), void)
        recordings = recordings.in_time_order(times.values)
        times = times._replace(values=recordings.take(times.values))

    channels = find_channels(recordings, replace(roles, time=clock).taken, layout)
    check_values(str(table.path), table.height * len(channels))
    names = [table.names[column] for column in channels]
    _report_missing(recordings, channels, void)
    values = np.column_stack(list(channels.values()))
    del channels
    if void.any():
        values[recordings.take(void)] = np.nan

    about, problems = recordings.about()
    about = replace(about, channels=names if table.has_header else ())
    samples = Samples(values, recordings.starts, times)
    return on_one_clock(str(table.path), samples, about, layout, problems, recordings.is_stream)


def _with_ids_filled_down(table: Table, roles: Roles) -> Table:
    """Of merged cells, a spreadsheet fills only the first. Groups are filled with the ids."""
    if not roles.ids:
        return table
    columns = list(table.columns)
    for column in [*roles.ids, *([] if roles.group is None else [roles.group])]:
        cells = columns[column]
        if 2 * cells.null_count() > len(cells) and cells[0] is not None:
            message = "%s: most cells of the column %s are empty, and repeat the one above."
            log.warning(message, table.path, table.title(column))
            columns[column] = cells.forward_fill()
    return replace(table, columns=columns)


def void_rows(table: Table, roles: Roles, needed: Iterable[int]) -> np.ndarray:
    """Rows without an id, or with too few or too many cells, whose values may have slipped."""
    misfits = table.too_long()
    if table.cells is not None:
        misfits |= table.cells <= max([*needed, *roles.taken])
    nameless = np.zeros(table.height, dtype=bool)
    for column in roles.ids:
        if table.columns[column].has_nulls():
            nameless |= table.columns[column].is_null().to_numpy()
    for rows, problem in [
        (misfits, f"it does not have the {len(table.names)} cells of the table"),
        (nameless & ~misfits, "it has no id"),
    ]:
        count = np.count_nonzero(rows)
        if not count:
            continue
        first = f"{table.place(int(rows.argmax()))}: {problem}"
        if count > max(1, table.height / 10) or count == table.height:
            raise InputError(f"{first}. Nor do {count - 1:,} more of the {table.height:,} rows.")
        log.warning("%s. Such rows are taken as missing: %s.", first, f"{count:,}")
    return misfits | nameless


def _usable_times(recordings: Recordings, times: Times, void: np.ndarray) -> Times:
    """NaN for a row without a time, and for the 0 that a logger writes into a stream instead."""
    values, table = times.values, recordings.table
    lacking = ~np.isfinite(values) & ~void
    if recordings.is_stream and not values.all():
        stamped, zeros = np.flatnonzero(values), np.flatnonzero(values == 0)
        if len(stamped):
            following = values[stamped[np.searchsorted(stamped[:-1], zeros)]]
            is_far = np.abs(following) > 1000 * own_step(values[stamped])
            lacking[zeros[is_far]] = True
    if lacking.any():
        message = "%s: it has no time. Such rows are taken as missing: %s."
        log.warning(message, table.place(int(lacking.argmax())), f"{lacking.sum():,}")
    if lacking.any() or void.any():
        values = np.where(lacking | void, np.nan, values)
    return times._replace(values=values)


def _report_missing(
    recordings: Recordings, channels: dict[int, np.ndarray], void: np.ndarray
) -> None:
    missing = {}
    for column, values in channels.items():
        if not np.isfinite(values).all():
            rows = recordings.take(np.arange(len(values)))[~np.isfinite(values)]
            missing[column] = rows[~void[rows]]
    report_missing(recordings.table, missing)
