"""From a file's bytes to its text."""

import unicodedata
from pathlib import Path

from bs4.dammit import UnicodeDammit


def read_text(path: Path) -> str:
    return _decoded(path)[0]


def read_utf8(path: Path) -> bytes:
    """The text as the table library wants it."""
    text, utf8 = _decoded(path)
    return utf8 or text.encode()


def _decoded(path: Path) -> tuple[str, bytes | None]:
    """The text, and the bytes that it came from if those are UTF-8.

    A byte-order mark decides, then the first encoding that fits. Nothing rests on statistics.
    """
    found = UnicodeDammit(path.read_bytes(), user_encodings=["utf-8", "cp1252", "latin-1"])
    if not found.markup:
        return "", None
    return found.unicode_markup or "", found.markup if found.original_encoding == "utf-8" else None


def tidy(name: str) -> str:
    """One spelling for names that look the same."""
    return unicodedata.normalize("NFC", name.strip())


def folded(name: str) -> str:
    """What is compared where case does not matter."""
    return tidy(name).casefold()
