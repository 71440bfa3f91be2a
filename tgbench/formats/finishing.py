"""What is done to the items of any format, once they are read."""

import logging
import shlex
from dataclasses import replace
from pathlib import Path

import numpy as np

from tgbench.contracts.reader import Labelled, Layout
from tgbench.errors import InputError
from tgbench.formats.audio import resampled
from tgbench.formats.gaps import mended
from tgbench.formats.items import subset
from tgbench.formats.labels import is_among
from tgbench.formats.limits import MAX_FRAMES, check_items, check_shape, check_values
from tgbench.formats.summary import listed
from tgbench.formats.windows import windowed

# As R, MATLAB, numpy and Excel write them. One may also be a class, as NA is a continent.
_MARKS_OF_NO_LABEL = {"NA", "NaN", "nan", "N/A", "#N/A", "?"}

log = logging.getLogger("tgbench")


def finished(path: Path, data: Labelled, layout: Layout) -> Labelled:
    """Without the labels to be skipped, at the rate that was asked for, and cut into windows."""
    if layout.skip_labels and data.X:
        data = _without_labels(path, data, layout)
    if not data.X:
        raise InputError(f"{path} holds no items.")
    if blanks := sorted(_MARKS_OF_NO_LABEL & set(data.y.tolist())):
        message = "%s: %r is taken for a class. If it stands for no label, give --skip-label %s."
        log.warning(message, path, blanks[0], shlex.quote(blanks[0]))
    if layout.group and data.groups is None:
        raise InputError(f"{path}: this format has no groups. Split it yourself, and pass --test.")
    if layout.rate:
        data = _at_rate(path, data, layout.rate)
    if layout.window:
        data = windowed(path, data, layout.window, keep_groups=bool(layout.group))
    if not data.waveforms:
        _check_sizes(path, data)
    return data


def _without_labels(path: Path, data: Labelled, layout: Layout) -> Labelled:
    skipped = is_among(data.y, layout.skip_labels)
    if not skipped.any():
        log.warning(
            "%s has none of the labels to be skipped, %s.", path, listed(layout.skip_labels)
        )
        return data
    log.info("%s: %s items with the labels to be skipped are left out.", path, f"{skipped.sum():,}")
    return subset(data, np.flatnonzero(~skipped).tolist())


def _at_rate(path: Path, data: Labelled, rate: float) -> Labelled:
    """Items without a clock are taken to have this rate."""
    if data.rate is None or data.rate == rate:
        return replace(data, rate=rate)
    log.info("%s is resampled from %g Hz to %g Hz.", path, data.rate, rate)
    if not data.waveforms:
        return replace(mended(path, data, data.rate / rate), rate=rate)
    X = [resampled(wave, round(data.rate), round(rate)).astype(np.float32) for wave in data.X]
    return replace(data, X=X, rate=round(rate))


def _check_sizes(path: Path, data: Labelled) -> None:
    lengths = np.fromiter(map(len, data.X), int)
    longest = int(lengths.argmax())
    if lengths[longest] > MAX_FRAMES:
        raise InputError(
            f"{data.places[longest]}: an item may have at most {MAX_FRAMES:,} frames, not "
            f"{lengths[longest]:,}. Cut it with --window SECONDS, or give a lower --rate."
        )
    check_shape(str(path), 0, data.X[0].shape[1])
    check_items(str(path), len(lengths))
    check_values(str(path), lengths.sum() * data.X[0].shape[1])
