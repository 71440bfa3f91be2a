"""From experiments' arrays to a status for each claim."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from tgbench.contracts.claim import Arrays, Claim
from tgbench.scoring.marks import reaches

REPLICATED, PARTLY = 0.7, 0.2  # the least share of the judged seeds that must meet the criterion
FITTED = 0.5  # the least share of seeds that must fit; fewer are a lucky sample

JobName = tuple[str, int]  # an experiment's name, and a seed


class Status(StrEnum):
    REPLICATED = "replicated"
    PARTLY = "partly"
    NOT_REPLICATED = "not replicated"
    NOT_TESTABLE = "not testable"


@dataclass(frozen=True)
class Reading:
    """One reading of the text over all seeds.

    `judged` counts the seeds that ran and fitted, and `measured` and `passing` are of those.
    `errors` has one for each seed with a failed job. `runs` holds the first experiment's arrays
    of the judged seeds, or of all that ran if none was judged.
    """

    name: str
    measured: Mapping[str, float | None]
    passing: int
    judged: int
    seeds: int
    errors: Sequence[str]
    training_error: float
    runs: Sequence[Arrays]

    @property
    def text(self) -> str:
        parts = []
        for name, value in self.measured.items():
            parts.append(f"{name} none" if value is None else f"{name} {round(value, 2):zg}")
        return ", ".join(parts) or "nothing"


@dataclass(frozen=True)
class Verdict:
    claim: Claim
    readings: Sequence[Reading]

    @property
    def chosen(self) -> Reading:
        return min(self.readings, key=lambda reading: reading.training_error)

    @property
    def reason(self) -> str | None:
        """Why the claim is not testable, or None."""
        chosen = self.chosen
        if chosen.errors:
            failed = f"{len(chosen.errors)} of {chosen.seeds} seeds"
            return f"a job failed in {failed}: {chosen.errors[0]}"
        if not reaches(chosen.judged / chosen.seeds, FITTED):
            return f"only {chosen.judged} of {chosen.seeds} seeds fitted the training set"
        return None

    @property
    def status(self) -> str:
        if self.reason is not None:
            return Status.NOT_TESTABLE.value
        share = self.chosen.passing / self.chosen.judged
        if reaches(share, REPLICATED):
            return Status.REPLICATED.value
        return Status.PARTLY.value if reaches(share, PARTLY) else Status.NOT_REPLICATED.value


def weigh(
    claim: Claim,
    arrays: Mapping[JobName, Arrays],
    seeds: Sequence[int],
    errors: Mapping[JobName, str] | None = None,
) -> Verdict:
    """A job without `arrays` has failed, and `errors` says why."""
    readings = [_weigh_reading(claim, name, arrays, seeds, errors or {}) for name in claim.readings]
    return Verdict(claim, readings)


def _weigh_reading(
    claim: Claim,
    name: str,
    arrays: Mapping[JobName, Arrays],
    seeds: Sequence[int],
    errors: Mapping[JobName, str],
) -> Reading:
    ran, failures = [], []
    for seed in seeds:
        jobs = [(experiment.name, seed) for experiment in claim.readings[name]]
        failed = [job for job in jobs if not arrays.get(job)]
        if failed:
            failures.append(errors.get(failed[0], "it left no result"))
        else:
            ran.append([arrays[job] for job in jobs])
    ran.sort(key=_training_error)
    judged = [run for run in ran if claim.fitted is None or claim.fitted(*run)]
    measures = [claim.measure(*run) for run in judged]
    keys = measures[0] if measures else {}
    return Reading(
        name=name,
        measured={key: _median([each[key] for each in measures]) for key in keys},
        passing=sum(claim.holds(each) for each in measures),
        judged=len(judged),
        seeds=len(seeds),
        errors=failures,
        training_error=float(np.median([_training_error(run) for run in ran])) if ran else np.inf,
        runs=[run[0] for run in judged or ran],
    )


def _training_error(run: Sequence[Arrays]) -> float:
    return sum(float(arrays.get("training error", 0)) for arrays in run)


def _median(values: Sequence[float]) -> float | None:
    known = [value for value in values if np.isfinite(value)]
    return float(np.median(known)) if known else None
