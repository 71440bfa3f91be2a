"""The experiments behind claims.yaml, under each reading that the text allows."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import tgbench
from tgbench_papers import claim_files
from tgbench_papers.claim_files import Outcome, Readings
from tgbench_papers.wang import experiments, figures, measures, phonemes
from tgbench_papers.wang.experiments import Stage


@dataclass(frozen=True)
class Net:
    """A network and its training, as a figure's caption gives them."""

    task: str
    stages: Sequence[Stage]
    init_range: float
    trained: Sequence[str] = ("base", "triple")
    contexts: int = 1


@dataclass(frozen=True)
class Reading:
    """The text leaves open whether an iteration shows one sequence or both, and whether the
    squared error is halved, which is the same as halving the learning rate."""

    sequences_per_iteration: int
    gradient_factor: float


@dataclass(frozen=True)
class Teaching:
    """For the nets of section 5: an absent phoneme's target, and the learning rates in turn."""

    off: float
    learning_rates: Sequence[float]


NETS = {
    "fig5": Net("folded-sine", [Stage(4, 20_000, 0.1)], init_range=2.5, trained=("base",)),
    "fig6": Net(
        "folded-sine",
        [Stage(6, 60_000, 0.1), Stage(6, 40_000, 0.05), Stage(10, 20_000, 0.01)],
        init_range=2.5,
    ),
    "fig10": Net(
        "diamond-hexagon",
        [Stage(40, 10_000, 0.1), Stage(40, 35_000, 0.05), Stage(40, 15_000, 0.02)],
        init_range=0.2,
    ),
    "fig11": Net("diamond-hexagon", [Stage(8, 34_000, 0.05)], init_range=0.5, contexts=3),
    "16-units": Net("diamond-hexagon", [Stage(16, 34_000, 0.05)], init_range=0.5, contexts=3),
}
READINGS = {
    "both sequences, half error": Reading(sequences_per_iteration=2, gradient_factor=1),
    "both sequences, whole error": Reading(sequences_per_iteration=2, gradient_factor=2),
    "one sequence, half error": Reading(sequences_per_iteration=1, gradient_factor=1),
    "one sequence, whole error": Reading(sequences_per_iteration=1, gradient_factor=2),
}
# For section 5 the paper gives no schedule, and leaves the targets to another paper.
PHONEME_READINGS = {
    "targets -1 and 1, falling rate": Teaching(-1, (0.1, 0.05, 0.02)),  # the rates of Fig. 10
    "targets -1 and 1, rate 0.1": Teaching(-1, (0.1, 0.1, 0.1)),
    "targets -1 and 1, rate 0.03": Teaching(-1, (0.03, 0.03, 0.03)),
    "targets 0 and 1, falling rate": Teaching(0, (0.1, 0.05, 0.02)),
    "targets 0 and 1, rate 0.03": Teaching(0, (0.03, 0.03, 0.03)),
}
PHONEME_EPOCHS = 1000  # at each of the learning rates
STIMULI: dict[str, claim_files.Stimuli] = {
    "folded-sine": "exact",
    "diamond-hexagon": "reconstructed",
    "cvc": "synthesised",
}
# The reading with the lowest training error, where that is not the first. docs/replication.md
# has them all.
BEST = {
    "fig5": "one sequence, whole error",
    "fig6": "both sequences, whole error",
    "fig10": "both sequences, whole error",
}


def claims() -> Iterator[tgbench.Claim]:
    return claim_files.read("wang", Path(__file__).parent, _readings, STIMULI, measures, figures)


def _readings(run: str) -> Readings:
    readings = {}

    def add(reading: str, function: Callable[..., Outcome], task: str, **params: object) -> None:
        params["task"] = tgbench.load_task(task)
        name = f"wang {run}, {reading}"
        readings[reading] = [tgbench.Experiment(name, function, params, self_contained=True)]

    if run == "template_control":
        add("the only one", experiments.template_control, "folded-sine")
    elif run == "cost":
        compared = [NETS["fig10"], NETS["fig11"]]
        nets = [(net.stages[0].hidden, net.contexts) for net in compared]
        add("the only one", experiments.cost, "diamond-hexagon", nets=nets)
    elif run == "cvc":
        for name, teaching in PHONEME_READINGS.items():
            add(name, phonemes.phonemes, "cvc", epochs=PHONEME_EPOCHS, **asdict(teaching))
    else:
        net = NETS[run]
        for name, reading in READINGS.items():
            if reading.sequences_per_iteration <= len(net.trained):
                add(name, experiments.trajectory, **asdict(net), **asdict(reading))
    return claim_files.best_first(readings, BEST.get(run))
