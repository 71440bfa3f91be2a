"""1-NN DTW, 50 queries against 100 templates of 40 to 120 frames, in milliseconds."""

from collections.abc import Iterator

import numpy as np
from aeon.classification.distance_based import KNeighborsTimeSeriesClassifier as Aeon
from dtaidistance import dtw, dtw_ndim
from tslearn.neighbors import KNeighborsTimeSeriesClassifier as Tslearn
from tslearn.utils import to_time_series_dataset

from benchmarks.timing import best_seconds
from tgbench_models import DTWClassifier


def with_dtaidistance(X: list[np.ndarray], queries: list[np.ndarray]) -> np.ndarray:
    """The best distance so far lets its C code abandon a template early."""
    univariate = X[0].shape[1] == 1
    distance = dtw.distance_fast if univariate else dtw_ndim.distance_fast
    X, queries = ([x[:, 0] if univariate else x for x in group] for group in (X, queries))
    nearest = []
    for query in queries:
        best = (np.inf, 0)
        for index, template in enumerate(X):
            limit = None if best[0] == np.inf else best[0]
            best = min(best, (distance(query, template, max_dist=limit, use_pruning=False), index))
        nearest.append(best[1])
    return np.array(nearest)


def row(channels: int) -> dict[str, str]:
    rng = np.random.default_rng(channels)
    X, queries = (
        [rng.normal(size=(rng.integers(40, 121), channels)).cumsum(axis=0) for _ in range(count)]
        for count in (100, 50)
    )
    y = np.arange(len(X))  # a class for each template, so that the sides must pick the same one
    flipped = [[x.T.copy() for x in group] for group in (X, queries)]
    padded = [to_time_series_dataset(group) for group in (X, queries)]
    sides = {
        "tgbench": lambda: DTWClassifier().fit(X, y).predict(queries),
        "aeon": lambda: Aeon(distance="dtw").fit(flipped[0], y).predict(flipped[1]),
        "tslearn": lambda: Tslearn(1, metric="dtw").fit(padded[0], y).predict(padded[1]),
        "dtaidistance": lambda: with_dtaidistance(X, queries),
    }
    for call in sides.values():
        np.testing.assert_array_equal(call(), sides["tgbench"]())
    mine, *theirs = times = [best_seconds(call, repeats=3) for call in sides.values()]
    return {
        "channels": str(channels),
        **{side: f"{1e3 * seconds:,.1f}" for side, seconds in zip(sides, times, strict=True)},
        "against the fastest": f"{min(theirs) / mine:.1f}×",
    }


def rows() -> Iterator[dict[str, str]]:
    return map(row, (1, 6, 12))
