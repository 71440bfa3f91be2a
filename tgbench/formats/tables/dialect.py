"""How a text file separates its cells and ends its rows."""

import csv
import io
import re
from itertools import islice
from pathlib import Path

from tgbench.contracts.reader import Layout
from tgbench.formats.limits import check_cells
from tgbench.formats.tables.header import HEAD_ROWS, names_a_column
from tgbench.formats.tables.numbers import is_number

# Of two that fit as well the first is taken, since a comma or a space may stand within a cell.
DELIMITERS = "\t;|, "
_JUDGED_BYTES = 1_000_000
_JUDGED_LINES = 5
_JUDGED_CHARACTERS = 400


def with_plain_rows(path: Path, content: bytes, layout: Layout) -> tuple[bytes, str]:
    """The content with a line for each row and one delimiter between cells, and that delimiter."""
    if re.search(rb"\r[^\n]", content[:_JUDGED_BYTES]):  # as old Macs end their lines
        content = content.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    lines = [line for line in head_lines(content) if line.strip()]
    delimiter = max(DELIMITERS, key=lambda delimiter: _fit(lines, delimiter, layout))
    if delimiter != ";" and 2 * sum(line.rstrip().endswith(";") for line in lines) > len(lines):
        # A semicolon ends each row, and a line may hold two.
        content = content.replace(b";\r\n", b"\n").replace(b";\n", b"\n").replace(b";", b"\n")
    if delimiter == " ":
        content = content.replace(b"\t", b" ").replace(b"\r\n", b"\n")
        while b"  " in content:
            content = content.replace(b"  ", b" ")
        content = content.replace(b"\n ", b"\n").replace(b" \n", b"\n").strip(b" ")
    elif any(f'{delimiter} "' in line for line in lines):
        content = re.sub(rb'" *(?=[%b\r\n])' % delimiter.encode(), b'"', content)
        content = content.replace(f'{delimiter} "'.encode(), f'{delimiter}"'.encode())
    for number, line in enumerate(head_lines(content), 1):
        check_cells(f"{path}, line {number}", line.count(delimiter) + 1)
    return content, delimiter


def head_lines(content: bytes) -> list[str]:
    return [line.decode() for line in islice(io.BytesIO(content), HEAD_ROWS)]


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
