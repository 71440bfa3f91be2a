"""Numbers as people and spreadsheets write them: with a decimal point or a decimal comma."""

import re
from collections.abc import Sequence

from tgbench.errors import InputError

_NUMBER = r"[+-]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][+-]?[0-9]+)?"
_ROW = re.compile(rf" *(?:{_NUMBER}|nan) *(?:\t *(?:{_NUMBER}|nan) *)*", re.I)
_GROUPED = re.compile(r" *[+-]?[1-9][0-9]{0,2}[.,][0-9]{3} *")


class NumberReader:
    """Holds one file to one decimal mark. `sure` is a mark that cannot group thousands in it."""

    def __init__(self, decimal: str | None, sure: str = "") -> None:
        if decimal not in (None, ".", ","):
            raise InputError(f"The decimal mark must be '.' or ',', not {decimal!r}.")
        self.mark, self.sure = decimal, sure
        self.settled = decimal is not None
        self.doubtful = ""

    def read(self, cells: Sequence[str], place: str, names: Sequence[str] = ()) -> list[float]:
        text = "\t".join(cells).replace("−", "-")
        if not _ROW.fullmatch(text) or text.count("\t") != len(cells) - 1:
            for index, cell in enumerate(cells):
                if "\t" in cell or not _ROW.fullmatch(cell.replace("−", "-")):
                    column = f"the column {names[index]!r}" if names else f"value {index + 1}"
                    what = (
                        f"{cell.strip()[:40]!r} is not a number" if cell.strip() else "it is empty"
                    )
                    hint = " If that is no channel, name those with --channel." * bool(names)
                    raise InputError(f"{place}, {column}: {what}.{hint}")
        for mark in ".,":
            if mark in text and not (self.settled and mark == self.mark):
                self._note(mark, [cell for cell in cells if mark in cell], place)
        return list(map(float, text.replace(",", ".").split("\t")))

    def finish(self) -> None:
        if self.doubtful and not self.settled:
            raise InputError(
                f"{self.doubtful} may have a decimal mark or a thousands separator, and no other "
                f"value tells. Pass --decimal '{self.mark}', or save without separators."
            )

    def _note(self, mark: str, cells: list[str], place: str) -> None:
        if self.mark not in (None, mark):
            raise InputError(
                f"{place}: {cells[0].strip()!r} has {mark!r}, but the decimal mark so far is "
                f"{self.mark!r}. Use one mark, and no thousands separators."
            )
        self.mark, self.doubtful = mark, self.doubtful or f"{place}: {cells[0].strip()!r}"
        self.settled = mark == self.sure or not all(map(_GROUPED.fullmatch, cells))
