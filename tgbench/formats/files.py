"""Chooses the reader for a path."""

import csv
from pathlib import Path
from typing import Any

from tgbench.errors import InputError
from tgbench.formats import archives, arrays, audio, columns, long_table
from tgbench.formats.labelled import MAX_BYTES, Labelled, Layout


def read_data(path: str | Path, **layout: Any) -> Labelled:
    """Read a .ts, .tsv, .csv or .npz file, or a folder of WAV files. The result has `X`, `y` and
    `groups`. Keyword arguments are the layout flags of `tgbench probe`."""
    try:
        data = _read(Path(path), Layout(**layout))
    except OSError as error:
        raise InputError(f"{error.filename or path}: {error.strerror or error}.") from None
    except csv.Error as error:
        raise InputError(f"{path}: {error}. Is a quotation mark left open?") from None
    if not data.X:
        raise InputError(f"{path} holds no items.")
    if layout.get("group") and data.groups is None:
        raise InputError(f"{path}: this format has no groups. Split it yourself, and pass --test.")
    return data


def _read(path: Path, layout: Layout) -> Labelled:
    if path.is_dir():
        return audio.read_wav_folder(path, layout)
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path}: a file may have at most {MAX_BYTES:,} bytes.")
    suffix = path.suffix.lower()
    if suffix == ".ts":
        return archives.read_ts(path, layout)
    if suffix == ".npz":
        return arrays.read_npz(path, layout)
    if suffix not in (".csv", ".tsv", ".txt"):
        raise InputError(f"{path}: expected .ts, .tsv, .csv, .npz or a folder of WAV files.")
    if header := columns.find_header(path, layout):
        return long_table.read_long(path, header, layout)
    if suffix == ".tsv":
        return archives.read_ucr(path, layout)
    raise InputError(
        f"{path}: none of its first {columns.TITLE_LINES} lines has the columns {layout.id!r} and "
        f"{layout.label!r}. Give their names with --id and --label."
    )
