"""The chapter's experiments. `settings` go to the network."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from tgbench_papers.abu_bakar.network import PaperNet, judge, recognition_points, winners
from tgbench_papers.identification import identification_curves
from tgbench_tasks.numeric import Numeric
from tgbench_tasks.syllables import Glide, Syllables

FIGURE_TYPES = ("132", "113", "131", "133")


def numeric(seed: int, task: Numeric, **settings: Any) -> dict[str, Any]:
    """Experiments 1 and 2: train on the fast and slow strings, and test on the medium ones."""
    (X, y), (queries, truth) = task.train(), task.test(task.conditions[-1])
    net = PaperNet(frames=max(map(len, X)) + 2, random_state=seed, **settings).fit(X, y)
    items, labels = X + queries, [*y, *truth]
    outputs, points = net.activations(items), recognition_points(items, labels)
    correct, on_time = np.array(
        list(map(judge, outputs, map(net.outputs_.index, labels), points))
    ).T
    shown = outputs[len(X) + truth.tolist().index(FIGURE_TYPES[0])]
    return {
        "training error": net.regressor.loss_curve_.min(),
        "training correct": correct[: len(X)].sum(),
        "correct": correct[len(X) :].sum(),
        "on time": on_time[len(X) :].sum(),
        "113322": shown[:, list(map(net.outputs_.index, FIGURE_TYPES))],
        "113322 winners": [net.outputs_[w] if w >= 0 else "" for w in winners(shown)],
    }


def syllables(
    seed: int, task: Syllables, held_out: Sequence[int] | None = None, **settings: Any
) -> dict[str, Any]:
    """Experiments 3 and 4, their follow-up, and /ba/-/wa/, on the chapter's tokens alone.

    A token is right if its class wins one step past its end: an unseen token has no recognition
    point that a net could know of.
    """
    if held_out:
        task = replace(task, held_out=dict.fromkeys(task.cues, held_out))
    tokens = [(label, rate) for label in task.cues for rate in range(1, task.rates + 1)]
    items, glide = [task.token(*token) for token in tokens], isinstance(task, Glide)
    net = PaperNet(
        frames=max(map(len, items)) + 2, detectors="bw" * glide, random_state=seed, **settings
    ).fit(*task.train())
    outputs = net.activations(items)
    heard = [winners(each[:, : len(net.classes_)])[-1] for each in outputs]
    arrays: dict[str, Any] = {
        "training error": net.regressor.loss_curve_.min(),
        "outputs": net.outputs_,
        "tokens": [f"{label}-{rate}" for label, rate in tokens],
        "held out": [rate in task.held_out[label] for label, rate in tokens],
        "right": [w == net.outputs_.index(c) for w, (c, _) in zip(heard, tokens, strict=True)],
        "cues": [task.cue_frames(*token) for token in tokens],
        "frames": np.concatenate(items).astype(np.uint8),
        "lengths": list(map(len, items)),
        "activations": np.concatenate(outputs).astype(np.float32),
    }
    if task.name != "vot-separate":
        for continuum in ("transition", "transition+d") if glide else ("vot",):
            curves: Mapping[str, Any] = vars(identification_curves(net, continuum, task))
            arrays |= {f"{continuum} {name}": values for name, values in curves.items()}
    return arrays
