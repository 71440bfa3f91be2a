"""Pictures of a task's items."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tgbench.contracts.ragged import Ragged
from tgbench.contracts.record import Record, TaskInfo
from tgbench.contracts.task import Task
from tgbench.reporting import style

CLASSES_SHOWN = 4


def of_record(record: Record, task: TaskInfo, width: float) -> Figure:
    arrays = record.arrays
    if task.kind == "trajectory":
        item = np.flatnonzero(arrays["condition"] == 0)[0]
        names = {"input": "queries", "target": "truth"}
        items = {k: Ragged(arrays[v], arrays["lengths"]).split()[item] for k, v in names.items()}
    else:
        examples = Ragged(arrays["examples"], arrays["example_lengths"]).split()
        items = dict(zip(map(str, arrays["classes"]), examples, strict=False))
    figure = style.canvas(width, 0.7 + 0.5 * len(items))
    axes = figure.subplots()
    _stack(axes, items, shared_scale=task.kind != "trajectory")
    total = len(arrays.get("classes", items))
    axes.set_xlabel("Frame" + f" ({len(items)} of {total} classes)" * (total > len(items)))
    return figure


@style.styled()
def of_task(task: Task, seed: int) -> Figure:
    """A panel for each condition, each with a time axis of its own."""
    rows = -(-len(task.conditions) // 2)
    figure = style.canvas(10, 0.5 + 2 * rows)
    figure.suptitle(f"{task.name}: {task.description}", wrap=True)
    for index, condition in enumerate(task.conditions):
        X, y = task.test(condition, seed)
        if task.kind == "trajectory":
            items = {"input": X[0], "target": y[0]}
        else:
            labels, first = np.unique(y, return_index=True)
            items = {str(c): X[i] for c, i in zip(labels[:CLASSES_SHOWN], first, strict=False)}
        axes = figure.add_subplot(rows, 2, index + 1)
        _stack(axes, items, shared_scale=task.kind != "trajectory")
        axes.set_title(condition.name + " (trained)" * (condition.kind == "seen"))
        axes.set_xlabel("Frame")
    return figure


def _stack(axes: Axes, items: Mapping[str, np.ndarray], shared_scale: bool) -> None:
    """One band for each item: lines for a few smooth channels, and otherwise an image."""
    everything: Sequence[np.ndarray] = list(items.values())
    values = np.concatenate([frames.ravel() for frames in everything])
    as_image = everything[0].shape[1] > len(style.COLOURS) or len(np.unique(values)) <= 2
    for row, frames in enumerate(everything):
        scale = values if shared_scale else frames
        level = (frames - scale.min()) / (np.ptp(scale) or 1)
        if as_image:
            extent = (0, len(frames), row + 0.4, row - 0.4)
            axes.imshow(
                level.T[::-1], extent=extent, aspect="auto", interpolation="nearest", vmin=0, vmax=1
            )
        else:
            axes.set_prop_cycle(color=style.COLOURS)
            axes.plot(np.arange(len(frames)) + 0.5, row + 0.4 - 0.8 * level, linewidth=1)
    axes.set_yticks(range(len(items)), [style.shortened(name, 16) for name in items])
    axes.set(xlim=(0, max(map(len, everything))), ylim=(len(items) - 0.5, -0.5))
    axes.locator_params(axis="x", integer=True)
    axes.tick_params(axis="y", length=0)
    axes.spines.left.set_visible(False)
