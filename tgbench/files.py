"""Safe names and safe writes, for every file that tgbench makes."""

import hashlib
import os
import re
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tgbench.errors import InputError


def digest(*parts: object) -> str:
    """A short hash of plain values."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


def file_name(label: str) -> str:
    """Readable, safe on any file system, and different for different labels."""
    if re.fullmatch(r"[a-z0-9][a-z0-9-]{0,59}", label):
        return label
    readable = re.sub(r"[^A-Za-z0-9=-]+", "_", label)[:50]
    return f"{readable}_{digest(label)[:8]}"


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turns a full disk or a locked folder into a clear error."""
    try:
        yield
    except OSError as error:
        problem = f"Cannot write {path}: {error.strerror}. Stored files are intact."
        raise InputError(problem) from None


def write_atomically(path: Path, content: bytes) -> None:
    """Readers see the old file or the whole new one, on a shared file system too."""
    temporary = path.parent / f".{uuid.uuid4().hex}.tmp"
    try:
        with writing(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            with temporary.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            temporary.replace(path)
    finally:
        with suppress(OSError):
            temporary.unlink()
