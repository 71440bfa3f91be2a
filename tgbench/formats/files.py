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
from tgbench.formats.arrays import check_positive, from_arrays
from tgbench.formats.finishing import finished
from tgbench.formats.gaps import mended
from tgbench.formats.limits import check_bytes
from tgbench.formats.paths import SOUND_SUFFIXES, holds
from tgbench.formats.units import STATED_SECONDS

log = logging.getLogger("tgbench")


def read_data(path: str | Path, **layout: Any) -> Labelled:
    """Read labelled sequences from a file or a folder, as `tgbench probe` does.

    Parameters
    ----------
    path : str or Path
        A table, a data set or a folder of recordings, in a format of docs/formats.md or a plugin's.
    **layout
        The fields of `Layout`, such as `label`, `group`, `rate`, `window` and `events`.

    Returns
    -------
    Labelled
        `X` is a list of (time, channels) arrays. `y` and any `groups` have shape (items,).
        For a test file on the same clock, pass this one's `rate` and `step`.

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
    known = [field.name for field in fields(Layout)]
    for keyword in layout:
        if keyword not in known:
            raise unknown("keyword", keyword, known)
    return read_with(Path(path), Layout(**layout))


def read_with(path: Path, layout: Layout) -> Labelled:
    layout = _checked_layout(layout)
    try:
        reader = _choose(path, layout.files)
    except OSError as error:
        raise _unreadable(path, error) from None
    with _blaming(reader, path):
        data = reader.read(path, layout)
        if not _is_built_in(reader):
            data = _checked(data, reader, path)
        if data.rate is not None:
            check_positive(f"{path}: the rate", data.rate)
    test = data.test and finished(path, data.test, layout)
    return replace(finished(path, replace(data, test=None), layout), test=test)


def _checked_layout(layout: Layout) -> Layout:
    """From Python, a column's number may come as a number, and one name in place of a list."""
    for flag, value in {
        "--rate": layout.rate,
        "--window": layout.window,
        "step": layout.step,
    }.items():
        if value is not None:
            check_positive(flag, value)
    if layout.decimal not in (None, ".", ","):
        raise InputError(f"The decimal mark must be '.' or ',', not {layout.decimal!r}.")
    if layout.time_unit not in (None, *STATED_SECONDS):
        units = ", ".join(STATED_SECONDS)
        raise InputError(f"--time-unit must be one of {units}, not {layout.time_unit!r}.")
    if (layout.kind or layout.length) and not layout.events:
        raise InputError("--kind and --length describe events. Give --events too.")
    changes: dict[str, Any] = {}
    for name in ("id", "label", "time", "group", "kind", "length"):
        if isinstance(value := getattr(layout, name), int):
            changes[name] = str(value)
    for name in ("channels", "skip_labels"):
        given = getattr(layout, name)
        if given is None or isinstance(given, str | int):
            given = [] if given is None else [given]
        changes[name] = tuple(map(str, given))
    return replace(layout, **changes)


def _choose(path: Path, files: str | None) -> Reader:
    """The readers that yield come last. Of the others, built-in ones come first."""
    readers = sorted(registry.readers().values(), key=lambda reader: reader.yields)
    if path.is_dir():
        willing = [reader for reader in readers if _claims_folder(reader, path)]
        if files is not None and not holds(path, SOUND_SUFFIXES, files):
            willing = [reader for reader in willing if reader.name not in ("wav", "flac")]
    elif files is not None and path.exists():
        raise InputError(f"--files picks among the files of a folder, and {path} is none.")
    else:
        check_bytes(str(path), path.stat().st_size)
        willing = [reader for reader in readers if _claims_file(reader, path)]
    if not willing:
        suffixes = dict.fromkeys(suffix for reader in readers for suffix in reader.suffixes)
        folders = " or ".join(repr(reader.name) for reader in readers if reader.claims_folder)
        raise InputError(
            f"{path}: expected {', '.join(suffixes)}, or a folder for the reader {folders}."
        )
    for other in willing[1:]:
        if not other.yields:
            log.warning("%s is read as %r, and not as %r.", path, willing[0].name, other.name)
    return willing[0]


def _is_built_in(reader: Reader) -> bool:
    return registry.readers().origins[reader.name] == "tgbench"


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
    """What a plugin returns is held to the rules and limits for arrays from Python."""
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
    test = None if data.test is None else _checked(data.test, reader, path)
    checked = replace(checked, places=places, channels=names, rate=data.rate, test=test)
    return checked if checked.waveforms else mended(path, checked)
