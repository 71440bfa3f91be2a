"""Refuses data that a probe cannot use."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tgbench.contracts.reader import Labelled
from tgbench.errors import InputError
from tgbench.formats.limits import MIN_FRAMES

# Of a short word: its length, and the share of its samples at which the sign changes.
LEAST_SAMPLES, LEAST_CROSSINGS = 1000, 0.005


def check_items(data: Labelled, like: Labelled) -> None:
    if not data.X:
        raise InputError("The data hold no items.")
    channels = like.X[0].shape[1]
    for frames, place in zip(data.X, data.places, strict=True):
        if len(frames) < MIN_FRAMES:
            raise InputError(
                f"{place}: it has {len(frames)} frames, and a probe needs {MIN_FRAMES}."
            )
        if frames.shape[1] != channels or not channels:
            raise InputError(
                f"{place}: it has {frames.shape[1]} channels; {like.places[0]} has {channels}."
            )
        if not np.isfinite(frames).all():
            raise InputError(
                f"{place}: a value is missing or infinite. Fill it in, or drop the item."
            )


def aligned(test: Labelled, data: Labelled) -> Labelled:
    """The test set, checked against the training set and with its channels in the same order."""
    check_items(test, data)
    if test.waveforms and test.rate != data.rate:
        raise InputError(f"The sound is at {data.rate:g} Hz, but the test set's at {test.rate:g}.")
    if test.y.dtype.kind != data.y.dtype.kind and "U" in (test.y.dtype.kind, data.y.dtype.kind):
        raise InputError("The labels are text in one set and numbers in the other.")
    if odd := set(test.y.tolist()) ^ set(data.y.tolist()):
        raise InputError(f"The class {min(odd)!r} is in only one of the training and test sets.")
    if both := _group_names(data) & _group_names(test):
        raise InputError(f"The group {min(both)!r} is in both the training and the test set.")
    wanted = [name.casefold() for name in data.channels]
    given = [name.casefold() for name in test.channels]
    if not wanted or not given:
        return test
    if sorted(wanted) != sorted(given):
        raise InputError(f"The channels are {wanted} for training, but {given} for testing.")
    columns = [given.index(name) for name in wanted]
    return replace(test, X=[frames[:, columns] for frames in test.X])


def _group_names(data: Labelled) -> set[str | float]:
    return set() if data.groups is None else set(data.groups.tolist())


def looks_like_sound(X: Sequence[np.ndarray]) -> bool:
    """Whether most items are long, have one channel, and swing quickly round zero."""

    def swings(item: np.ndarray) -> bool:
        if item.shape[1] > 1 or len(item) < LEAST_SAMPLES:
            return False
        return bool(np.mean(np.diff(item[:, 0] > 0)) > LEAST_CROSSINGS)

    sample = X[:: 1 + len(X) // 50]
    return sum(map(swings, sample)) > len(sample) / 2
