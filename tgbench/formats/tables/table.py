"""A table as it was saved, whatever its format. Nothing is known yet of what its columns are."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
import polars as pl

from tgbench.errors import InputError, unknown
from tgbench.formats.text import folded

SAMPLE_ROWS = 200


@dataclass(frozen=True)
class Table:
    """`names` are the header's, or the numbers from 1 where `has_header` is false.

    There may be more `columns` than names, for rows that are too long. Each row has its number in
    `lines`, and its count of `cells` if some row may be too short. The rows of a folder have an
    index into `files`. `decimal` is the decimal mark, if that is settled.
    """

    path: Path
    names: list[str]
    columns: list[pl.Series]
    lines: np.ndarray
    has_header: bool = True
    cells: np.ndarray | None = None
    decimal: str | None = None
    point_may_group: bool = False
    row_word: str = "line"
    files: Sequence[Path] = ()
    file_of_row: np.ndarray | None = None
    ends_within_line: bool = False

    @property
    def height(self) -> int:
        return len(self.lines)

    def place(self, row: int) -> str:
        return self.places(np.array([row]))[0]

    def places(self, rows: np.ndarray) -> list[str]:
        lines = self.lines[rows].tolist()
        if self.file_of_row is None:
            start = f"{self.path}, {self.row_word} "
            return [f"{start}{line}" for line in lines]
        files = [self.files[index] for index in self.file_of_row[rows].tolist()]
        return [f"{file}, {self.row_word} {line}" for file, line in zip(files, lines, strict=True)]

    def title(self, column: int) -> str:
        """For messages."""
        is_named = self.has_header and column < len(self.names) and self.names[column]
        return repr(self.names[column]) if is_named else str(column + 1)

    def find(self, name: str) -> int | None:
        """The column with this name in any case, or else with this number, counted from 1."""
        key = folded(name)
        if self._name_counts[key] > 1:
            raise InputError(f"{self.path}: two columns are called {key!r}.")
        if key in self._by_name:
            return self._by_name[key]
        return int(key) - 1 if key.isdecimal() and 1 <= int(key) <= len(self.names) else None

    def column(self, name: str) -> int:
        index = self.find(name)
        if index is not None:
            return index
        if self.has_header:
            raise InputError(f"{self.path}: {unknown('column', name, self.names[:50])}")
        raise InputError(
            f"{self.path} has no header, so name a column by its number, from 1 to "
            f"{len(self.names)}, and not as {name!r}."
        )

    def sample(self, column: int) -> pl.Series:
        """Some of a column's filled cells, from all over it."""
        cells = self.columns[column].drop_nulls()
        return cells.gather_every(max(1, len(cells) // SAMPLE_ROWS))

    def only(self, rows: np.ndarray) -> "Table":
        """The rows of a mask."""
        mask = pl.Series(rows)
        return replace(
            self,
            columns=self.frame.filter(mask).get_columns(),
            lines=self.lines[rows],
            cells=None if self.cells is None else self.cells[rows],
            file_of_row=None if self.file_of_row is None else self.file_of_row[rows],
        )

    def without_blank_rows(self) -> "Table":
        """Spaces do not fill a row."""
        if not self.columns or not all(column.has_nulls() for column in self.columns[1:]):
            return self
        first = pl.first().is_null()
        if self.columns[0].dtype == pl.String:
            first |= pl.first().str.strip_chars() == ""
        is_blank = pl.all_horizontal(first, pl.exclude("0").is_null())
        blank = self.frame.select(is_blank).to_series().to_numpy()
        return self.only(~blank) if blank.any() else self

    def too_long(self) -> np.ndarray:
        """Which rows have values beyond the last name."""
        rows = np.zeros(self.height, dtype=bool)
        for column in self.columns[len(self.names) :]:
            rows |= column.is_not_null().to_numpy()
        return rows

    @property
    def frame(self) -> pl.DataFrame:
        return pl.DataFrame({str(index): column for index, column in enumerate(self.columns)})

    @cached_property
    def _by_name(self) -> dict[str, int]:
        return {folded(name): index for index, name in enumerate(self.names) if name}

    @cached_property
    def _name_counts(self) -> Counter[str]:
        return Counter(folded(name) for name in self.names)


def in_parallel(cells: pl.Series, expression: pl.Expr) -> pl.Series:
    """Piece by piece, which also keeps what lies between the steps small."""
    return cells.to_frame().lazy().select(expression).collect(engine="streaming").to_series()


def numbered(width: int) -> list[str]:
    """The names of columns without a header."""
    return [str(number + 1) for number in range(width)]
