"""Text files, as lines and as rows of cells."""

import csv
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import TextIO

from tgbench.errors import InputError
from tgbench.formats.limits import MAX_CELLS, check_cells


@contextmanager
def text_file(path: Path) -> Iterator[TextIO]:
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            yield file
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None


def rows(
    path: Path,
    delimiter: str,
    skip_lines: int = 0,
    *,
    strict: bool = False,
    skip_spaces: bool = False,
) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not blank: the number of its last line, and its cells."""
    lines = _lines(path, delimiter, skip_lines)
    reader = csv.reader(lines, delimiter=delimiter, strict=strict, skipinitialspace=skip_spaces)
    try:
        for cells in reader:
            if "".join(cells).strip():
                yield skip_lines + reader.line_num, cells
    except csv.Error as error:
        raise InputError(f"{path}: {error}. Is a quotation mark left open?") from None


def _lines(path: Path, delimiter: str, skip_lines: int) -> Iterator[str]:
    """Counts a long line's cells, since `csv` would build them all before they could be refused."""
    with text_file(path) as file:
        for number, line in islice(enumerate(file, 1), skip_lines, None):
            if len(line) >= MAX_CELLS:
                check_cells(f"{path}, line {number}", line.count(delimiter) + 1)
            yield line


def tidy(name: str) -> str:
    """One spelling for names that look the same."""
    return unicodedata.normalize("NFC", name.strip())
