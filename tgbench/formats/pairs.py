"""The training items of a probe and any test items, read so that they can be compared."""

import logging
from dataclasses import replace
from pathlib import Path

import numpy as np

from tgbench.contracts.reader import Labelled, Layout
from tgbench.formats.files import read_with
from tgbench.formats.items import leave_out
from tgbench.formats.labels import spelled_like
from tgbench.formats.limits import MIN_FRAMES
from tgbench.formats.paths import TABLE_SUFFIXES
from tgbench.formats.summary import listed

UNLIKE_LENGTHS = 1.5

log = logging.getLogger("tgbench")


def read_pair(
    path: Path, test_path: Path | None, layout: Layout
) -> tuple[Labelled, Labelled | None]:
    """The test items are those of `test_path`, or else any that `path` holds apart."""
    data = read_with(path, layout)
    data, test = replace(data, test=None), data.test
    if test_path is not None:
        if test is not None:
            log.info("%s: its own test items are not used, since --test is given.", path)
        are_tables = {path.suffix.lower(), test_path.suffix.lower()} <= set(TABLE_SUFFIXES)
        if are_tables and not layout.events:
            # In a few test items, a channel may well look like a counter.
            layout = replace(layout, channels=layout.channels or data.channels)
        test = read_with(test_path, replace(layout, rate=data.rate, step=data.step))
        test = test.test or test
        if (test.rate or test.step) and not (data.rate or data.step):
            log.warning("%s has no clock, and is taken to have that of %s.", path, test_path)
    if test is None:
        return _long_enough(data), None
    test = replace(test, y=spelled_like(test.y, data.y))
    if test.groups is not None and not layout.group:
        # Each set has numbered its own parts.
        test = replace(test, groups=np.char.add("test ", test.groups.astype(str)))
    if layout.events:
        test = _with_kinds(test, list(data.channels))
    data, test = _long_enough(data), _long_enough(test)
    _compare_lengths(data, test)
    return data, test


def _compare_lengths(data: Labelled, test: Labelled) -> None:
    """Files with as many rows an item, at two rates, end up with items of two lengths."""
    ratio = np.median(list(map(len, test.X))) / np.median(list(map(len, data.X)))
    if data.rate and not 1 / UNLIKE_LENGTHS < ratio < UNLIKE_LENGTHS:
        log.warning(
            "The test items last %.2g times as long as the training items. A model that aligns "
            "whole items takes that for another tempo. If they are excerpts, --window cuts both "
            "alike.",
            ratio,
        )


def _long_enough(data: Labelled) -> Labelled:
    lengths = np.array([len(frames) for frames in data.X])
    reason = f"it has fewer than the {MIN_FRAMES} frames that a probe needs"
    short = np.flatnonzero(lengths < MIN_FRAMES).tolist()
    return leave_out(data, dict.fromkeys(short, reason), lengths)


def _with_kinds(test: Labelled, kinds: list[str]) -> Labelled:
    """A list of events has channels only for the kinds that it holds."""
    own = list(test.channels)
    if unseen := [kind for kind in own if kind not in kinds]:
        log.warning("Test events of kinds that training lacks are left out: %s.", listed(unseen))
    columns = [own.index(kind) if kind in own else len(own) for kind in kinds]
    X = [np.pad(frames, [(0, 0), (0, 1)])[:, columns] for frames in test.X]
    return replace(test, X=X, channels=kinds)
