"""A list of onsets, such as key presses or notes, drawn as a piano roll."""

import logging
import math
from collections.abc import Collection
from dataclasses import replace

import numpy as np
import polars as pl

from tgbench.contracts.reader import Labelled, Layout
from tgbench.errors import InputError
from tgbench.formats.items import leave_out
from tgbench.formats.limits import MAX_FRAMES, Budget
from tgbench.formats.summary import listed
from tgbench.formats.tables.channels import read_times
from tgbench.formats.tables.long import void_rows
from tgbench.formats.tables.recordings import Recordings
from tgbench.formats.tables.roles import Roles, coded
from tgbench.formats.tables.switches import find_switch, paired
from tgbench.formats.tables.table import Table
from tgbench.formats.units import Clock, evident_unit, no_unit, words

ONSETS = {"onset", "start", "press", "down", "keydown", "time", "timestamp", "t"}
ENDS = {"offset", "end", "stop", "release", "up", "keyup"}
LENGTHS = {"length", "duration", "dur", "hold"}
KINDS = {"kind", "key", "note", "pitch", "event", "type"}
# A probe goes down to a quarter of the length, and these must survive that.
FRAMES_OF_A_SHORT_INTERVAL = 8
FRAMES_OF_A_PULSE = 4

log = logging.getLogger("tgbench")


def read_events(table: Table, roles: Roles, layout: Layout) -> Labelled:
    """A channel for each kind, which is 1 while such an event lasts."""
    switch = find_switch(table, roles, layout)
    onset, kind, length, end = _columns(table, roles, layout, switch)
    if kind is not None:
        table = _with_space_named(table, kind)
    if switch is not None:
        shared = [*(roles.ids or [roles.label]), roles.group, kind]
        keys = [column for column in shared if column is not None]
        table = paired(table, switch, onset, read_times(table, onset, layout).values, keys)
        length, end = None, len(table.names) - 1
    onsets = read_times(table, onset, layout)
    void = void_rows(table, replace(roles, time=onset), [])
    recordings = Recordings.of(table, roles, layout, void).in_time_order(onsets.values)
    times = recordings.take(onsets.values)
    intervals = _intervals(table, times, recordings.starts)
    unit = onsets.unit or evident_unit(times[np.isfinite(times)], float(np.median(intervals)))
    lengths = None
    if length is not None:
        given = read_times(table, length, layout)
        scale = given.unit / unit if given.unit and unit else 1
        lengths = recordings.take(given.values) * scale
    elif end is not None:
        lengths = recordings.take(read_times(table, end, layout).values) - times
    kinds, names = np.zeros(table.height, int), ["event"]
    if kind is not None:
        kinds, names = coded(table.columns[kind])
        kinds = recordings.take(kinds)
    is_bad = recordings.take(void) | ~np.isfinite(times) | (kinds < 0)
    if lengths is not None:
        is_bad |= ~((lengths >= 0) & (lengths < math.inf))
    about, problems = recordings.about()
    lacking = np.flatnonzero(np.logical_or.reduceat(is_bad, recordings.starts)).tolist()
    problems |= dict.fromkeys(lacking, "one of its events lacks its time, its kind or its length")

    clock = _clock(table, intervals, unit, layout)
    budget, X = Budget(), []
    for index, rows in enumerate(np.split(np.arange(table.height), recordings.starts[1:])):
        X.append(np.empty((0, len(names))))
        if index in problems:
            continue
        firsts = np.round((times[rows] - times[rows[0]]) / clock.step)
        held = FRAMES_OF_A_PULSE if lengths is None else np.round(lengths[rows] / clock.step)
        ends = firsts + np.maximum(held, 1)
        if ends.max() > MAX_FRAMES and not layout.window:
            problems[index] = f"it has over {MAX_FRAMES:,} frames. Give a lower --rate, or --window"
            continue
        budget.add_values(about.places[index], int(ends.max()) * len(names))
        X[index] = _roll(firsts.astype(int), ends.astype(int), kinds[rows], len(names))
    step = clock.step if clock.rate is None else None
    return leave_out(replace(about, X=X, channels=names, rate=clock.rate, step=step), problems)


