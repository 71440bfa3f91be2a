"""The experiments behind claims.yaml: with the chapter's optimiser, and with a variant."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import tgbench
from tgbench_papers import claim_files
from tgbench_papers.abu_bakar import experiments, figures, measures
from tgbench_papers.claim_files import Outcome, Readings

Training = Mapping[str, str | float]  # parameters of RBPTTRegressor


@dataclass(frozen=True)
class Design:
    """One of the chapter's experiments, for any net. `held_out` replaces the task's own rates."""

    function: Callable[..., Outcome]
    task: str
    held_out: Sequence[int] = ()


DESIGNS = {
    "exp1": Design(experiments.numeric, "numeric-all"),
    "exp2x": Design(experiments.numeric, "numeric-x"),
    "exp2y": Design(experiments.numeric, "numeric-y"),
    "exp3": Design(experiments.syllables, "vot-separate"),
    "exp4": Design(experiments.syllables, "vot-overlap"),
    "extrapolation": Design(experiments.syllables, "vot-overlap", held_out=(1, 7)),
    "ba-wa": Design(experiments.syllables, "ba-wa"),
}
# The chapter gives neither the range of the first weights nor when its optimiser restarts.
_CONJUGATE_GRADIENT: Training = {"optimizer": "cg", "tol": 1e-4, "max_iter": 2000}
PAPER: dict[str, Training] = {
    "weights within 0.5": {**_CONJUGATE_GRADIENT, "init_range": 0.5},
    "weights within 1": {**_CONJUGATE_GRADIENT, "init_range": 1.0},
    "restart every 100": {**_CONJUGATE_GRADIENT, "init_range": 0.5, "restart": 100},
}
VARIANT: dict[str, Training] = {
    "clipped Adam": {"optimizer": "adam", "learning_rate": 0.015, "max_iter": 3000}
}
# The reading with the lowest training error, where that is not the first. docs/replication.md
# has them all.
BEST = dict.fromkeys(["exp2y", "exp3", "ba-wa"], "restart every 100")


class Run(NamedTuple):
    design: str
    net: str
    hidden: int

    @classmethod
    def parse(cls, text: str) -> "Run":
        """claims.yaml writes one as "exp1 A 30"."""
        design, net, hidden = text.split()
        return cls(design, net, int(hidden))


def claims() -> Iterator[tgbench.Claim]:
    for claim, variant in zip(_claims_with(PAPER), _claims_with(VARIANT), strict=True):
        yield claim
        # The stimuli do not depend on the optimiser, so they are drawn once.
        drawings = {
            f"{name}-adam": draw for name, draw in claim.figures.items() if "stimuli" not in name
        }
        yield replace(
            variant,
            id=f"{claim.id}+adam",
            statement=f"{claim.statement} (Variant: trained with clipped Adam.)",
            figures=drawings,
        )


def _claims_with(trainings: Mapping[str, Training]) -> Iterator[tgbench.Claim]:
    readings = partial(_readings, trainings)
    return claim_files.read("abu-bakar", Path(__file__).parent, readings, measures, figures)


def _readings(trainings: Mapping[str, Training], *texts: str) -> Readings:
    runs = [Run.parse(text) for text in texts]
    readings = {
        reading: [_experiment(run, reading, training) for run in runs]
        for reading, training in trainings.items()
    }
    return claim_files.best_first(readings, BEST.get(runs[0].design))


def _experiment(run: Run, reading: str, training: Training) -> tgbench.Experiment:
    design = DESIGNS[run.design]
    task = tgbench.load_task(design.task)
    params: dict[str, object] = {"task": task, "net": run.net, "hidden": run.hidden, **training}
    if design.held_out:
        params["held_out"] = design.held_out
    name = f"abu-bakar {run.design} {run.net} {run.hidden}, {reading}"
    return tgbench.Experiment(name, design.function, params, self_contained=True)
