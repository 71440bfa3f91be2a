"""The experiments behind claims.yaml, under each reading that the text allows."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import tgbench
from tgbench_papers import claim_files
from tgbench_papers.wang import experiments, figures, measures

BOTH = ("base", "triple")
# The task, the trained rates, the stages, the weights' range and the contexts, from the captions.
NETS: dict[str, tuple[Any, ...]] = {
    "fig5": ("folded-sine", ("base",), [(4, 20_000, 0.1)], 2.5, 1),
    "fig6": (
        "folded-sine",
        BOTH,
        [(6, 60_000, 0.1), (6, 40_000, 0.05), (10, 20_000, 0.01)],
        2.5,
        1,
    ),
    "fig10": (
        "diamond-hexagon",
        BOTH,
        [(40, 10_000, 0.1), (40, 35_000, 0.05), (40, 15_000, 0.02)],
        0.2,
        1,
    ),
    "fig11": ("diamond-hexagon", BOTH, [(8, 34_000, 0.05)], 0.5, 3),
    "16-units": ("diamond-hexagon", BOTH, [(16, 34_000, 0.05)], 0.5, 3),
}
# The text leaves open whether an iteration shows one sequence or both, and whether the squared
# error is halved, which is the same as halving the learning rate.
READINGS = {
    "both sequences, half error": (2, 1),
    "both sequences, whole error": (2, 2),
    "one sequence, half error": (1, 1),
    "one sequence, whole error": (1, 2),
}
PHONEME_RATES = (0.1, 0.03, 0.3)
# The reading with the lowest training error, where that is not the first. docs/replication.md
# has them all.
BEST = {
    "fig5": "one sequence, whole error",
    **dict.fromkeys(["fig10", "fig11", "16-units"], "both sequences, whole error"),
    "cvc": "learning rate 0.03",
}


def claims() -> Iterator[tgbench.Claim]:
    return claim_files.read("wang", Path(__file__).parent, _readings, measures, figures)


def _readings(run: str) -> claim_files.Readings:
    options: dict[str, dict[str, Any]]
    function: Any
    if run in NETS:
        task, trained, stages, init_range, contexts = NETS[run]
        function = experiments.trajectory
        fixed = {
            "trained": trained,
            "stages": stages,
            "init_range": init_range,
            "contexts": contexts,
        }
        options = {
            name: fixed | {"sequences_per_iteration": sequences, "gradient_factor": factor}
            for name, (sequences, factor) in READINGS.items()
            if sequences <= len(trained)
        }
    elif run == "cvc":
        task, function = "cvc", experiments.phonemes
        options = {f"learning rate {rate}": {"learning_rate": rate} for rate in PHONEME_RATES}
    else:
        task = "folded-sine" if run == "template_control" else "diamond-hexagon"
        function, options = getattr(experiments, run), {"the only one": {}}
    stimuli = {"task": tgbench.load_task(task)}
    return {
        name: [tgbench.Experiment(f"wang {run}, {name}", function, stimuli | options[name])]
        for name in sorted(options, key=lambda name: name != BEST.get(run))
    }
