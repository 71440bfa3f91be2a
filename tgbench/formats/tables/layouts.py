"""Tells a table's layout, and reads it accordingly."""

import re
from collections.abc import Callable
from pathlib import Path

import numpy as np
import polars as pl

from tgbench.contracts.reader import Labelled, Layout
from tgbench.errors import InputError
from tgbench.formats.limits import MIN_FRAMES
from tgbench.formats.tables.binary import read_parquet, read_xlsx
from tgbench.formats.tables.dates import holds_dates
from tgbench.formats.tables.delimited import read_delimited, report_cut_off
from tgbench.formats.tables.events import read_events
from tgbench.formats.tables.long import read_long
from tgbench.formats.tables.numbers import holds_numbers, numbers
from tgbench.formats.tables.roles import Roles, assign_roles
from tgbench.formats.tables.table import Table
from tgbench.formats.tables.trends import Trend, trend
from tgbench.formats.tables.wide import numbered_series, read_wide
from tgbench.formats.units import words

_LOADERS: dict[str, Callable[[Path, Layout, bool], Table]] = {
    ".parquet": read_parquet,
    ".xlsx": read_xlsx,
}
_FRAME_WORDS = re.compile("t|time|frame|step|sample|att")
_CHANNEL_WORDS = re.compile("ch|chan|channel|sensor|e[cem]g|axis|dim")
# More columns of numbers than this, without names or a clock, are frames.
_MOST_UNNAMED_CHANNELS = 32


def read_table_file(path: Path, layout: Layout) -> Labelled:
    table = load_table(path, layout)
    report_cut_off([table])
    return read_table(table, layout)


def load_table(path: Path, layout: Layout, quiet: bool = False) -> Table:
    return _LOADERS.get(path.suffix.lower(), read_delimited)(path, layout, quiet)


def read_table(table: Table, layout: Layout) -> Labelled:
    if not table.height:
        raise InputError(f"{table.path} holds no items.")
    roles = assign_roles(table, layout)
    if layout.events:
        return read_events(table, roles, layout)
    if _is_wide(table, roles, layout) if layout.wide is None else layout.wide:
        return read_wide(table, roles, layout)
    return read_long(table, roles, layout)


def _is_wide(table: Table, roles: Roles, layout: Layout) -> bool:
    """Whether a row is an item rather than a frame."""
    if layout.time or table.files:
        return False
    if not table.has_header and table.path.suffix.lower() == ".tsv" and roles.label == 0:
        return not roles.ids  # UCR's layout
    series = numbered_series(table, roles)
    frames = max(map(len, series.values()), default=0)
    stems = [word for stem in series for word in words(stem)]
    is_timed = any(map(_FRAME_WORDS.fullmatch, stems)) and roles.time is None
    if roles.ids:
        ids = table.frame[:, roles.ids]
        # The first rows settle most tables, at a fraction of the cost.
        parts = (ids.head(1000), ids.head(50_000), ids)
        if all(part.n_unique() > 0.9 * part.height for part in parts):
            has_room = len(table.names) - len(roles.taken) >= MIN_FRAMES
            return has_room or (frames > 1 and roles.time is None)
        if frames >= MIN_FRAMES and not is_timed and _are_ids_people(table, roles):
            raise InputError(
                f"{table.path}: a row may be an item of {frames} frames, whose id is a person's. "
                f"If so, give --wide and --group {table.title(roles.ids[0])}. If not, give --long."
            )
        return is_timed and frames >= MIN_FRAMES
    if is_timed:
        return True
    if roles.time is not None or layout.window or (table.has_header and not frames):
        return False
    label_runs = len(table.columns[roles.label].rle())
    if table.height < MIN_FRAMES * label_runs:
        return True  # as a stream, it would be too short to probe
    if frames < MIN_FRAMES or any(map(_CHANNEL_WORDS.fullmatch, stems)) or _has_clock(table, roles):
        return False
    if frames > _MOST_UNNAMED_CHANNELS:
        return True
    raise InputError(
        f"{table.path}: a row may be an item of {frames} frames, or one frame of a stream. "
        "Give --wide for the first, or --long for the second."
    )


def _are_ids_people(table: Table, roles: Roles) -> bool:
    """Whether the label changes so often within an id that its rows cannot be frames."""
    if roles.time is not None:
        return False
    ids, label = [pl.nth(id) for id in roles.ids], pl.nth(roles.label)
    same_id = pl.all_horizontal(id == id.shift() for id in ids)
    head = table.frame.head(1000)
    changes = head.select((same_id & (label != label.shift())).sum()).item()
    return bool(changes > head.height / MIN_FRAMES)


def _has_clock(table: Table, roles: Roles) -> bool:
    """Among the first columns. One that merely numbers the rows could do so in either layout."""
    for column in sorted(set(range(3)) - roles.taken):
        if holds_dates(table.sample(column)):
            return True
        if holds_numbers(table, column):
            values = numbers(table, [column])[:, 0]
            if trend("", values, np.array([0])) is Trend.TICKS and (np.diff(values) != 1).any():
                return True
    return False
