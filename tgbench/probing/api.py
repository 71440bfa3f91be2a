"""The call behind `tgbench probe`."""

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import joblib
import numpy as np

from tgbench.api import choices
from tgbench.audit import CALIBRATION_MODELS
from tgbench.contracts.suite import Choice
from tgbench.errors import InputError
from tgbench.formats.arrays import from_arrays
from tgbench.formats.labelled import Labelled
from tgbench.probing.recorded import RESTS, RecordedTask, TimingTwin
from tgbench.probing.splitting import splitter
from tgbench.results import Results
from tgbench.running.entrants import enter
from tgbench.running.execution import Settings
from tgbench.running.planning import run_all, seed_list
from tgbench.scoring.controls import LENGTH_CONTROL

log = logging.getLogger("tgbench")


def probe(
    estimator: Any,
    X: Any,
    y: Any,
    *,
    test: tuple[Any, Any] | None = None,
    groups: Any = None,
    channels_first: bool | None = None,
    name: str = "data",
    seeds: int | Iterable[int] = 3,
    **settings: Any,
) -> Results:
    """Over which stretches is a classifier safe on these sequences, and does it notice rhythm?

    `estimator` is one model or several, as for `tgbench.run`, whose keyword arguments `settings`
    are. `test` is (X, y); without it the items are split by class, keeping `groups` together.
    """
    data = from_arrays(X, y, groups, channels_first)
    held_out = from_arrays(*test, None, channels_first, "test X") if test else None
    how = Settings(**{"out": Path("results/probe"), **settings})
    results = evaluate_data(
        estimator, data, held_out, name, seeds, how, "tgbench.probe() from Python"
    )
    if how.out is not None:
        results.save(how.out)
    return results


def evaluate_data(
    models: Any,
    data: Labelled,
    test: Labelled | None,
    name: str,
    seeds: int | Iterable[int],
    settings: Settings,
    command: str,
) -> Results:
    split, usual = splitter(data, test), np.median([len(frames) for frames in data.X])
    # A stretch that would leave the usual item's short rest less than a frame is no fair test.
    stretches = [s for s in RecordedTask.stretches if s * max(1, round(RESTS[0] * usual)) >= 1]
    if stretches[0] > RecordedTask.stretches[0]:
        log.info("Items of %g frames are too short for stretches below %g.", usual, stretches[0])
    # Other data under the same name are another version, and so are never mixed with these.
    contents = [(each.X, each.y, each.groups) for each in (data, test) if each]
    version = int(joblib.hash(contents)[:7], 16)
    shared: dict[str, Any] = {"split": split, "stretches": stretches, "version": version}
    tasks = [
        RecordedTask(name=name, description="Your labels, under stretches and warps.", **shared),
        TimingTwin(
            name=f"{name}-timing", description="Which of two inserted rests is longer.", **shared
        ),
    ]
    entrants = enter(
        [*choices(models), Choice(CALIBRATION_MODELS["length only"], label=LENGTH_CONTROL)]
    )
    if unable := [each.info.label for each in entrants if "classification" not in each.programs]:
        raise InputError(f"A probe needs classifiers, and {unable[0]} is none.")
    return Results(*run_all(entrants, tasks, seed_list(seeds), settings, command))
