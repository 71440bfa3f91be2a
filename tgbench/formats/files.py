"""Chooses the reader for a path, and checks what it returns."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from tgbench import registry
from tgbench.contracts.reader import Labelled, Layout, Reader
from tgbench.errors import InputError, describe, unknown
from tgbench.formats.arrays import from_arrays
from tgbench.formats.limits import MAX_BYTES

log = logging.getLogger("tgbench")


def read_data(path: str | Path, **layout: Any) -> Labelled:
    """Read labelled sequences from a file or a folder, as `tgbench probe` does.

    Parameters
    ----------
    path : str or Path
        A .ts, .tsv, .csv, .txt or .npz file, a folder of WAV files, or what a plugin reads.
    **layout
        The fields of `Layout`: `id`, `label`, `time`, `channels`, `group`, `decimal`,
        `channels_first`, `rate` and `waveforms`.

    Returns
    -------
    Labelled
        `X` is a list of (time, channels) arrays. `y` and any `groups` have shape (items,).

    Examples
    --------
    >>> from pathlib import Path
    >>> import tgbench
    >>> rows = ["id,word,x", "1,up,0.5", "1,up,0.7", "2,down,0.9", "2,down,0.1"]
    >>> _ = Path("words.csv").write_text("\\n".join(rows))
    >>> data = tgbench.read_data("words.csv", label="word")
    >>> data.y.tolist(), data.X[0].tolist()
    (['up', 'down'], [[0.5], [0.7]])
    """
    path = Path(path)
    known = [field.name for field in fields(Layout)]
    for keyword in layout:
        if keyword not in known:
            raise unknown("keyword", keyword, known)
    try:
        reader = _choose(path)
    except OSError as error:
        raise _unreadable(path, error) from None
    with _blaming(reader, path):
        data = _checked(reader.read(path, Layout(**layout)), reader, path)
    if not data.X:
        raise InputError(f"{path} holds no items.")
    if layout.get("group") and data.groups is None:
        raise InputError(f"{path}: this format has no groups. Split it yourself, and pass --test.")
    return data


def _choose(path: Path) -> Reader:
    """Built-in readers come first, so no plugin changes how their formats are read."""
    readers = list(registry.readers().values())
    if path.is_dir():
        willing = [reader for reader in readers if _claims_folder(reader, path)]
    elif path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path}: a file may have at most {MAX_BYTES:,} bytes.")
    else:
        willing = [reader for reader in readers if _claims_file(reader, path)]
    if not willing:
        suffixes = dict.fromkeys(suffix for reader in readers for suffix in reader.suffixes)
        folders = " or ".join(repr(reader.name) for reader in readers if reader.claims_folder)
        raise InputError(
            f"{path}: expected {', '.join(suffixes)}, or a folder for the reader {folders}."
        )
    for other in willing[1:]:
        log.warning("%s is read as %r, and not as %r.", path, willing[0].name, other.name)
    return willing[0]


def _claims_file(reader: Reader, file: Path) -> bool:
    return any(file.name.lower().endswith(suffix.lower()) for suffix in reader.suffixes)


def _claims_folder(reader: Reader, folder: Path) -> bool:
    """A reader that fails here must not keep the folder from the others."""
    if reader.claims_folder is None:
        return False
    try:
        with _blaming(reader, folder):
            return bool(reader.claims_folder(folder))
    except InputError as error:
        log.warning("%s", error)
        return False


@contextmanager
def _blaming(reader: Reader, path: Path) -> Iterator[None]:
    """Turns a reader's exceptions into errors that name it, and keeps its prints off stdout."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except InputError:
        raise
    except OSError as error:
        raise _unreadable(path, error) from error
    except (Exception, SystemExit) as error:
        raise InputError(f"{path}: the reader {reader.name!r} failed: {describe(error)}") from error


def _unreadable(path: Path, error: OSError) -> InputError:
    return InputError(f"{error.filename or path}: {error.strerror or error}.")


def _checked(data: object, reader: Reader, path: Path) -> Labelled:
    """What any reader returns is held to the rules and limits for arrays from Python."""
    culprit = f"{path}: the reader {reader.name!r}"
    if not isinstance(data, Labelled):
        raise InputError(f"{culprit} returned {type(data).__name__}, not a tgbench.Labelled.")
    try:
        sample_rate = data.rate if data.waveforms else None
        checked = from_arrays(data.X, data.y, data.groups, False, sample_rate=sample_rate)
    except InputError as error:
        raise InputError(f"{culprit} returned data that cannot be used. {error}") from None
    if len(data.places) not in (0, len(checked.X)):
        raise InputError(f"{culprit} gave {len(data.places)} places for {len(checked.X)} items.")
    names = [str(name) for name in data.channels]
    for frames in checked.X:
        if names and frames.shape[1] != len(names):
            raise InputError(f"{culprit} gave {len(names)} names for {frames.shape[1]} channels.")
    places = list(data.places) or [f"{path}: {place}" for place in checked.places]
    return replace(checked, places=places, channels=names, rate=data.rate)
