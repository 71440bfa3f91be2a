"""Whether a probe gives known models their known answers, on generated and on recorded data."""

import logging
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from typing import Any
from unittest import mock

from aeon.datasets import load_classification

import tgbench
from tgbench.execution.in_process import InProcessExecutor

GENERATED = ("rhythm", "laps", "voicing", "order", "route", "syllable-order")
RECORDED = (
    "ArrowHead",
    "BasicMotions",
    "GunPoint",
    "ItalyPowerDemand",
    "JapaneseVowels",
    "PickupGestureWiimoteZ",
    "UnitTest",
)
MODELS = {
    "template-stretch": "template-stretch",
    "dtw": "dtw",
    "padded": tgbench.audit.CALIBRATION_MODELS["padded neighbour"],
    "constant": tgbench.audit.CALIBRATION_MODELS["constant"],
}

Entry = dict[str, Any]  # a model's, on one task

# For each model: whether its entries for the labels and for the twin are what they must be.
KNOWN: dict[str, Callable[[Entry, Entry], bool]] = {
    "template-stretch": lambda labels, twin: (
        twin["verdict"] == "rate" and (labels["safe_stretches_if_whole"] or [1, 1])[1] == 4
    ),
    "dtw": lambda labels, twin: twin["verdict"] == "not learned" and twin["stretch"] < 0.2,
    "padded": lambda labels, twin: twin["verdict"] != "rate",
    "constant": lambda labels, twin: not labels["safe_stretches"] and not twin["safe_stretches"],
}


def in_this_process() -> AbstractContextManager:
    """Spares each of many small probes the start of a worker."""
    return mock.patch("tgbench.probing.running.open_executor", lambda _: InProcessExecutor())


def rows() -> Iterator[dict[str, str]]:
    logging.disable()
    for name in GENERATED:
        task = tgbench.load_task(name)
        yield _row(f"{name} ({task.cue})", *task.train(0))
    for name in RECORDED:
        train, test = (load_classification(name, split) for split in ("train", "test"))
        yield _row(name, *train, test=test, channels_first=True)


def _row(name: str, X: Any, y: Any, **options: Any) -> dict[str, str]:
    with in_this_process():
        found = tgbench.probe(MODELS, X, y, seeds=1, out=None, **options).to_dict()
    row = {"data": name, "labels depend on": str(found["tasks"][0]["labels_depend_on"])}
    entries = {each["model"]: each["tasks"] for each in found["models"]}
    for model, is_right in KNOWN.items():
        labels, twin = entries[model]["data"], entries[model]["data-timing"]
        if labels["test_items"] < 30:
            row[model] = "too few items" if labels["verdict"] == "inconclusive" else "MISS"
        else:
            row[model] = "as known" if is_right(labels, twin) else "MISS"
        if row[model] == "MISS":
            row[model] += f": {labels['reason'] or labels['safe_stretches_if_whole']}, twin "
            row[model] += f"{twin['seen']:.2f} and {twin['stretch']:.2f}"
    return row
