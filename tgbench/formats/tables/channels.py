"""Which of a long table's columns is the clock, and which are channels."""

import logging
from collections import defaultdict

import numpy as np

from tgbench.contracts.reader import Layout
from tgbench.errors import InputError
from tgbench.formats.clock import Times
from tgbench.formats.gaps import own_step
from tgbench.formats.summary import listed
from tgbench.formats.tables.dates import holds_dates, seconds
from tgbench.formats.tables.numbers import holds_numbers, numbers
from tgbench.formats.tables.recordings import Recordings
from tgbench.formats.tables.roles import NO_TIME, Roles, is_bookkeeping
from tgbench.formats.tables.table import SAMPLE_ROWS, Table
from tgbench.formats.tables.trends import (
    LARGE,
    Trend,
    is_clock_name,
    is_even,
    numbers_stretches,
    trend,
)
from tgbench.formats.text import folded
from tgbench.formats.units import counts_frames, stated_unit

TEXT = "text"
IN_TURNS = "text that takes turns; if it names sensors, give each sensor columns of its own"
COUNTER = "a clock or a counter"
BOOKKEEPING = "what tells recordings apart, as for --group"
SPARSE = "mostly empty"

log = logging.getLogger("tgbench")


def read_times(table: Table, column: int, layout: Layout) -> Times:
    if holds_dates(table.sample(column)):
        return Times(seconds(table.path, table.columns[column]), 1.0)
    if not holds_numbers(table, column):
        raise InputError(
            f"{table.path}: the column {table.title(column)} holds neither numbers nor dates, but "
            f"{listed(table.sample(column)[:1].to_list()) or 'nothing'}. Name another with --time, "
            "or give --time none."
        )
    return Times(numbers(table, [column])[:, 0], stated_unit(table.names[column], layout))


def find_clock(recordings: Recordings, roles: Roles, layout: Layout) -> int | None:
    """A real clock comes before a counter, and one that is named like a clock before others."""
    table, starts = recordings.table, recordings.starts
    if roles.time is not None or layout.time == NO_TIME:
        return roles.time
    named = {table.column(name) for name in layout.channels}
    ranks, doubtful = {}, []
    for column, name in enumerate(table.names):
        is_dated = holds_dates(table.sample(column))
        if column in roles.taken | named or not (is_dated or holds_numbers(table, column)):
            continue
        values = recordings.take(read_times(table, column, layout).values)
        is_named = is_dated or is_clock_name(name)
        moves = trend("time" if is_dated else name, values, starts)
        is_counter = not is_dated and counts_frames(own_step(np.sort(values[:1000])))
        is_shuffled = recordings.is_scattered and not recordings.is_stream
        if is_named or (is_shuffled and table.height >= 4 * len(starts)):
            is_clock = is_even(values, starts, sort=True) or (
                moves is Trend.TICKS and not is_counter
            )
        else:
            # Without a name to go by, a counter may number anything, and one may count down.
            is_clock = moves is Trend.TICKS and not is_counter and _may_be_time(values)
        if is_clock:
            ranks[column] = (is_counter, not is_named, not name)
        elif moves is Trend.RISES and not layout.channels:
            doubtful.append(column)
    if ranks:
        best = min(ranks, key=lambda column: ranks[column])
        log.info("%s: the clock is the column %s.", table.path, table.title(best))
        return best
    if doubtful:
        raise InputError(
            f"{table.path}: the column {table.title(doubtful[0])} keeps rising, but not evenly. If "
            f"it is the clock, give --time {table.title(doubtful[0])}. If not, give --time none."
        )
    return None


def _may_be_time(values: np.ndarray) -> bool:
    """Only a count since 1970 is known to be a clock where it falls, in a file upside down."""
    return bool(values[0] > LARGE or np.nanmedian(np.diff(values[:1000])) > 0)


def find_channels(recordings: Recordings, taken: set[int], layout: Layout) -> dict[int, np.ndarray]:
    """From each channel's column to its values, in the order of `recordings`."""
    table = recordings.table
    if layout.channels:
        columns = [table.column(name) for name in layout.channels]
        for column in columns:
            if not holds_numbers(table, column):
                raise InputError(
                    f"{table.path}: the column {table.title(column)} holds no numbers."
                )
        return {column: recordings.take(numbers(table, [column])[:, 0]) for column in columns}
    channels, passed = {}, defaultdict(list)
    is_alone = len(table.names) == len(taken) + 1
    for column, name in enumerate(table.names):
        if column in taken or not len(table.sample(column)):
            continue
        if not holds_numbers(table, column):
            passed[_kind_of_text(table, column)].append(column)
            continue
        in_file_order = numbers(table, [column])[:, 0]
        values = recordings.take(in_file_order)
        if reason := _why_no_channel(name, in_file_order, values, recordings, is_alone):
            passed[reason].append(column)
        elif not name:
            raise InputError(
                f"{table.path}: the column {column + 1} has values, but no name. Name it, or give "
                "the channels with --channel."
            )
        else:
            channels[table.column(name)] = values
    notices = [f"{listed([table.title(each) for each in passed[why]])} ({why})" for why in passed]
    if not channels:
        others = f" Passed over: {'; '.join(notices)}." if notices else ""
        raise InputError(
            f"{table.path} has no column of values.{others} Name the channels with --channel, or "
            "give --events for a list of onsets."
        )
    if notices:
        message = "%s: these columns are passed over, unless --channel names them: %s."
        log.warning(message, table.path, "; ".join(notices))
    return channels


def _kind_of_text(table: Table, column: int) -> str:
    if holds_dates(table.sample(column)):
        return COUNTER
    if is_bookkeeping(table.names[column]):
        return BOOKKEEPING
    head = table.columns[column].head(SAMPLE_ROWS)
    is_few = not head.has_nulls() and head.n_unique() <= len(head) / 10
    return IN_TURNS if is_few and 2 * len(head.rle()) > len(head) else TEXT


def _why_no_channel(
    name: str, in_file_order: np.ndarray, values: np.ndarray, recordings: Recordings, is_alone: bool
) -> str | None:
    if 2 * np.count_nonzero(np.isnan(values)) > len(values):
        return SPARSE
    moves = trend(name, values, recordings.starts)
    is_numbering = is_bookkeeping(name) and not (values > np.floor(values)).any()
    if (moves is Trend.CONSTANT and not is_alone) or is_numbering:
        return BOOKKEEPING
    if moves in (Trend.TICKS, Trend.CREEPS) or folded(name) in ("time", "timestamp"):
        return COUNTER
    numbers_rows = len(values) > 10 and (np.diff(in_file_order[:1000]) == 1).all()
    if numbers_rows or (moves is Trend.RISES and values[0] > LARGE):
        return COUNTER
    if recordings.is_stream and not is_alone and numbers_stretches(values, recordings.starts):
        return BOOKKEEPING
    return None
