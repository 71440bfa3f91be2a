"""Divides a user's data into training and test items."""

import logging
from dataclasses import dataclass, field

import numpy as np

from tgbench.contracts.reader import Labelled
from tgbench.contracts.task import Dataset
from tgbench.errors import InputError
from tgbench.formats.items import subset
from tgbench.probing.checking import aligned, check_items, looks_like_sound
from tgbench.probing.overlap import joined, sharing_pairs
from tgbench.probing.recorded import Split

# A fitted model's test items are held under every condition, which is some 40 times their size.
MAX_TEST_VALUES = 2_000_000
FOLDS = 3

log = logging.getLogger("tgbench")


@dataclass
class Pool:
    """The `items` that may be tested on. If there is no `training` set, the rest of them are.

    `groups` has a number for each item, which it shares with those of its group and those that
    share its frames; `clusters` has one that it shares with the latter alone. `places` is each
    one's place in the set that the user gave.
    """

    items: Labelled
    groups: np.ndarray
    clusters: np.ndarray
    places: np.ndarray
    training: Labelled | None
    remarks: tuple[str, ...]
    _splits: dict[int, tuple[np.ndarray, np.ndarray]] = field(default_factory=dict, init=False)

    @classmethod
    def of(cls, data: Labelled, test: Labelled | None) -> "Pool":
        check_items(data, data)
        classes = np.unique(data.y)
        if len(classes) < 2:
            raise InputError(
                f"Every item has the label {classes[0].item()!r}; a probe needs two classes."
            )
        items, places = data, np.arange(len(data.y))
        remarks: list[str] = []
        if test is not None:
            items = aligned(test, data)
            places, remarks = _unseen(items, data)
            items = subset(items, places)
        if not items.waveforms and looks_like_sound(items.X):
            remarks.append(
                "These items look like sound, but are stretched like a tape, which changes the "
                "pitch too. If they are sound, pass sample_rate."
            )
        groups = np.arange(len(items.y))
        if items.groups is not None:
            groups = np.unique(items.groups, return_inverse=True)[1]
        sharing = sharing_pairs(items.X, items.waveforms)
        clusters = np.arange(len(items.y))
        if sharing:
            clusters = joined(clusters, sharing)
        if pairs := [(a, b) for a, b in sharing if groups[a] != groups[b]]:
            groups, (first, second) = joined(groups, pairs), pairs[0]
            remarks.append(
                f"{len(np.unique(pairs)):,} items share frames with others, as "
                f"{items.places[second]} does with {items.places[first]}. Such items count as one "
                f"group, which leaves {groups.max() + 1:,}."
            )
        return cls(items, groups, clusters, places, None if test is None else data, tuple(remarks))

    def tested(self, seed: int) -> np.ndarray:
        """The items that a fitted model is tested on: a given set, or a third of each class."""
        return self._sides(seed)[1]

    def split(self, seed: int) -> Split:
        trained, tested = self._sides(seed)
        training = self.training or subset(self.items, trained)
        test = subset(self.items, tested)
        return Split((training.X, training.y), _bounded((test.X, test.y)))

    def origins(self, items: np.ndarray) -> dict[str, np.ndarray]:
        """For a record: which item, group and cluster each answer was about."""
        return {
            "item": self.places[items].astype(np.int32),
            "group": self.groups[items].astype(np.int32),
            "cluster": self.clusters[items].astype(np.int32),
        }

    def _sides(self, seed: int) -> tuple[np.ndarray, np.ndarray]:
        """The items to train on, and those to test on. Too many test items are thinned out."""
        seed = 0 if self.training else seed
        if seed not in self._splits:
            X, y = self.items.X, self.items.y
            held_out = np.ones(len(y), bool) if self.training else self._held_out(seed)
            tested = np.flatnonzero(held_out)
            size, count = sum(X[index].size for index in tested), len(tested)
            if size > MAX_TEST_VALUES:
                tested = tested[_by_class(y[tested], 0.9 * MAX_TEST_VALUES / size, seed)]
                message = "To save memory, a random %d of the %d test items are used."
                log.warning(message, len(tested), count)
            self._splits[seed] = np.flatnonzero(~held_out), tested
        return self._splits[seed]

    def _held_out(self, seed: int) -> np.ndarray:
        X, y = self.items.X, self.items.y
        classes, counts = np.unique(y, return_counts=True)
        if counts.min() < 2:
            lone = classes[counts.argmin()].item()
            place = self.items.places[y.tolist().index(lone)]
            raise InputError(
                f"{place}: it is the only item of class {lone!r}, and a split needs two."
            )
        share = min(1 / FOLDS, 0.9 * MAX_TEST_VALUES / sum(frames.size for frames in X))
        if self.groups.max() + 1 == len(y):
            return _by_class(y, share, seed)
        held_out = _by_group(y, self.groups, share, seed)
        if held_out is None:
            problem = (
                f"No split of the {self.groups.max() + 1} groups has every class on both sides."
            )
            remedy = "Each class needs at least two separate recordings."
            raise InputError(" ".join([problem, *self.remarks, remedy]))
        return held_out


def _unseen(test: Labelled, data: Labelled) -> tuple[np.ndarray, list[str]]:
    """The test items that share no frames with the training set, and a remark on any others."""
    hosts = len(data.X)
    pairs = sharing_pairs([*data.X, *test.X], data.waveforms, hosts)
    seen = {max(pair) - hosts: min(pair) for pair in pairs}
    kept = np.delete(np.arange(len(test.X)), list(seen))
    if not seen:
        return kept, []
    first = min(seen)
    remark = (
        f"{len(seen):,} of the {len(test.X):,} test items share frames with training items, as "
        f"{test.places[first]} does with {data.places[seen[first]]}."
    )
    if set(test.y[kept].tolist()) != set(test.y.tolist()):
        raise InputError(f"{remark} Without them a class is missing. Test on other recordings.")
    return kept, [f"{remark} They are left out."]


def _bounded(test: Dataset) -> Dataset:
    size = sum(frames.size for frames in test[0])
    if size > MAX_TEST_VALUES:
        raise InputError(
            f"The test items hold {size:,} values; the limit is {MAX_TEST_VALUES:,}. Test on "
            "fewer, or fit the model yourself: a trained one has no such limit."
        )
    return test


def _by_class(y: np.ndarray, share: float, seed: int) -> np.ndarray:
    """At least one item of every class, which scikit-learn's stratified split does not promise."""
    rng = np.random.default_rng(seed)
    held_out = np.zeros(len(y), dtype=bool)
    for label in np.unique(y):
        members = rng.permutation(np.flatnonzero(y == label))
        held_out[members[: max(1, round(share * len(members)))]] = True
    return held_out


def _by_group(y: np.ndarray, groups: np.ndarray, share: float, seed: int) -> np.ndarray | None:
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
    return None
