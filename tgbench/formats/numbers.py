"""Numbers as people and spreadsheets write them: with a decimal point or a decimal comma."""

import re
from collections.abc import Sequence

from tgbench.errors import InputError

_NUMBER = r"[+-]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][+-]?[0-9]+)?"
_CELL = re.compile(rf" *(?:{_NUMBER}|nan) *", re.IGNORECASE)
_ROW = re.compile(rf"{_CELL.pattern}(?:\t{_CELL.pattern})*", re.IGNORECASE)
_MAYBE_THOUSANDS = re.compile(r" *[+-]?[1-9][0-9]{0,2}[.,][0-9]{3} *")
_TYPESET_MINUS = "−"


class NumberReader:
    """Holds one file to one decimal mark.

    With `point_is_decimal`, 1.234 is taken as it stands. Otherwise it, like 1,234, needs another
    value or `decimal` to show that its mark does not group thousands.
    """

    def __init__(self, decimal: str | None, point_is_decimal: bool = False) -> None:
        if decimal not in (None, ".", ","):
            raise InputError(f"The decimal mark must be '.' or ',', not {decimal!r}.")
        self._mark = decimal
        self._point_is_decimal = point_is_decimal
        self._settled = decimal is not None
        self._first_marked = ""

    def read(self, cells: Sequence[str], place: str, columns: Sequence[str] = ()) -> list[float]:
        """`columns` are the cells' names, for errors."""
        # One match for the whole row is much quicker than one for each cell.
        row = "\t".join(cells).replace(_TYPESET_MINUS, "-")
        if not _ROW.fullmatch(row) or row.count("\t") != len(cells) - 1:
            _refuse_first_bad_cell(cells, place, columns)
        for mark in ".,":
            if mark in row and not (self._settled and mark == self._mark):
                self._note_mark(mark, [cell for cell in cells if mark in cell], place)
        return [float(cell) for cell in row.replace(",", ".").split("\t")]

    def finish(self) -> None:
        """Refuse a file that has left the meaning of its mark open."""
        if self._first_marked and not self._settled:
            raise InputError(
                f"{self._first_marked} may have a decimal mark or a thousands separator, and no "
                f"other value tells. Pass --decimal '{self._mark}', or save without separators."
            )

    def _note_mark(self, mark: str, marked: list[str], place: str) -> None:
        example = f"{place}: {marked[0].strip()!r}"
        if self._mark not in (None, mark):
            raise InputError(
                f"{example} has {mark!r}, but the decimal mark so far is {self._mark!r}. "
                "Use one mark, and no thousands separators."
            )
        self._mark = mark
        self._first_marked = self._first_marked or example
        if mark == "." and self._point_is_decimal:
            self._settled = True
        else:
            self._settled = not all(_MAYBE_THOUSANDS.fullmatch(cell) for cell in marked)


def _refuse_first_bad_cell(cells: Sequence[str], place: str, columns: Sequence[str]) -> None:
    for index, cell in enumerate(cells):
        if _CELL.fullmatch(cell.replace(_TYPESET_MINUS, "-")):
            continue
        problem = f"{cell.strip()[:40]!r} is not a number" if cell.strip() else "it is empty"
        if columns:
            raise InputError(
                f"{place}, the column {columns[index]!r}: {problem}. "
                "If that is no channel, name those with --channel."
            )
        raise InputError(f"{place}, value {index + 1}: {problem}.")
