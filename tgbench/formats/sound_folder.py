"""A folder of WAV or FLAC files, with the label in each one's path."""

import statistics
from pathlib import Path

import numpy as np

from tgbench.contracts.reader import Labelled, Layout
from tgbench.errors import InputError
from tgbench.formats.audio import BANDS, HOP, RATE, BadSound, log_mel, open_sound, waveform
from tgbench.formats.items import leave_out
from tgbench.formats.labels import in_one_spelling, label_array
from tgbench.formats.limits import Budget, check_shape, check_sound
from tgbench.formats.paths import SOUND_SUFFIXES, files_in, found_in_paths, subfolders


def read_sound_folder(folder: Path, layout: Layout) -> Labelled:
    """`layout.group` and any `layout.label` are patterns that are searched in a file's path."""
    if layout.rate and layout.rate > RATE // HOP and not layout.waveforms:
        raise InputError(
            f"{folder}: sound becomes {RATE // HOP} frames a second, whatever its sample rate. "
            "Leave --rate out, or give a lower one."
        )
    files = files_in(folder, SOUND_SUFFIXES, layout.files)
    if layout.label == Layout.label:
        labels = subfolders(folder, files)
    else:
        labels = found_in_paths(folder, files, "--label", layout.label)
    groups = found_in_paths(folder, files, "--group", layout.group) if layout.group else None
    rate = _checked_rate(files, layout)

    X: list[np.ndarray] = []
    problems = {}
    for index, file in enumerate(files):
        X.append(np.empty((0, 1)))
        if not labels[index] or (groups and not groups[index]):
            problems[index] = f"its path holds no {'group' if labels[index] else 'label'}"
            continue
        try:
            if layout.waveforms:
                X[index] = waveform(file, rate).astype(np.float32)[:, None]
            else:
                X[index] = log_mel(file)
        except BadSound as error:
            problems[index] = error.problem
    data = Labelled(
        X,
        in_one_spelling(folder, label_array(folder, labels)),
        [str(file) for file in files],
        label_array(folder, groups) if groups else None,
        rate=rate,
        waveforms=layout.waveforms,
    )
    return leave_out(data, problems)


def _checked_rate(files: list[Path], layout: Layout) -> int:
    """The items' rate. Their sizes are checked by their headers, before any sound is read."""
    rates, seconds = [], {}
    for file in files:
        try:
            with open_sound(file) as sound:
                check_sound(str(file), sound.frames * sound.channels)
                rates.append(sound.samplerate)
                seconds[str(file)] = sound.frames / sound.samplerate
        except BadSound:
            continue  # it is counted when its turn comes
    rate = RATE // HOP
    if layout.waveforms:
        rate = max(1, round(layout.rate or max(statistics.multimode(rates), default=RATE)))
    budget = Budget()
    for place, length in seconds.items():
        if layout.waveforms:
            budget.add_waveform(place, int(length * rate))
        else:
            budget.add_values(place, int(length * rate) * BANDS)
            check_shape(place, int((layout.window or length) * rate), BANDS)
    return rate
