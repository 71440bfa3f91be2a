"""Sorts a table's rows into recordings: by their ids, or a stream's by its changes of label."""

import logging
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from tgbench.contracts.reader import Labelled, Layout
from tgbench.errors import InputError
from tgbench.formats.gaps import own_step
from tgbench.formats.limits import MIN_FRAMES, check_items
from tgbench.formats.tables.roles import Coded, Roles, coded, coded_labels, is_bookkeeping
from tgbench.formats.tables.sorting import by_code, by_code_and_time
from tgbench.formats.tables.table import Table
from tgbench.formats.windows import PARTS

# A stream's clock that goes back by more steps than this has been reset.
MOST_STEPS_BACK = 3

log = logging.getLogger("tgbench")


@dataclass(frozen=True)
class Recordings:
    """`order` puts the rows of a recording together, if they are not. `starts` count in it.

    A source is an id, a file or a group: what no recording runs beyond. `sources`, `labels` and
    `groups` are in the table's own order.
    """

    table: Table
    sources: np.ndarray
    labels: Coded
    groups: Coded | None
    is_stream: bool
    order: np.ndarray | None
    starts: np.ndarray

    @classmethod
    def of(cls, table: Table, roles: Roles, layout: Layout, void: np.ndarray) -> "Recordings":
        """A `void` row stays with the row before it."""
        labels = coded_labels(table, roles.label)
        groups = None if roles.group is None else coded(table.columns[roles.group])
        keys = [coded(table.columns[id]).codes for id in roles.ids or _other_ids(table, roles)]
        keys += [] if groups is None else [groups.codes]
        keys = keys if table.file_of_row is None else [table.file_of_row, *keys]
        if void.any():
            before = np.maximum.accumulate(np.where(void, void.argmin(), np.arange(len(void))))
            keys = [key[before] for key in keys]
            labels = labels._replace(codes=labels.codes[before])
            groups = groups and groups._replace(codes=groups.codes[before])
        sources = _combined(keys, table.height)
        order = None if (sources[1:] >= sources[:-1]).all() else by_code(sources)
        found = cls(table, sources, labels, groups, False, order, np.empty(0, int))._cut()
        has_ids = bool(roles.ids or table.files)
        mixed, count = np.count_nonzero(found._is_mixed()), len(found.starts)
        if layout.window or not has_ids or mixed == count or mixed > max(1, count / 10):
            return replace(found, is_stream=True)._cut()
        return found

    def take(self, column: np.ndarray) -> np.ndarray:
        return column if self.order is None else column[self.order]

    @property
    def first_rows(self) -> np.ndarray:
        return self.starts if self.order is None else self.order[self.starts]

    @property
    def is_scattered(self) -> bool:
        """Whether the rows of some source do not stand together."""
        if self.order is None:
            return False
        return len(_changes(self.sources)) > len(_changes(self.take(self.sources)))

    def in_time_order(self, times: np.ndarray) -> "Recordings":
        """A stream keeps its order and is cut where its clock is reset, unless it has no order."""
        ordered = self.take(times)
        goes_back = ~(ordered[1:] >= ordered[:-1])
        goes_back[self.starts[1:] - 1] = False
        if not self.is_stream:
            if goes_back.any():
                return replace(self, order=by_code_and_time(self.sources, times))
            return self
        stamped = np.flatnonzero(np.isfinite(ordered))
        steps = np.diff(ordered[stamped])
        if np.count_nonzero(steps < 0) > len(steps) / 3:
            return replace(self, order=by_code_and_time(self.sources, times))._cut()
        if not goes_back.any():
            return self
        resets = stamped[1:][steps < -MOST_STEPS_BACK * own_step(ordered[stamped])]
        starts = np.union1d(self.starts, resets)
        rows = self.take(np.arange(len(times)))
        pieces = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(rows)))
        return replace(self, order=rows[by_code_and_time(pieces, ordered)], starts=starts)

    def about(self) -> tuple[Labelled, dict[int, str]]:
        """All but the frames of each recording, and what is wrong with some."""
        path, rows = self.table.path, self.first_rows
        check_items(str(path), len(rows))
        # An item's label may be written in only one of its rows.
        label_codes = np.maximum.reduceat(self.take(self.labels.codes), self.starts)
        y = self.labels._replace(codes=label_codes).at(path, np.arange(len(rows)))
        problems = dict.fromkeys(np.flatnonzero(label_codes < 0).tolist(), "it has no label")
        if self.is_stream:
            groups = self._leak_proof_groups(label_codes)
            log.info("%s is read as a stream, and cut wherever the label changes.", path)
        else:
            groups = None
            if blanks := np.count_nonzero(self.labels.codes < 0):
                log.warning("%s: %s rows have no label, and get their id's.", path, f"{blanks:,}")
            reason = "its label changes. If it is a stream, cut it with --window SECONDS"
            problems |= dict.fromkeys(np.flatnonzero(self._is_mixed()).tolist(), reason)
        if self.groups is not None:
            groups = self.groups.at(path, rows)
            problems |= dict.fromkeys(np.flatnonzero(groups == "").tolist(), "it has no group")
        return Labelled([], y, self.table.places(rows), groups), problems

    def _cut(self) -> "Recordings":
        starts = _changes(self.take(self.sources))
        if self.is_stream:
            starts = np.union1d(starts, _changes(self.take(self.labels.codes)))
        return replace(self, starts=starts)

    def _is_mixed(self) -> np.ndarray:
        codes = self.take(self.labels.codes)
        # Without its sign, the -1 of an empty cell is never the least.
        least = np.minimum.reduceat(codes.view(np.uint32), self.starts).view(np.int32)
        return least != np.maximum.reduceat(codes, self.starts)

    def _leak_proof_groups(self, label_codes: np.ndarray) -> np.ndarray:
        """The sources, if each class has enough to be split, or else the runs of a label."""
        sources = np.unique(self.sources[self.first_rows], return_inverse=True)[1]
        pairs = np.unique(np.column_stack([label_codes, sources])[label_codes >= 0], axis=0)
        if (np.unique(pairs[:, 0], return_counts=True)[1] >= PARTS).all():
            return np.char.add("recording ", (sources + 1).astype(str))
        is_new = (np.diff(sources, prepend=-1) != 0) | (np.diff(label_codes, prepend=-2) != 0)
        return np.char.add("stretch ", np.cumsum(is_new).astype(str))


