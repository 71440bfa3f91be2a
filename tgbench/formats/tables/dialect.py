"""How a text file separates its cells and ends its rows."""

import csv
import io
import re
from itertools import islice
from pathlib import Path

from tgbench.contracts.reader import Layout
from tgbench.errors import InputError
from tgbench.formats.limits import check_cells
from tgbench.formats.tables.header import HEAD_ROWS, names_a_column
from tgbench.formats.tables.numbers import is_number

# Of two that fit as well the first is taken, since a comma or a space may stand within a cell.
DELIMITERS = "\t;|, "
_LINE = re.compile(r".*\n|.+")
_LONE_RETURN = re.compile(r"\r[^\n]")
_JUDGED_FOR_RETURNS = 1_000_000
_JUDGED_LINES = 5
_JUDGED_CHARACTERS = 400


def with_plain_rows(path: Path, text: str, layout: Layout) -> tuple[str, str]:
    """The text with a line for each row and one delimiter between cells, and that delimiter."""
    if _LONE_RETURN.search(text, 0, _JUDGED_FOR_RETURNS):  # as old Macs end their lines
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    lines = [line for line in head_lines(text) if line.strip()]
    if lines and lines[0].count("\0") > len(lines[0]) / 4:
        raise InputError(
            f"{path} is no text, or is UTF-16 that is cut off or lacks its byte-order mark. "
            "Save it as UTF-8."
        )
    delimiter = max(DELIMITERS, key=lambda delimiter: _fit(lines, delimiter, layout))
    if delimiter != ";" and 2 * sum(line.rstrip().endswith(";") for line in lines) > len(lines):
        # A semicolon ends each row, and a line may hold two.
        text = text.replace(";\r\n", "\n").replace(";\n", "\n").replace(";", "\n")
    if delimiter == " ":
        text = text.replace("\t", " ").replace("\r\n", "\n")
        while "  " in text:
            text = text.replace("  ", " ")
        text = text.replace("\n ", "\n").replace(" \n", "\n").strip(" ")
    elif any(f'{delimiter} "' in line or f'" {delimiter}' in line for line in lines):
        text = re.sub(rf'" +(?=[{delimiter}\r\n])', '"', text)
        text = re.sub(rf'([{delimiter}]) +"', r'\1"', text)
    for number, line in enumerate(head_lines(text), 1):
        check_cells(f"{path}, line {number}", line.count(delimiter) + 1)
    return text, delimiter


def head_of(content: bytes) -> bytes:
    """All that `with_plain_rows` judges by."""
    lines = sum(map(len, islice(io.BytesIO(content), HEAD_ROWS)))
    return content[: max(lines, _JUDGED_FOR_RETURNS)]


def head_lines(text: str) -> list[str]:
    return [line[0] for line in islice(_LINE.finditer(text), HEAD_ROWS)]


def cells_of(line: str, delimiter: str, quote: str = '"') -> list[str]:
    """Stripped. numpy writes a header as a comment."""
    line = line.rstrip("\r\n").removeprefix("# ")
    if quote not in line or "\r" in line or len(line) >= csv.field_size_limit():
        return [cell.strip() for cell in line.split(delimiter)]
    cells = next(csv.reader([line], delimiter=delimiter, quotechar=quote))
    return [cell.strip() for cell in cells]


def _fit(lines: list[str], delimiter: str, layout: Layout) -> tuple[int, bool]:
    """How many numbers and wanted names it lays bare, and whether it divides the lines at all."""
    judged = [line[:_JUDGED_CHARACTERS] for line in lines[-_JUDGED_LINES:]]
    rows = [cells_of(line, delimiter) for line in judged]
    found = sum(is_number(cell) and not cell.endswith(",") for row in rows for cell in row)
    if len(lines) <= _JUDGED_LINES:
        found += sum(names_a_column(row, layout) for row in rows)
    return found, all(len(row) > 1 for row in rows)
