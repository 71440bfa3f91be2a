"""The columns that say which item a row belongs to, and what their cells mean."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import polars as pl

from tgbench.contracts.reader import Layout
from tgbench.errors import InputError
from tgbench.formats.labels import label_array, one_spelling, plain
from tgbench.formats.limits import check_label_length
from tgbench.formats.summary import listed
from tgbench.formats.tables.dates import holds_dates
from tgbench.formats.tables.numbers import holds_numbers
from tgbench.formats.tables.table import Table, in_parallel
from tgbench.formats.units import words

NO_TIME = "none"
_BOOKKEEPING = re.compile(
    "id|subject|subj|user|participant|patient|person|speaker|session|trial|take|rep|repetition"
    "|recording|run|item|sequence|series|segment"
)
_USUAL_LABELS = {"class", "target", "activity", "labels"}
_NUMBERING = {"no", "nr", "num", "number", "index", "idx", "name"}
_JUDGED_ROWS = 1000


@dataclass(frozen=True)
class Roles:
    """Indices of columns. `time` is set only where the user or the header says so."""

    ids: list[int]
    label: int
    group: int | None
    time: int | None

    @property
    def taken(self) -> set[int]:
        columns = [*self.ids, self.label, self.group, self.time]
        return {column for column in columns if column is not None}


class Coded(NamedTuple):
    """A column as an index into `names` for each row. An empty cell has -1."""

    codes: np.ndarray
    names: list[str]

    def at(self, place: object, rows: np.ndarray) -> np.ndarray:
        check_label_length(str(place), len(rows), max(map(len, self.names), default=0))
        return label_array(place, [*self.names, ""])[self.codes[rows]]


def assign_roles(table: Table, layout: Layout) -> Roles:
    if (id := table.find(layout.id)) is not None:
        ids = [id]
    else:
        ids = (
            [] if layout.id == Layout.id else [table.column(name) for name in layout.id.split(",")]
        )
    group = table.column(layout.group) if layout.group else None
    time = table.find("time") if layout.time is None else None
    if layout.time and layout.time != NO_TIME:
        time = table.column(layout.time)
    if layout.label == Layout.label and table.find(layout.label) is None:
        return Roles(ids, _evident_label(table, {*ids, group, time}), group, time)
    return Roles(ids, table.column(layout.label), group, time)


def is_bookkeeping(name: str) -> bool:
    """Such as subject, trial_no or userId."""
    parts = [word for word in words(name) if word not in _NUMBERING]
    return bool(parts) and (parts[-1] == "id" or all(map(_BOOKKEEPING.fullmatch, parts)))


def coded(column: pl.Series) -> Coded:
    """The names are in their natural order, where 2 comes before 10. 1.0 is 1."""
    head = column.head(_JUDGED_ROWS)
    if 2 * len(head.rle()) > len(head):
        return _coded_cells(column)
    # Where like cells stand together, one of each run is enough.
    runs = column.rle().struct.unnest()
    codes, names = _coded_cells(runs["value"])
    return Coded(np.repeat(codes, runs["len"].to_numpy()), names)


def _coded_cells(cells: pl.Series) -> Coded:
    if cells.dtype.is_float():
        cells = cells.fill_nan(None)
    text = pl.first().cast(pl.String)
    category = text.fill_null("").cast(pl.Categorical(pl.Categories.random()))
    categories = in_parallel(cells, category).rechunk()
    spellings = categories.to_physical().to_numpy().astype(np.intp)
    # One row for each spelling.
    rows = np.zeros(spellings.max() + 1, dtype=np.intp)
    rows[spellings] = np.arange(len(spellings))
    name = text.str.strip_chars().str.normalize("NFC").str.replace(r"^(-?\d+)\.00?$", "${1}")
    found = categories[rows].to_frame().select(name=name).with_row_index()
    found = found.filter(pl.col("name") != "")
    names = found["name"]
    order = names.cast(pl.Int64, strict=False)
    if order.has_nulls():
        padded = names.str.replace_all(r"\d+", "0" * 20 + "${0}")
        order = padded.str.replace_all(r"0*(\d{20})", "${1}")
    found = found.with_columns(order=order).sort("order", "name")
    codes = np.full(len(rows), -1, dtype=np.int32)
    codes[found["index"].to_numpy()] = found["name"].rle_id().to_numpy()
    return Coded(codes[spellings], found["name"].unique(maintain_order=True).to_list())


def coded_labels(table: Table, column: int) -> Coded:
    """With one name for all spellings of a label."""
    codes, names = coded(table.columns[column])
    if all(name.isalpha() and name.islower() and name.isascii() for name in names):
        return Coded(codes, names)
    counts = np.bincount(codes + 1, minlength=len(names) + 1)[1:].tolist()
    spellings = one_spelling(table.path, dict(zip(names, counts, strict=True)))
    classes = {name: code for code, name in enumerate(dict.fromkeys(map(spellings.get, names)))}
    new_codes = np.array([*(classes[spellings[name]] for name in names), -1], dtype=np.int32)
    return Coded(new_codes[codes], [str(name) for name in classes])


def usual_label(table: Table, taken: Collection[int | None] = ()) -> int | None:
    """The only column that is called as labels often are."""
    named = [column for column, name in enumerate(table.names) if name.casefold() in _USUAL_LABELS]
    free = [column for column in named if column not in taken]
    return free[0] if len(free) == 1 else None


def _evident_label(table: Table, taken: set[int | None]) -> int:
    """Without a header: the one column of words, or else the one at an end that has few values."""
    free = [column for column in range(len(table.names)) if column not in taken]
    if not table.has_header and table.path.suffix.lower() == ".tsv":
        return 0  # UCR's layout
    if table.has_header:
        if (usual := usual_label(table, taken)) is not None:
            return usual
        names = [name for name in table.names[:8] + table.names[8:][-4:] if name]
        raise InputError(
            f"{table.path} has no column 'label'. Name the one that holds it with --label: "
            f"{listed(names)}{' or another' if len(table.names) > 12 else ''}."
        )
    ends = list(dict.fromkeys(free[:1] + free[-1:]))
    texts = [column for column in free[:20] + free[20:][-1:] if _holds_words(table, column)]
    likely = texts or [column for column in ends if _has_few_whole_numbers(table, column)]
    if len(likely) != 1:
        first_row = [column[0] for column in table.columns[: len(table.names)]]
        raise InputError(
            f"{table.path} has no header. Give the number of the label's column with --label, "
            f"from 1 to {len(table.names)}. Its first row is: {listed(first_row)}."
        )
    return likely[0]


def _holds_words(table: Table, column: int) -> bool:
    sample = table.sample(column)
    return len(sample) > 0 and not holds_numbers(table, column) and not holds_dates(sample)


def _has_few_whole_numbers(table: Table, column: int) -> bool:
    values = [plain(str(cell)) for cell in table.sample(column)]
    is_whole = all(value.removeprefix("-").isdecimal() for value in values)
    return bool(values) and is_whole and len(set(values)) <= max(2, len(values) / 2)