def _with_space_named(table: Table, kind: int) -> Table:
    """A keystroke log writes the space bar as it is, which would pass for an empty cell."""
    columns = list(table.columns)
    if columns[kind].dtype == pl.String:
        columns[kind] = columns[kind].replace(" ", "space")
    return replace(table, columns=columns)


def _roll(firsts: np.ndarray, ends: np.ndarray, kinds: np.ndarray, channels: int) -> np.ndarray:
    """An event ends a frame before the next of its kind, or the two would look like one."""
    roll = np.zeros((ends.max(), channels))
    previous: dict[int, int] = {}
    for first, end, kind in zip(firsts.tolist(), ends.tolist(), kinds.tolist(), strict=True):
        if previous.get(kind, first) < first - 1:
            roll[first - 1, kind] = 0
        roll[first:end, kind] = 1
        previous[kind] = first
    return roll


def _columns(
    table: Table, roles: Roles, layout: Layout, switch: int | None
) -> tuple[int, int | None, int | None, int | None]:
    """Those of the onset, the kind, and the length or else the end."""
    taken = roles.taken | ({switch} if switch is not None else set())

    def find(given: str | None, usual: Collection[str]) -> int | None:
        if given:
            found = [table.column(given)]
        else:
            free = [column for column in range(len(table.names)) if column not in taken]
            found = [column for column in free if set(words(table.names[column])) & set(usual)]
        taken.update(found[:1])
        return found[0] if found else None

    length, end = find(layout.length, LENGTHS), find(None, ENDS)
    onset = roles.time if roles.time is not None else find(None, ONSETS)
    kind = find(layout.kind, KINDS)
    if onset is None:
        raise InputError(f"{table.path}: name the column of the onsets with --time.")
    if length is not None and set(words(table.names[length])) & ENDS:
        length, end = None, length
    used = {"onsets": onset, "kinds": kind, "lengths": length, "ends": None if length else end}
    if switch is not None:
        used |= {"lengths": None, "ends": switch}
    told = [f"{what} from {table.title(each)}" for what, each in used.items() if each is not None]
    log.info("%s: %s.", table.path, ", ".join(told))
    if others := [table.title(each) for each in range(len(table.names)) if each not in taken]:
        message = "%s: these columns are passed over, unless --kind or --length names one: %s."
        log.warning(message, table.path, listed(others))
    return onset, kind, length, end


def _intervals(table: Table, times: np.ndarray, starts: np.ndarray) -> np.ndarray:
    intervals = np.delete(np.diff(times), starts[1:] - 1)
    if not (intervals > 0).any():
        raise InputError(f"{table.path}: no item has two events. Name the items' column with --id.")
    return intervals[intervals > 0]


def _clock(table: Table, intervals: np.ndarray, unit: float | None, layout: Layout) -> Clock:
    """By default, a round step that is fine enough for all but the shortest tenth of intervals."""
    usual = float(np.median(intervals))
    # The notes of a chord are not quite together.
    short = max(float(np.quantile(intervals, 0.1)), usual / 4)
    if unit is None and (layout.rate or layout.window):
        raise no_unit(str(table.path), usual)
    if layout.step:
        if not 1 / 1000 < layout.step / short < 1:
            raise no_unit(str(table.path), usual)
        return Clock(layout.step, None)
    step = _round_down(short * (unit or 1) / FRAMES_OF_A_SHORT_INTERVAL)
    if unit is None:
        return Clock(step, None)
    rate = layout.rate or round(1 / step, 9)
    return Clock(1 / (rate * unit), rate)


def _round_down(step: float) -> float:
    """To 1, 2 or 5 times a power of ten."""
    power = 10.0 ** math.floor(math.log10(step * 1.001))
    return max(factor * power for factor in (1, 2, 5) if factor * power <= step * 1.002)
