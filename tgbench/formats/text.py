"""From a file's bytes to its text."""

import unicodedata

from bs4.dammit import UnicodeDammit


def decoded(content: bytes) -> str:
    """A byte-order mark decides, then the first encoding that fits. Nothing rests on statistics."""
    if not content:
        return ""  # bs4 would log that it could not decode it
    found = UnicodeDammit(content, user_encodings=["utf-8", "cp1252", "latin-1"])
    return found.unicode_markup or ""


def tidy(name: str) -> str:
    """One spelling for names that look the same."""
    return unicodedata.normalize("NFC", name.strip())


def folded(name: str) -> str:
    """What is compared where case does not matter."""
    return tidy(name).casefold()
