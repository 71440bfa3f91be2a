"""The two tasks that a probe makes of a user's data."""

import logging

import joblib
import numpy as np

from tgbench.contracts.reader import Labelled
from tgbench.probing.recorded import RESTS, RecordedTask, TimingTwin
from tgbench.probing.splitting import splitter

log = logging.getLogger("tgbench")


def probe_tasks(data: Labelled, test: Labelled | None, name: str) -> list[RecordedTask]:
    split, stretches = splitter(data, test), _fair_stretches(data)
    # Other data under the same name are another version, and so are never mixed with these.
    contents = [(each.X, each.y, each.groups) for each in (data, test) if each]
    version = int(joblib.hash(contents)[:7], 16)
    return [
        RecordedTask(
            name=name,
            description="Your labels, under stretches and warps.",
            split=split,
            stretches=stretches,
            version=version,
        ),
        TimingTwin(
            name=f"{name}-timing",
            description="Which of two inserted rests is longer.",
            split=split,
            stretches=stretches,
            version=version,
        ),
    ]


def _fair_stretches(data: Labelled) -> list[float]:
    """Not one that would leave the usual item's short rest less than a frame."""
    usual = float(np.median([len(frames) for frames in data.X]))
    short_rest = max(1, round(RESTS[0] * usual))
    stretches = [each for each in RecordedTask.stretches if each * short_rest >= 1]
    if len(stretches) < len(RecordedTask.stretches):
        log.info("Items of %g frames are too short for stretches below %g.", usual, stretches[0])
    return stretches
