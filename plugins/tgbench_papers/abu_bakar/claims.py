"""The experiments behind claims.yaml: with the chapter's optimiser, and with a variant."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import tgbench
from tgbench_papers import claim_files
from tgbench_papers.abu_bakar import experiments, figures, measures

# A run is "EXPERIMENT NET HIDDEN".
EXPERIMENTS: dict[str, tuple[Any, str, dict[str, Any]]] = {
    "exp1": (experiments.numeric, "numeric-all", {}),
    "exp2x": (experiments.numeric, "numeric-x", {}),
    "exp2y": (experiments.numeric, "numeric-y", {}),
    "exp3": (experiments.syllables, "vot-separate", {}),
    "exp4": (experiments.syllables, "vot-overlap", {}),
    "extrapolation": (experiments.syllables, "vot-overlap", {"held_out": (1, 7)}),
    "ba-wa": (experiments.syllables, "ba-wa", {}),
}
# The chapter gives neither the range of the first weights nor when its optimiser restarts.
_CG = {"optimizer": "cg", "tol": 1e-4, "max_iter": 2000}
PAPER = {
    "weights within 0.5": _CG | {"init_range": 0.5},
    "weights within 1": _CG | {"init_range": 1.0},
    "restart every 100": _CG | {"init_range": 0.5, "restart": 100},
}
VARIANT = {"clipped Adam": {"optimizer": "adam", "learning_rate": 0.015, "max_iter": 3000}}
# The reading with the lowest training error, where that is not the first. docs/replication.md
# has them all.
BEST = dict.fromkeys(["exp2y", "exp3", "ba-wa"], "restart every 100")


def claims() -> Iterator[tgbench.Claim]:
    def under(optimisers: dict[str, dict[str, Any]]) -> Iterator[tgbench.Claim]:
        readings = partial(_readings, optimisers)
        return claim_files.read("abu-bakar", Path(__file__).parent, readings, measures, figures)

    for claim, variant in zip(under(PAPER), under(VARIANT), strict=True):
        yield claim
        yield replace(
            variant,
            id=f"{claim.id}+adam",
            statement=f"{claim.statement} (Variant: trained with clipped Adam.)",
            figures={
                f"{name}-adam": draw
                for name, draw in claim.figures.items()
                if "stimuli" not in name
            },
        )


def _readings(optimisers: dict[str, dict[str, Any]], *runs: str) -> claim_files.Readings:
    best = BEST.get(runs[0].split()[0])
    return {
        name: [_experiment(run, name, optimisers[name]) for run in runs]
        for name in sorted(optimisers, key=lambda name: name != best)
    }


def _experiment(run: str, reading: str, settings: dict[str, Any]) -> tgbench.Experiment:
    experiment, net, hidden = run.split()
    function, task, extra = EXPERIMENTS[experiment]
    params = {
        "task": tgbench.load_task(task),
        "net": net,
        "hidden": int(hidden),
        **extra,
        **settings,
    }
    return tgbench.Experiment(f"abu-bakar {run}, {reading}", function, params)
