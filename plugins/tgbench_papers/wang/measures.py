"""The numbers that the criteria of claims.yaml speak of."""

from collections.abc import Sequence

from tgbench import Arrays

ACTIVE = 0.1  # the least standard deviation over time of a hidden unit that counts


def scores(names: Sequence[str], run: Arrays) -> dict[str, float]:
    return {name: float(run[name]) for name in names}


def weights(run: Arrays) -> dict[str, float]:
    plain, modified = run["weights"].tolist()
    return {"Elman": plain, "modified": modified, "ratio": plain / modified}


def training_time(run: Arrays) -> dict[str, float]:
    plain, modified = run["seconds"].tolist()
    return {"ratio": plain / modified}


def activity(run: Arrays) -> dict[str, float]:
    active = run["activity"] >= ACTIVE
    ever = int(active.any(axis=0).sum())
    always = int(active.all(axis=0).sum())
    return {"active units": ever, "share active at every rate": always / max(ever, 1)}


def accuracies(place: int, run: Arrays) -> dict[str, float]:
    normal, slow, normal_slow, slow_normal = 100 * run["right"][place].mean(axis=1)
    return {"training": (normal + slow) / 2, "normal-slow": normal_slow, "slow-normal": slow_normal}


def dig(run: Arrays) -> dict[str, float]:
    right = run["dig right"]  # by place and tempo; the last two tempos are the splices
    return {"phonemes right of 12": right.sum(), "spliced finals right of 2": right[2, 2:].sum()}
