"""Two spellings of one label are one class."""

import logging
import re
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from tgbench.formats.limits import check_label_length
from tgbench.formats.summary import listed
from tgbench.formats.text import tidy

# Leading zeros are left alone: 010 and 10 may be two rhythms.
_NUMBER = re.compile(r"[+-]?(0|[1-9][0-9]{0,14})([.,][0-9]+([eE][+-]?[0-9]{1,3})?)?")
# Case tells the letters a and A apart, and the chords Am and AM.
_LETTERS_OF_A_WORD = 3

log = logging.getLogger("tgbench")


def plain(label: str) -> str:
    """A label without spaces around it, and a number in its shortest form."""
    label = tidy(label)
    if not _NUMBER.fullmatch(label):
        return label
    number = float(label.replace(",", "."))
    return str(int(number)) if number.is_integer() else repr(number)


def meaning(label: str) -> str:
    """What all spellings of a label have in common."""
    label = plain(label)
    usual_cases = (label.lower(), label.upper(), label.capitalize(), label.title())
    is_word = sum(map(str.isalpha, label)) >= _LETTERS_OF_A_WORD and label in usual_cases
    return " ".join(label.casefold().split()) if is_word else label


def one_spelling(place: object, counts: Mapping[str, int]) -> dict[str, str]:
    """From each label, given with its count, to its commonest spelling."""
    chosen: dict[str, str] = {}
    spellings, merged = {}, []
    for label in sorted(counts, key=lambda label: (-counts[label], label)):
        key = meaning(label)
        if key in chosen and tidy(label) != chosen[key]:
            merged.append(f"{tidy(label)} as {chosen[key]}")
        spellings[label] = chosen.setdefault(key, plain(label))
    if merged:
        log.warning("%s: some labels have several spellings. Read: %s.", place, listed(merged))
    return spellings


def in_one_spelling(place: object, y: np.ndarray) -> np.ndarray:
    if y.dtype.kind != "U":
        return y
    labels, codes, counts = np.unique(y, return_inverse=True, return_counts=True)
    spellings = one_spelling(place, dict(zip(labels.tolist(), counts.tolist(), strict=True)))
    return np.array([spellings[label] for label in labels.tolist()], dtype=str)[codes]


def spelled_like(y: np.ndarray, others: np.ndarray) -> np.ndarray:
    """`y` as `others` spell those labels, be that as text or as numbers."""
    known = np.unique(others).tolist()
    spellings = {meaning(str(label)): label for label in known}
    spellings |= {str(label): label for label in known}
    return np.array(
        [
            spellings.get(str(label), spellings.get(meaning(str(label)), label))
            for label in y.tolist()
        ]
    )


def is_among(y: np.ndarray, wanted: Iterable[object]) -> np.ndarray:
    labels, codes = np.unique(y, return_inverse=True)
    meanings = {meaning(str(label)) for label in wanted}
    return np.array([meaning(str(label)) in meanings for label in labels.tolist()], bool)[codes]


def label_array(place: object, labels: Sequence[object]) -> np.ndarray:
    """Labels or groups as an array, unless a long one would make that too large."""
    lengths = [len(label) for label in labels if isinstance(label, str | bytes)]
    check_label_length(str(place), len(labels), max(lengths, default=0))
    return np.array(labels)
