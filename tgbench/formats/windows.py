"""Cuts items into windows that a split cannot leak between."""

import logging
from dataclasses import replace

import numpy as np

from tgbench.contracts.reader import Labelled
from tgbench.errors import InputError
from tgbench.formats.items import subset
from tgbench.formats.limits import check_items

# A split holds out about a third of the groups.
PARTS = 3

log = logging.getLogger("tgbench")


def windowed(place: object, data: Labelled, seconds: float, keep_groups: bool) -> Labelled:
    """Windows share no frame, and those of one item stay in one group.

    Unless `keep_groups`, a class that lies in a single group is divided, or it could not be split.
    """
    if data.rate is None:
        raise InputError(f"{place} has no clock, so --window needs --rate HZ.")
    size = round(seconds * data.rate)
    lengths = np.array([len(frames) for frames in data.X])
    if not 1 <= size <= lengths.max():
        raise InputError(
            f"{place}: --window {seconds:g} is {size:,} frames at {data.rate:g} Hz, and the "
            f"longest stretch with one label has {lengths.max():,}."
        )
    counts = lengths // size
    check_items(str(place), counts.sum())
    if data.groups is None:
        data = replace(data, groups=np.array([f"item {n + 1}" for n in range(len(lengths))]))
    X = [
        frames[index * size : (index + 1) * size]
        for frames, count in zip(data.X, counts.tolist(), strict=True)
        for index in range(count)
    ]
    left_over = 1 - len(X) * size / lengths.sum()
    message = "%s: cut into %s windows. %.0f%% of the frames fill none, and are left out."
    log.info(message, place, f"{len(X):,}", 100 * left_over)
    windows = replace(subset(data, np.repeat(np.arange(len(counts)), counts).tolist()), X=X)
    if lost := sorted(set(data.y.tolist()) - set(windows.y.tolist())):
        log.warning("%s: the classes %r are too short for a window, and are left out.", place, lost)
    return windows if keep_groups else _with_lone_groups_divided(place, windows)


def _with_lone_groups_divided(place: object, windows: Labelled) -> Labelled:
    """Into three stretches of time. The window between two is dropped, where one can be spared."""
    assert windows.groups is not None
    groups = windows.groups.astype(object)
    kept = np.ones(len(groups), dtype=bool)
    for label in np.unique(windows.y):
        members = np.flatnonzero(windows.y == label)
        if len(set(groups[members])) > 1:
            continue
        for number, part in enumerate(np.array_split(members, PARTS)):
            groups[part] = f"{label}, part {number + 1}"
            if number and len(part) > 1:
                kept[part[0]] = False
    if not kept.all():
        message = "%s: %d windows are left out, to keep the parts of a class's only stretch apart."
        log.info(message, place, np.count_nonzero(~kept))
    return subset(replace(windows, groups=groups.astype(str)), np.flatnonzero(kept).tolist())
