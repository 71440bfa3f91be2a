"""The numbers that the criteria of claims.yaml speak of."""

from collections.abc import Sequence

import numpy as np

from tgbench import Arrays

# A unit's activity is its standard deviation over time. It counts from this share of the largest.
ACTIVE = 0.5


def scores(names: Sequence[str], run: Arrays) -> dict[str, float]:
    return {name: float(run[name]) for name in names}


def ratio(name: str, run: Arrays) -> dict[str, float]:
    plain, modified = run[name].tolist()
    return {"Elman": plain, "modified": modified, "ratio": plain / modified}


def active_units(run: Arrays) -> dict[str, float]:
    activity = run["activity"].mean(axis=0)
    return {"active units": (activity >= ACTIVE * activity.max()).sum()}


def same_units(run: Arrays) -> dict[str, float]:
    """How alike the units' activities are in the two tests in which they differ most.

    A correlation needs no threshold, and is not high just because every unit is active.
    """
    return {"least correlation": np.corrcoef(run["activity"]).min()}


def place_fitted(place: int, run: Arrays) -> bool:
    return bool(run["fitted"][place])


def accuracies(place: int, run: Arrays) -> dict[str, float]:
    normal, slow, normal_slow, slow_normal = 100 * run["right"][place].mean(axis=1)
    return {"training": (normal + slow) / 2, "normal-slow": normal_slow, "slow-normal": slow_normal}


def dig(run: Arrays) -> dict[str, float]:
    right = run["dig right"]  # by place and tempo; the last two tempos are the splices
    return {"phonemes right of 12": right.sum(), "spliced finals right of 2": right[2, 2:].sum()}
