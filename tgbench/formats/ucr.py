"""The UCR archive's .tsv: on each line a label, then the values of one channel."""

from pathlib import Path

import numpy as np

from tgbench.contracts.reader import Labelled, Layout
from tgbench.errors import InputError
from tgbench.formats.columns import find_header
from tgbench.formats.items import label_array, without_padding
from tgbench.formats.limits import Budget, check_cells
from tgbench.formats.long_table import read_long_table
from tgbench.formats.numbers import NumberReader
from tgbench.formats.text import rows


def read_tsv(path: Path, layout: Layout) -> Labelled:
    """A .tsv with a header is a long table."""
    if find_header(path, layout):
        return read_long_table(path, layout)
    return _read_ucr(path, layout)


def _read_ucr(path: Path, layout: Layout) -> Labelled:
    X: list[np.ndarray] = []
    labels, places = [], []
    numbers = NumberReader(layout.decimal, point_is_decimal=True)
    budget = Budget()
    for line, cells in rows(path, "\t"):
        place = f"{path}, line {line}"
        check_cells(place, len(cells))
        while not cells[-1].strip():
            cells.pop()
        label = cells[0].strip()
        if len(cells) < 2 or not label:
            raise InputError(f"{place}: expected a label and then values, separated by tabs.")
        values = np.array(numbers.read(cells[1:], place))
        frames = without_padding(values[:, None])
        if not X and (label.casefold() == layout.label.casefold() or _counts_up(frames[:, 0])):
            raise InputError(f"{place} looks like a header, which UCR's layout does not have.")
        budget.add_item(place, len(frames), 1)
        X.append(frames)
        labels.append(label)
        places.append(place)
    numbers.finish()
    return Labelled(X, label_array(str(path), labels), places)


def _counts_up(values: np.ndarray) -> bool:
    """As the numbers of a header's columns would."""
    return len(values) > 3 and values[0] in (0, 1) and bool((np.diff(values) == 1).all())
