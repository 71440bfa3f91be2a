"""A log with one row where a key goes down, and another where it comes up."""

import logging
from dataclasses import replace

import numpy as np
import polars as pl

from tgbench.contracts.reader import Layout
from tgbench.errors import InputError
from tgbench.formats.tables.roles import Roles, coded
from tgbench.formats.tables.table import SAMPLE_ROWS, Table

_DOWN = r"(?i)^\s*(key|note)?[ _-]?(down|on|press|pressed)\s*$"
_UP = r"(?i)^\s*(key|note)?[ _-]?(up|off|release|released)\s*$"

log = logging.getLogger("tgbench")


def find_switch(table: Table, roles: Roles, layout: Layout) -> int | None:
    """The column that says which of the two a row is, unless the flags say otherwise."""
    if layout.length:
        return None
    kind = table.column(layout.kind) if layout.kind else None
    for column in sorted(set(range(len(table.names))) - roles.taken - {kind}):
        head = table.columns[column].head(SAMPLE_ROWS)
        if head.dtype == pl.String:
            downs, ups = head.str.contains(_DOWN), head.str.contains(_UP)
            if downs.any() and ups.any() and (downs | ups).all():
                return column
    return None


def paired(table: Table, switch: int, clock: int, times: np.ndarray, keys: list[int]) -> Table:
    """A row for each press, with the time of its release in a new last column.

    `keys` are the columns that the two rows share. A key that is held may go down many times.
    """
    shared = {str(key): coded(table.columns[key]).codes for key in keys}
    if table.file_of_row is not None:
        shared["file"] = table.file_of_row
    cells = table.columns[switch]
    rows = pl.DataFrame(
        shared
        | {
            "time": times,
            "stamp": table.columns[clock],
            "down": cells.str.contains(_DOWN).fill_null(False),
            "up": cells.str.contains(_UP).fill_null(False),
        }
    )
    goes_down = pl.col("down") & ~pl.col("down").shift(fill_value=False)
    release = pl.when("up").then("stamp").backward_fill()
    found = (
        rows.with_row_index("row")
        .sort("time", maintain_order=True)
        .select("row", is_press=goes_down.over(list(shared)), release=release.over(list(shared)))
        .sort("row")
    )
    is_press, is_released = found["is_press"].to_numpy(), found["release"].is_not_null().to_numpy()
    if (held := is_press & ~is_released).any():
        message = "%s: its key never comes up. Such presses are left out: %s."
        log.warning(message, table.place(int(held.argmax())), f"{held.sum():,}")
    if not (is_press & is_released).any():
        raise InputError(
            f"{table.path}: no key goes down and then comes up. If {table.title(switch)} holds the "
            "events' kinds, name it with --kind."
        )
    width = len(table.names)
    with_ends = replace(
        table,
        names=[*table.names, table.names[clock]],
        columns=[*table.columns[:width], found["release"], *table.columns[width:]],
    )
    return with_ends.only(is_press & is_released)
