"""The chapter's figures, redrawn. The first run is the seed with the lowest training error."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from tgbench import Arrays
from tgbench_papers.abu_bakar import measures
from tgbench_papers.abu_bakar.experiments import FIGURE_TYPES
from tgbench_papers.abu_bakar.measures import Token
from tgbench_tasks.syllables import Glide

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

DASHES = ("-", "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1)))


def competitors(figure: "Figure", runs: Sequence[Arrays]) -> None:
    figure.set_size_inches(5, 2.8)
    axes = figure.subplots()
    tracks = runs[0]["113322"].T
    for name, track, dash, marker in zip(FIGURE_TYPES, tracks, DASHES, "sDo^", strict=False):
        axes.plot(track, linestyle=dash, marker=marker, fillstyle="none", label=name)
    axes.set_xticks(range(7), ["1", "1", "3", "3", "2", "2", "blank"])
    axes.set(xlabel="Input", ylabel="Activation", ylim=(-0.05, 1.05))
    figure.legend(title="Type", loc="outside right center")


def distribution(figure: "Figure", runs: Sequence[Arrays]) -> None:
    figure.set_size_inches(5, 3)
    axes, run = figure.subplots(), runs[0]
    labels = np.array([token.partition("-")[0] for token in run["tokens"].tolist()])
    for number, label in enumerate(dict.fromkeys(labels.tolist())):
        own = labels == label
        held_out = own & run["held out"]
        look = f"C{number}{'os^D'[number]}"
        axes.plot(run["lengths"][own], run["cues"][own], f"{look}-", label=f"/{label}/")
        axes.plot(run["lengths"][held_out], run["cues"][held_out], look, markerfacecolor="white")
    cue = "Transition" if "ba" in labels else "Voice onset time"
    axes.set(xlabel="Syllable duration (frames)", ylabel=f"{cue} (frames)")
    axes.set_title("Reconstructed tokens; open ones are held out")
    axes.locator_params(integer=True)
    figure.legend(loc="outside right center")


def schematic(figure: "Figure", runs: Sequence[Arrays]) -> None:
    figure.set_size_inches(8, 2.4)
    panels = figure.subplots(1, 4, sharey=True)
    for axes, label in zip(panels, ("ba", "bad", "wa", "wad"), strict=True):
        _stimulus(axes, Token.of(runs[0], f"{label}-3"))
        axes.set_title(f"/{label}/, reconstructed")


def activity(
    names: Sequence[str], outputs: Sequence[str], figure: "Figure", runs: Sequence[Arrays]
) -> None:
    figure.set_size_inches(1.2 + 3.6 * len(names), 3.6)
    panels = figure.subplots(2, len(names), sharex="col", squeeze=False, height_ratios=[2, 1])
    for (above, below), name in zip(panels.T, names, strict=True):
        token = Token.of(runs[0], name)
        steps = 1 + np.arange(len(token.activations))
        lines = [
            above.plot(steps, token.track(output), linestyle=dash)[0]
            for output, dash in zip(outputs, DASHES, strict=False)
        ]
        above.set(title=f"/{name.replace('-', '/-')}", ylabel="Activation", ylim=(-0.05, 1.05))
        _stimulus(below, token)
    figure.legend(lines, [f"/{output}/" for output in outputs], loc="outside right center")


def curves(continua: Sequence[str], figure: "Figure", runs: Sequence[Arrays]) -> None:
    figure.set_size_inches(3.2 * len(continua) + 3.8, 3.1)
    *panels, summary = figure.subplots(1, len(continua) + 1)
    for number, (axes, continuum) in enumerate(zip(panels, continua, strict=True)):
        best, *others = [measures.curves(run, continuum) for run in runs]
        best.plot(axes)
        axes.set_title(continuum)
        for other in others:
            summary.plot(other.durations, other.boundaries, f"C{number}", alpha=0.2, linewidth=0.7)
        summary.plot(best.durations, best.boundaries, f"C{number}o-", label=continuum)
    summary.set(xlabel="Syllable duration (frames)", ylabel="Boundary (frames)")
    summary.set_title("Fitted boundaries (faint: other seeds)")
    summary.legend()
    lines, durations = panels[0].get_legend_handles_labels()
    figure.legend(lines, durations, title="Duration", loc="outside left center")


def _stimulus(axes: "Axes", token: Token) -> None:
    steps = 1 + np.arange(len(token.frames))
    if token.frames.shape[1] == sum(Glide.UNITS):
        first_units = Glide.UNITS[0]
        first = token.frames[:, :first_units].sum(axis=1)
        second = token.frames[:, first_units:].sum(axis=1)
        axes.plot(steps, first, "k")
        axes.plot(steps, np.where(second > 0, first_units + second, np.nan), "k")
        axes.set_yticks([7, 22], ["F1", "F2"])
    else:
        axes.plot(steps, token.frames @ [1, 0, 2, 3], "k.")
        axes.set_yticks(range(4), ["burst", "cutback", "transition", "steady"])
    axes.set_xlabel("Frame")
    axes.locator_params(axis="x", integer=True)
