"""Pictures of a task's items."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tgbench.contracts.draw import Draw
from tgbench.contracts.record import FitRecord
from tgbench.contracts.task import Condition, Task, spec_of
from tgbench.kinds import kind_named
from tgbench.kinds.base import Stimuli
from tgbench.reporting import style


def of_record(record: FitRecord, width: float) -> Figure:
    stimuli = kind_named(record.task.kind).recorded_stimuli(record.arrays)
    figure = style.canvas(width, 0.7 + 0.5 * len(stimuli.sequences))
    _stack(figure.subplots(), stimuli)
    return figure


@style.styled()
def of_task(task: Task, seed: int) -> Figure:
    """A panel for each condition, each with a time axis of its own."""
    kind, rows = kind_named(task.kind), math.ceil(len(task.conditions) / 2)
    figure = style.canvas(10, 0.5 + 2 * rows)
    figure.suptitle(f"{spec_of(task).label}: {task.description}", wrap=True)
    for index, dataset in enumerate(Draw.of(task, seed).tests):
        axes = figure.add_subplot(rows, 2, index + 1)
        _stack(axes, kind.stimuli(dataset))
        axes.set_title(title_of(task.conditions[index]))
    return figure


def title_of(condition: Condition) -> str:
    return f"{condition.name} (trained)" if condition.kind == "seen" else condition.name


def _stack(axes: Axes, stimuli: Stimuli) -> None:
    """One band for each item: lines for a few smooth channels, and otherwise an image."""
    items = list(stimuli.sequences.values())
    values = np.concatenate([frames.ravel() for frames in items])
    as_image = items[0].shape[1] > len(style.COLOURS) or len(np.unique(values)) <= 2
    for row, frames in enumerate(items):
        scale = values if stimuli.same_scale else frames
        level = (frames - scale.min()) / (np.ptp(scale) or 1)
        if as_image:
            extent = (0, len(frames), row + 0.4, row - 0.4)
            axes.imshow(
                level.T[::-1], extent=extent, aspect="auto", interpolation="nearest", vmin=0, vmax=1
            )
        else:
            axes.set_prop_cycle(color=style.COLOURS)
            axes.plot(np.arange(len(frames)) + 0.5, row + 0.4 - 0.8 * level, linewidth=1)
    names = [style.shortened(name, 16) for name in stimuli.sequences]
    axes.set_yticks(range(len(items)), names)
    axes.set_xlabel(f"Frame ({stimuli.remark})" if stimuli.remark else "Frame")
    axes.set(xlim=(0, max(map(len, items))), ylim=(len(items) - 0.5, -0.5))
    axes.locator_params(axis="x", integer=True)
    axes.tick_params(axis="y", length=0)
    axes.spines.left.set_visible(False)
