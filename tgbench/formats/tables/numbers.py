"""Numbers as people and spreadsheets write them: with either decimal mark, grouped or not."""

import logging
import re
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import polars as pl

from tgbench.errors import InputError
from tgbench.formats.tables.table import Table, in_parallel

NOT_THERE = ["", "?", "-", "na", "n/a", "#n/a", "nan", "null", "none"]
_TRUTHS = {
    spell(word): str(number)
    for number, word in enumerate(["false", "true"])
    for spell in (str.lower, str.upper, str.title)
}
_GROUPING_SPACES = "[ '’\u00a0\u202f]"

log = logging.getLogger("tgbench")


def _pattern(decimal: str, thousands: str) -> str:
    whole = rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:(?:[{thousands}]|{_GROUPING_SPACES})[0-9]{{3}})+)"
    return rf"^[+−-]?(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:[eE][+−-]?[0-9]+)?$"


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_NUMBER = re.compile("|".join(_PATTERNS.values()))
_POINT, _COMMA = (re.compile(pattern) for pattern in _PATTERNS.values())


def is_number(cell: str) -> bool:
    return bool(_NUMBER.match(cell))


def is_missing(cell: str) -> bool:
    return cell.casefold() in NOT_THERE


def marks_shown(cells: Iterable[str]) -> set[str]:
    """The decimal marks of the cells that can be read in one way only, as 1,5 and unlike 1,234."""
    marks = set()
    for cell in cells:
        if "," in cell or ("." in cell and "." not in marks):
            by_point, by_comma = bool(_POINT.match(cell)), bool(_COMMA.match(cell))
            if by_point != by_comma:
                marks.add("." if by_point else ",")
    return marks


def holds_numbers(table: Table, column: int) -> bool:
    """Whether most of what is written in it is a number."""
    series = table.columns[column]
    if series.dtype != pl.String:
        is_filled = series.null_count() < len(series)
        return is_filled and (series.dtype.is_numeric() or series.dtype == pl.Boolean)
    cells = [cell.strip() for cell in table.sample(column)]
    written = [cell for cell in cells if not is_missing(cell)]
    return 2 * sum(is_number(cell) or cell in _TRUTHS for cell in written) > len(written)


def numbers(table: Table, columns: Sequence[int]) -> np.ndarray:
    """(rows, columns), with NaN where a cell holds no number."""
    chosen = [table.columns[column] for column in columns]
    if texts := [index for index, series in enumerate(chosen) if series.dtype == pl.String]:
        # In one go, since a wide table has very many columns.
        parsed = _parsed(table, pl.concat([chosen[index] for index in texts], rechunk=False))
        for number, index in enumerate(texts):
            chosen[index] = parsed.slice(number * table.height, table.height)
    if len(chosen) == 1:
        return chosen[0].cast(pl.Float64).to_numpy()[:, None]
    frame = pl.DataFrame({str(index): series for index, series in enumerate(chosen)})
    return frame.cast(pl.Float64).to_numpy()


def report_missing(table: Table, missing: Mapping[int, np.ndarray]) -> None:
    """`missing` has the rows without a number, by column.

    Numbers in an unknown spelling, such as (5) for -5, must not be made up from their neighbours.
    """
    missing = {column: rows for column, rows in missing.items() if len(rows)}
    if not missing:
        return
    cells = pl.concat([table.columns[each][rows].cast(pl.String) for each, rows in missing.items()])
    rows = np.concatenate(list(missing.values()))
    columns = np.repeat(list(missing), [len(each) for each in missing.values()])

    def described(index: int) -> str:
        cell = cells[index]
        problem = "it is empty" if cell is None else f"{cell[:40]!r} is not a number"
        return f"{table.place(rows[index])}, the column {table.title(columns[index])}: {problem}"

    # Excel writes #DIV/0! for no number, and programs on Windows -1.#IND.
    misspelt = (cells.str.contains("[0-9]") & ~cells.str.contains("#")).arg_true()
    if len(misspelt) > max(5, table.height * len(missing) / 50):
        raise InputError(
            f"{described(misspelt[0])}, nor are {len(misspelt) - 1:,} more such. Save plain "
            "numbers, or name the channels with --channel."
        )
    message = "%s. Such values are taken as missing: %s."
    log.warning(message, described(int(rows.argmin())), f"{len(rows):,}")


def _parsed(table: Table, cells: pl.Series) -> pl.Series:
    if table.decimal == "." or (table.decimal is None and not table.point_may_group):
        values = cells.cast(pl.Float64, strict=False)
        others = (values.is_null() & cells.is_not_null()).arg_true()
        if table.decimal == "." or not cells[others].str.contains(",", literal=True).any():
            return values.scatter(others, _with_either_mark(table, cells[others], others))
    return _with_either_mark(table, cells, None)


def _with_either_mark(table: Table, cells: pl.Series, rows: pl.Series | None) -> pl.Series:
    cells = cells.str.strip_chars().replace(_TRUTHS)
    by_point, by_comma = _with_mark(cells, "."), _with_mark(cells, ",")
    unclear = (by_point != by_comma).arg_true()
    marks = {table.decimal} if table.decimal else set()
    if len(unclear) and not marks:
        marks |= {"."} if (by_point.is_not_null() & by_comma.is_null()).any() else set()
        marks |= {","} if (by_comma.is_not_null() & by_point.is_null()).any() else set()
        has_commas = cells[unclear].str.contains(",", literal=True).any()
        if not marks and not has_commas and not table.point_may_group:
            marks = {"."}
        if len(marks) != 1:
            row = unclear[0] if rows is None else rows[unclear[0]]
            raise InputError(
                f"{table.place(row % table.height)}: {cells[unclear[0]]!r} may have a decimal mark "
                "or a thousands separator, and the other values do not tell. Give --decimal . or ,"
            )
    first, second = (by_comma, by_point) if marks == {","} else (by_point, by_comma)
    return first.zip_with(first.is_not_null(), second)


def _with_mark(cells: pl.Series, decimal: str) -> pl.Series:
    """Null where a cell is no number with this decimal mark."""
    thousands = "," if decimal == "." else "."
    dropped = [thousands, *_GROUPING_SPACES.strip("[]")]
    cell = pl.first()
    plain = cell.str.replace_many([decimal, "−", *dropped], [".", "-", *[""] * len(dropped)])
    number = pl.when(cell.str.contains(_PATTERNS[decimal])).then(
        plain.cast(pl.Float64, strict=False)
    )
    return in_parallel(cells, number)
