"""Finds items that share frames: copies, and overlapping windows of one recording."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from tgbench.probing.traces import Tracer, tracers

MOST_CANDIDATES = 32  # for one item; those beyond are linked through the others


def sharing_pairs(
    X: Sequence[np.ndarray], waveforms: bool, hosts: int | None = None
) -> list[tuple[int, int]]:
    """Pairs in which one item starts within the other, and they agree until either ends.

    With `hosts`, only pairs of one of the first `hosts` items and one of the others.
    """
    return [pair for tracer in tracers(X, waveforms) for pair in _pairs(X, tracer, hosts)]


def _pairs(X: Sequence[np.ndarray], tracer: Tracer, hosts: int | None) -> list[tuple[int, int]]:
    width, anchors = tracer.width, {}
    for number, item in enumerate(X):
        values, frames = tracer.trace(item)
        if (step := _first_telling_run(values, tracer)) is not None:
            anchors[number] = frames[step], int(_run_hashes(values[step : step + width], width)[0])
    if not anchors:
        return []
    wanted = np.unique(np.array([key for _, key in anchors.values()], dtype=np.uint64))
    places: dict[tuple[int, bool], list[tuple[int, int]]] = defaultdict(list)
    for number, item in enumerate(X):
        values, frames = tracer.trace(item)
        hashes = _run_hashes(values, width)
        nearest = wanted[np.minimum(wanted.searchsorted(hashes), len(wanted) - 1)]
        for step in np.flatnonzero(nearest == hashes).tolist():
            places[int(hashes[step]), number < (hosts or 0)].append((frames[step], number))
    for own in places.values():
        own.sort()

    pairs = []
    for number, (start, key) in anchors.items():
        candidates = places[key, hosts is not None and number >= hosts]
        # Between two sets no chain of pairs stands in for a missed one, so the hosts try all.
        most = None if number < (hosts or 0) else MOST_CANDIDATES
        for position, other in candidates[:most]:
            if other != number and _agree(X[other], X[number], position - start, tracer):
                pairs.append((other, number))
    return pairs


def joined(groups: np.ndarray, pairs: Sequence[tuple[int, int]]) -> np.ndarray:
    """A number for each item, the same within a group and within a pair."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    first, second = groups[np.array(pairs)].T
    size = groups.max() + 1
    links = coo_array((np.ones(len(pairs)), (first, second)), shape=(size, size))
    return connected_components(links, directed=False)[1][groups]


def _first_telling_run(item: np.ndarray, tracer: Tracer) -> int | None:
    width = tracer.width
    if len(np.unique(item)) < tracer.variety:
        return None
    first_change = int((item[1:] != item[:-1]).any(axis=1).argmax())
    for start in range(first_change, len(item) - width + 1, width - 1):
        run = item[start : start + width]
        if len(set(run[1:][run[1:] != run[:-1]].tolist())) >= tracer.variety:
            return start
    return None


def _run_hashes(item: np.ndarray, width: int) -> np.ndarray:
    """One for each run of `width` frames. Adding 0 makes -0.0 and 0.0 one value."""
    bits = (item.astype(np.float64) + 0.0).view(np.uint64)
    bits ^= bits >> np.uint64(32)
    odd = np.uint64(0x9E3779B97F4A7C15)
    frames = (bits * np.cumprod(np.full(item.shape[1], odd))).sum(axis=1)
    count = max(0, len(item) - width + 1)
    hashes = np.zeros(count, dtype=np.uint64)
    for offset in range(width):
        hashes = (hashes ^ (hashes >> np.uint64(29))) * odd + frames[offset : offset + count]
    return hashes


def _agree(first: np.ndarray, second: np.ndarray, lag: int, tracer: Tracer) -> bool:
    """Wherever both have frames, if `second` starts `lag` frames into `first`."""
    shorter = min(len(first), len(second))
    first, second = first[max(0, lag) :], second[max(0, -lag) :]
    shared = min(len(first), len(second))
    return tracer.agree(first[:shared], second[:shared], shorter)
