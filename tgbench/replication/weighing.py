"""From experiments' arrays to a status for each claim."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from tgbench.contracts.claim import Arrays, Claim
from tgbench.scoring.marks import reaches

REPLICATED, PARTLY = 0.7, 0.2  # the least share of seeds that must meet the criterion


@dataclass(frozen=True)
class Reading:
    """One reading of the text over all seeds. `runs` holds the first experiment's arrays."""

    name: str
    measured: Mapping[str, float | None]
    passing: int
    seeds: int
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
    def status(self) -> str:
        share = self.chosen.passing / self.chosen.seeds
        if reaches(share, REPLICATED):
            return "replicated"
        return "partly" if reaches(share, PARTLY) else "not replicated"


def weigh(claim: Claim, arrays: Mapping[tuple[str, int], Arrays], seeds: Sequence[int]) -> Verdict:
    """`arrays` is by experiment and seed. A seed whose job failed counts against the claim."""
    readings = []
    for name, experiments in claim.readings.items():
        runs = [[arrays.get((each.name, seed)) or {} for each in experiments] for seed in seeds]
        runs = sorted(filter(all, runs), key=_training_error)
        measures = [claim.measure(*run) for run in runs]
        medians = {
            key: _median([each[key] for each in measures]) for key in next(iter(measures), {})
        }
        error = float(np.median(list(map(_training_error, runs)))) if runs else np.inf
        passing = sum(map(claim.holds, measures))
        readings.append(
            Reading(name, medians, passing, len(seeds), error, [run[0] for run in runs])
        )
    return Verdict(claim, readings)


def _training_error(run: Sequence[Arrays]) -> float:
    return sum(float(arrays.get("training error", 0)) for arrays in run)


def _median(values: Sequence[float]) -> float | None:
    known = [value for value in values if np.isfinite(value)]
    return float(np.median(known)) if known else None
