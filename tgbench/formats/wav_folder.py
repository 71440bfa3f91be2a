"""A folder of WAV files, with one subfolder for each class."""

import logging
import re
import statistics
from pathlib import Path

import numpy as np

from tgbench.contracts.reader import Labelled, Layout
from tgbench.errors import InputError
from tgbench.formats.audio import BANDS, HOP, RATE, log_mel, open_sound, waveform
from tgbench.formats.items import label_array
from tgbench.formats.limits import Budget, check_sound
from tgbench.formats.text import tidy

log = logging.getLogger("tgbench")


def holds_wav_files(folder: Path) -> bool:
    return any(_is_wav(file) for file in _visible_files(folder))


def read_wav_folder(folder: Path, layout: Layout) -> Labelled:
    """`layout.group` is a pattern that finds the group in a file's path."""
    files = _wav_files(folder)
    rate = _checked_rate(files, layout)
    paths = [file.relative_to(folder) for file in files]
    groups = None
    if layout.group:
        groups = label_array(str(folder), [_group(layout.group, path) for path in paths])
    labels = label_array(str(folder), [tidy(path.parts[0]) for path in paths])
    log.info("%s: the classes are %s.", folder, ", ".join(np.unique(labels)))
    if layout.waveforms:
        X = [waveform(file, rate).astype(np.float32)[:, None] for file in files]
    else:
        X = [log_mel(file) for file in files]
    places = [str(file) for file in files]
    return Labelled(X, labels, places, groups, rate=rate, waveforms=layout.waveforms)


def _wav_files(folder: Path) -> list[Path]:
    visible = _visible_files(folder)
    others = [file for file in visible if not _is_wav(file)]
    if others:
        message = "%s: %d files are not WAV and are left out, such as %s."
        log.warning(message, folder, len(others), others[0].name)
    files = [file for file in visible if _is_wav(file)]
    for file in files:
        if file.parent == folder:
            raise InputError(f"{file} is in no subfolder, so it has no class.")
    return files


def _visible_files(folder: Path) -> list[Path]:
    found = list(folder.iterdir())
    # From each subfolder, since rglob does not enter one that is a link.
    for subfolder in filter(Path.is_dir, folder.iterdir()):
        found.extend(subfolder.rglob("*"))
    return sorted(path for path in found if path.is_file() and not _is_hidden(path, folder))


def _is_hidden(file: Path, folder: Path) -> bool:
    return any(part.startswith((".", "__MACOSX")) for part in file.relative_to(folder).parts)


def _is_wav(file: Path) -> bool:
    return file.suffix.lower() == ".wav"


def _checked_rate(files: list[Path], layout: Layout) -> int:
    """The items' rate. Their sizes are checked by their headers, before any sound is read."""
    rates, seconds = [], []
    for file in files:
        with open_sound(file) as sound:
            check_sound(str(file), sound.frames * sound.channels)
            rates.append(sound.samplerate)
            seconds.append(sound.frames / sound.samplerate)
    rate = (
        round(layout.rate or max(statistics.multimode(rates))) if layout.waveforms else RATE // HOP
    )
    budget = Budget()
    for file, length in zip(files, seconds, strict=True):
        if layout.waveforms:
            budget.add_waveform(str(file), int(length * rate))
        else:
            budget.add_item(str(file), int(length * rate), BANDS)
    return rate


def _group(pattern: str, path: Path) -> str:
    try:
        match = re.search(pattern, path.as_posix())
    except re.error as error:
        raise InputError(f"For sound files, --group is a regular expression: {error}.") from None
    if not match:
        raise InputError(f"{path}: the --group pattern {pattern!r} is not found in its path.")
    return match[match.lastindex or 0]
