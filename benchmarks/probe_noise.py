"""How many of 200 sets of noise get a safe range from a probe, with its default 3 seeds."""

import logging
from collections import Counter
from collections.abc import Iterator

import numpy as np
from scipy.ndimage import gaussian_filter1d

import tgbench
from benchmarks.probe_answers import in_this_process

SETS, ITEMS, FRAMES = 200, 93, 40
MODELS = ("template-stretch", "dtw")


def rows() -> Iterator[dict[str, str]]:
    logging.disable()
    counts = Counter({f"{model} gets a safe range": 0 for model in MODELS})
    for seed in range(SETS):
        rng = np.random.default_rng(seed)
        X = gaussian_filter1d(rng.normal(0, 4, (ITEMS, FRAMES)), 2).round(2)
        with in_this_process():
            found = tgbench.probe(MODELS, X, np.resize(["a", "b"], ITEMS), out=None).to_dict()
        for row in found["models"]:
            counts[f"{row['model']} gets a safe range"] += bool(
                row["tasks"]["data"]["safe_stretches"]
            )
        counts["the labels get a cue"] += bool(found["tasks"][0]["labels_depend_on"])
    for what, count in counts.items():
        yield {"wrong answer": what, "sets": f"{count} of {SETS}"}
