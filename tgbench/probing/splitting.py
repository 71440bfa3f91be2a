"""Checks a user's data, and divides it into training and test items."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

import numpy as np

from tgbench.contracts.reader import Labelled
from tgbench.contracts.task import Dataset
from tgbench.errors import InputError
from tgbench.probing.recorded import Split

MIN_FRAMES = 6
# The test items are held in memory under every condition, which is some 40 times their size.
MAX_TEST_VALUES = 2_000_000
FOLDS = 3


def splitter(data: Labelled, test: Labelled | None) -> Callable[[int], Split]:
    """From a seed to its split. Without `test`, about a third of each class is held out."""
    _check(data, data)
    classes, counts = np.unique(data.y, return_counts=True)
    if len(classes) < 2:
        raise InputError(
            f"Every item has the label {classes[0].item()!r}; a probe needs two classes."
        )
    if test is not None:
        test = _aligned(test, data)
        split = Split((data.X, data.y), (test.X, test.y))
        return lambda seed: split
    if counts.min() < 2:
        lone = classes[counts.argmin()].item()
        place = data.places[data.y.tolist().index(lone)]
        raise InputError(f"{place}: it is the only item of class {lone!r}, and a split needs two.")
    share = min(1 / FOLDS, 0.9 * MAX_TEST_VALUES / sum(frames.size for frames in data.X))

    @lru_cache(maxsize=1)
    def split_for(seed: int) -> Split:
        if data.groups is None:
            held_out = _by_class(data.y, share, seed)
        else:
            held_out = _by_group(data.y, data.groups, share, seed)
        return Split(_subset(data, ~held_out), _bounded(_subset(data, held_out)))

    return split_for


def _check(data: Labelled, like: Labelled) -> None:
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


def _aligned(test: Labelled, data: Labelled) -> Labelled:
    """The test set, checked against the training set and with its channels in the same order."""
    _check(test, data)
    _bounded((test.X, test.y))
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


def _bounded(test: Dataset) -> Dataset:
    size = sum(frames.size for frames in test[0])
    if size > MAX_TEST_VALUES:
        raise InputError(f"The test items hold {size:,} values; the limit is {MAX_TEST_VALUES:,}.")
    return test


def _subset(data: Labelled, chosen: np.ndarray) -> Dataset:
    return [data.X[index] for index in np.flatnonzero(chosen)], data.y[chosen]


def _by_class(y: np.ndarray, share: float, seed: int) -> np.ndarray:
    """At least one item of every class, which scikit-learn's stratified split does not promise."""
    rng = np.random.default_rng(seed)
    held_out = np.zeros(len(y), dtype=bool)
    for label in np.unique(y):
        members = rng.permutation(np.flatnonzero(y == label))
        held_out[members[: max(1, round(share * len(members)))]] = True
    return held_out


def _by_group(y: np.ndarray, groups: np.ndarray, share: float, seed: int) -> np.ndarray:
    """One fold of whole groups with every class on both sides; a larger one if none has that."""
    from sklearn.model_selection import StratifiedGroupKFold

    count, classes = len(np.unique(groups)), set(y.tolist())
    rarest = np.unique(y, return_counts=True)[1].min()
    for folds in range(min(round(1 / share), count, rarest), 1, -1):
        folding = StratifiedGroupKFold(folds, shuffle=True, random_state=seed)
        splits = list(folding.split(y, y, groups))
        # Where groups differ much, shuffling leaves the folds as they are, so the seed picks one.
        for fold in np.random.default_rng(seed).permutation(folds):
            train, test = splits[fold]
            if set(y[train].tolist()) == set(y[test].tolist()) == classes:
                return np.isin(np.arange(len(y)), test)
    raise InputError(f"No split of the {count} groups has every class on both sides.")
