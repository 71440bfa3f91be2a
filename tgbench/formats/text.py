"""From a file's bytes to its text."""

import unicodedata
from pathlib import Path

from bs4.dammit import UnicodeDammit


def read_text(path: Path) -> str:
    """A byte-order mark decides, then the first encoding that fits. Nothing rests on statistics."""
    decoded = UnicodeDammit(path.read_bytes(), user_encodings=["utf-8", "cp1252", "latin-1"])
    return (decoded.unicode_markup or "") if decoded.markup else ""


def tidy(name: str) -> str:
    """One spelling for names that look the same."""
    return unicodedata.normalize("NFC", name.strip())


def folded(name: str) -> str:
    """What is compared where case does not matter."""
    return tidy(name).casefold()
