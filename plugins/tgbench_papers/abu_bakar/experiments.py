"""The chapter's experiments. `settings` go to the network."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from tgbench_papers.abu_bakar.network import PaperNet, judge, recognition_points, winners
from tgbench_papers.claim_files import Outcome
from tgbench_papers.identification import identification_curves
from tgbench_tasks.numeric import Numeric
from tgbench_tasks.syllables import Glide, Syllables

FIGURE_TYPES = ("132", "113", "131", "133")
CONTINUA_BY_TASK = {"vot-overlap": ("vot",), "ba-wa": ("transition", "transition+d")}


def numeric(seed: int, task: Numeric, **settings: Any) -> Outcome:
    """Experiments 1 and 2: train on the fast and slow strings, and test on the medium ones."""
    X, y = task.train()
    medium, medium_labels = task.test(task.conditions[-1])
    net = PaperNet(frames=_padded_length(X), random_state=seed, **settings).fit(X, y)
    items, labels = X + medium, [*y, *medium_labels]
    outputs = net.activations(items)
    points = recognition_points(items, labels)
    judgements = [
        judge(activations, net.outputs_.index(label), point)
        for activations, label, point in zip(outputs, labels, points, strict=True)
    ]
    trained, tested = judgements[: len(X)], judgements[len(X) :]
    shown = outputs[len(X) + medium_labels.tolist().index(FIGURE_TYPES[0])]
    return {
        "training error": net.regressor.loss_curve_.min(),
        "training correct": sum(each.correct for each in trained),
        "correct": sum(each.correct for each in tested),
        "on time": sum(each.on_time for each in tested),
        "113322": shown[:, [net.outputs_.index(name) for name in FIGURE_TYPES]],
        "113322 winners": [net.outputs_[index] if index >= 0 else "" for index in winners(shown)],
    }


def syllables(
    seed: int, task: Syllables, held_out: Sequence[int] | None = None, **settings: Any
) -> Outcome:
    """Experiments 3 and 4, their follow-up, and /ba/-/wa/, on the chapter's tokens alone.

    A token is right if its class wins one step past its end: an unseen token has no recognition
    point that a net could know of.
    """
    if held_out:
        task = replace(task, held_out=dict.fromkeys(task.cues, held_out))
    tokens = [(label, rate) for label in task.cues for rate in range(1, task.rates + 1)]
    items = [task.token(label, rate) for label, rate in tokens]
    detectors = "bw" if isinstance(task, Glide) else ""
    X, y = task.train()
    net = PaperNet(frames=_padded_length(items), detectors=detectors, random_state=seed, **settings)
    net.fit(X, y)
    outputs = net.activations(items)
    heard = [winners(activations[:, : len(net.classes_)])[-1] for activations in outputs]
    outcome: Outcome = {
        "training error": net.regressor.loss_curve_.min(),
        "outputs": net.outputs_,
        "tokens": [f"{label}-{rate}" for label, rate in tokens],
        "held out": [rate in task.held_out[label] for label, rate in tokens],
        "right": np.equal(heard, [net.outputs_.index(label) for label, _ in tokens]),
        "cues": [task.cue_frames(label, rate) for label, rate in tokens],
        "frames": np.concatenate(items).astype(np.uint8),
        "lengths": [len(item) for item in items],
        "activations": np.concatenate(outputs).astype(np.float32),
    }
    for continuum in CONTINUA_BY_TASK.get(task.name, ()):
        curves = identification_curves(net, continuum, task)
        outcome[f"{continuum} durations"] = curves.durations
        outcome[f"{continuum} cues"] = curves.cues
        outcome[f"{continuum} responses"] = curves.responses
    return outcome


def _padded_length(items: list[np.ndarray]) -> int:
    """Room for a blank frame on each side of the longest."""
    return max(len(item) for item in items) + 2