def refuse_unordered(recordings: Recordings) -> None:
    """For a table without times."""
    if recordings.is_scattered and not recordings.is_stream:
        starts = _changes(recordings.sources)
        firsts = np.unique(recordings.sources[starts], return_index=True)[1]
        row = np.delete(starts, firsts)[0]
        raise InputError(
            f"{recordings.table.place(row)}: the rows of its id are not together, and without a "
            "time column their order is unknown. Name one with --time."
        )


def _other_ids(table: Table, roles: Roles) -> list[int]:
    """A stream does not run on from one subject or trial into the next."""
    named = [column for column, name in enumerate(table.names) if is_bookkeeping(name)]
    return [
        column
        for column in named
        if column not in roles.taken
        and table.columns[column].n_unique() <= table.height / MIN_FRAMES
    ]


def _combined(keys: list[np.ndarray], height: int) -> np.ndarray:
    if len(keys) < 2:
        return keys[0] if keys else np.zeros(height, dtype=np.int32)
    starts = np.unique(np.concatenate([_changes(key) for key in keys]))
    runs = pl.DataFrame({str(index): key[starts] for index, key in enumerate(keys)})
    ranks = runs.select(pl.struct(runs.columns).rank("dense")).to_series().to_numpy()
    return np.repeat(ranks, np.diff(starts, append=height))


def _changes(codes: np.ndarray) -> np.ndarray:
    """The first row of each run."""
    return np.append(0, np.flatnonzero(codes[1:] != codes[:-1]) + 1)
