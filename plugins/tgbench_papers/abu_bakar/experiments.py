"""The chapter's experiments, each for net "A", "B" or "C"."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from tgbench_papers.abu_bakar.held_out import rotated
from tgbench_papers.abu_bakar.network import Judgement, PaperNet, judge, recognition_points
from tgbench_papers.abu_bakar.training import Training
from tgbench_papers.claim_files import Outcome
from tgbench_papers.identification import identification_curves
from tgbench_papers.starts import Trained
from tgbench_tasks.numeric import Numeric
from tgbench_tasks.syllables import Glide, Syllables

FIGURE_TYPES = ("132", "113", "131", "133")
CONTINUA_BY_TASK = {"vot-overlap": ("vot",), "ba-wa": ("transition", "transition+d")}


def numeric(seed: int, task: Numeric, net: str, hidden: int, training: Training) -> Outcome:
    """Experiments 1 and 2: train on the fast and slow strings, and test on the medium ones."""
    X, y = task.train()
    medium, medium_labels = task.test(task.conditions[-1])
    # The test strings have no say in whether a net has fitted.
    training_points = recognition_points(X, y)
    medium_points = recognition_points(X + medium, [*y, *medium_labels])[len(X) :]

    def fits(candidate: PaperNet) -> bool:
        return all(each.correct for each in _judged(candidate, X, y, training_points))

    new_net = partial(PaperNet, net, _padded_length(X), hidden=hidden)
    trained = training.run(seed, new_net, X, y, fits)
    tested = _judged(trained.net, medium, medium_labels, medium_points)
    (shown,) = trained.net.activations([medium[medium_labels.tolist().index(FIGURE_TYPES[0])]])
    return _how_it_trained(trained) | {
        "correct": sum(each.correct for each in tested),
        "on time": sum(each.on_time for each in tested),
        "113322": shown[:, [trained.net.outputs_.index(name) for name in FIGURE_TYPES]],
        "113322 winners": trained.net.winning_classes(shown),
    }


def syllables(seed: int, task: Syllables, net: str, hidden: int, training: Training) -> Outcome:
    """Experiments 3 and 4, and their follow-up, on the chapter's tokens alone.

    A token is right if its class wins one step past its end: an unseen token has no recognition
    point that a net could know of.
    """
    tokens = [(label, rate) for label in task.cues for rate in range(1, task.rates + 1)]
    items = [task.token(label, rate) for label, rate in tokens]
    X, y = task.train()

    def fits(candidate: PaperNet) -> bool:
        return candidate.predict(X) == y.tolist()

    detectors = "bw" if isinstance(task, Glide) else ""
    new_net = partial(PaperNet, net, _padded_length(items), detectors, hidden=hidden)
    trained = training.run(seed, new_net, X, y, fits)
    labels = np.array([label for label, _ in tokens])
    heard = trained.net.predict(items)
    outcome = _how_it_trained(trained) | {
        "outputs": trained.net.outputs_,
        "tokens": [f"{label}-{rate}" for label, rate in tokens],
        "held out": [rate in task.held_out[label] for label, rate in tokens],
        "heard": heard,
        "right": labels == heard,
        "right later": labels == trained.net.predict_late(items),
        "cues": [task.cue_frames(label, rate) for label, rate in tokens],
        "frames": np.concatenate(items).astype(np.uint8),
        "lengths": [len(item) for item in items],
        "activations": np.concatenate(trained.net.activations(items)).astype(np.float32),
    }
    for continuum in CONTINUA_BY_TASK.get(task.name, ()):
        curves = identification_curves(trained.net, continuum, task)
        outcome[f"{continuum} durations"] = curves.durations
        outcome[f"{continuum} cues"] = curves.cues
        outcome[f"{continuum} responses"] = curves.responses
    return outcome


def glides(seed: int, task: Glide, net: str, hidden: int, training: Training) -> Outcome:
    """/ba/-/wa/, with test tokens that change from seed to seed."""
    outcome = syllables(seed, rotated(task, seed), net, hidden, training)
    return outcome | {"final frames": task.final_frames}


def _judged(
    net: PaperNet, X: Sequence[np.ndarray], y: np.ndarray, points: Sequence[int]
) -> list[Judgement]:
    return [
        judge(activations, net.outputs_.index(label), point)
        for activations, label, point in zip(net.activations(X), y, points, strict=True)
    ]


def _how_it_trained(trained: Trained[PaperNet]) -> Outcome:
    return {
        "training error": trained.error,
        "fitted": trained.fitted,
        "used Adam": trained.net.regressor.optimizer == "adam",
    }


def _padded_length(items: list[np.ndarray]) -> int:
    """Room for a blank frame on each side of the longest."""
    return max(len(item) for item in items) + 2
