"""From a file's bytes to its text."""

import mmap
import unicodedata
from pathlib import Path
from typing import NamedTuple, cast

from bs4.dammit import UnicodeDammit


class Decoded(NamedTuple):
    text: str
    encoding: str | None


def decoded(path: Path) -> Decoded:
    """A byte-order mark decides, then the first encoding that fits. Nothing rests on statistics."""
    if not path.stat().st_size:
        return Decoded("", None)  # it cannot be mapped
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        found = UnicodeDammit(cast(bytes, content), user_encodings=["utf-8", "cp1252", "latin-1"])
    return Decoded(found.unicode_markup or "", found.original_encoding)


def tidy(name: str) -> str:
    """One spelling for names that look the same."""
    return unicodedata.normalize("NFC", name.strip())


def folded(name: str) -> str:
    """What is compared where case does not matter."""
    return tidy(name).casefold()
