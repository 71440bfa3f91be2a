"""Sound as log-mel frames. Needs the extra `audio`."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from tgbench.errors import InputError
from tgbench.formats.columns import tidy
from tgbench.formats.labelled import Budget, Labelled, Layout

# Everything is brought to one rate, so that a file's own rate leaves no trace in its frames.
RATE, WINDOW, HOP, BANDS = 8000, 200, 80, 20
LOWEST_HZ, HIGHEST_HZ, RANGE_DB = 100, 3400, 50

log = logging.getLogger("tgbench")


def log_mel(file: str | Path | BinaryIO) -> np.ndarray:
    """A sound file as (time, 20): the decimal log of mel-band power, every 10 ms."""
    from scipy.signal import resample_poly

    with _opened(file) as opened:
        sound, rate = opened.read(always_2d=True), opened.samplerate
    if not len(sound) or not np.isfinite(sound).all():
        raise InputError(f"{file} holds no sound, or invalid samples.")
    samples = np.pad(resample_poly(sound.mean(axis=1), RATE, rate), WINDOW // 2)
    windows = np.lib.stride_tricks.sliding_window_view(samples, WINDOW)[::HOP]
    power = np.abs(np.fft.rfft(windows * np.hanning(WINDOW), 256)) ** 2 @ _filters()
    # The floor lies above the noise of 16 bits, so that a file's sample format does not show.
    return np.log10(power + max(power.max() * 10 ** (-RANGE_DB / 10), 1e-6)).round(3)


def read_wav_folder(folder: Path, layout: Layout) -> Labelled:
    """One subfolder a class. `layout.group` is a pattern that finds the group in a file's path."""
    # From each subfolder, since rglob does not enter one that is a link.
    found = sorted(
        file for top in folder.iterdir() for file in (top.rglob("*") if top.is_dir() else [top])
    )
    visible = [f for f in found if f.is_file() and not _is_hidden(f, folder)]
    files = [file for file in visible if file.suffix.lower() == ".wav"]
    if others := [file for file in visible if file.suffix.lower() != ".wav"]:
        log.warning(
            "%s: %d files are not WAV and are left out, such as %s.",
            folder,
            len(others),
            others[0].name,
        )
    if loose := [file for file in files if file.parent == folder]:
        raise InputError(f"{loose[0]} is in no subfolder, so it has no class.")
    budget = Budget()
    for file in files:
        with _opened(file) as opened:
            frames = int(opened.frames / opened.samplerate * RATE / HOP)
        budget.spend(file, frames * BANDS, frames)
    paths = [file.relative_to(folder) for file in files]
    groups = np.array([_group(layout.group, path) for path in paths]) if layout.group else None
    labels = np.array([tidy(path.parts[0]) for path in paths])
    log.info("%s: the classes are %s.", folder, ", ".join(np.unique(labels)))
    return Labelled(list(map(log_mel, files)), labels, list(map(str, files)), groups)


def _is_hidden(file: Path, folder: Path) -> bool:
    return any(part.startswith((".", "__MACOSX")) for part in file.relative_to(folder).parts)


def _group(pattern: str, path: Path) -> str:
    try:
        match = re.search(pattern, path.as_posix())
    except re.error as error:
        raise InputError(f"For sound files, --group is a regular expression: {error}.") from None
    if not match:
        raise InputError(f"{path}: the --group pattern {pattern!r} is not found in its path.")
    return match[match.lastindex or 0]


@contextmanager
def _opened(file: str | Path | BinaryIO) -> Iterator[Any]:
    try:
        import soundfile
    except ImportError:
        raise InputError("Reading sound needs tgbench[audio]: install it.") from None
    try:
        with soundfile.SoundFile(file) as opened:
            yield opened
    except RuntimeError as error:
        raise InputError(f"{file} is not a readable sound file: {error}") from None


@cache
def _filters() -> np.ndarray:
    """Triangles, evenly spaced on the mel scale: (frequencies, bands)."""
    edges = np.geomspace(700 + LOWEST_HZ, 700 + HIGHEST_HZ, BANDS + 2) - 700
    frequencies = np.fft.rfftfreq(256, 1 / RATE)
    return np.array([np.interp(frequencies, edges[i : i + 3], [0, 1, 0]) for i in range(BANDS)]).T
