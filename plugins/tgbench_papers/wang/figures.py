"""The paper's figures, redrawn. The first run is the seed with the lowest training error."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from tgbench import Arrays
from tgbench_papers.wang.cvc import CONSONANTS, FRAME_MS, UNIT_HZ
from tgbench_papers.wang.experiments import ACTIVITY_TESTS
from tgbench_papers.wang.measures import ACTIVE

if TYPE_CHECKING:
    from matplotlib.figure import Figure

TEMPOS = ("normal", "slow", "slow-normal", "normal-slow")


def paths(tests: Sequence[str], figure: "Figure", runs: Sequence[Arrays]) -> None:
    figure.set_size_inches(max(4.5, 2.3 * len(tests)), 2.9)
    panels = figure.subplots(1, len(tests), sharey=True, squeeze=False)[0]
    for axes, test in zip(panels, tests, strict=True):
        for run in runs[1:]:
            x, _, produced = run[f"{test} path"].T
            axes.plot(x, produced, color="C0", alpha=0.13, linewidth=0.7)
        x, desired, produced = runs[0][f"{test} path"].T
        lines = axes.plot(x, desired, "k--", linewidth=1)
        lines += axes.plot(x, produced, "C1.-", ms=3)
        score, plain = float(runs[0][test]), float(runs[0][f"{test} R²"])
        axes.set_title(f"{test}\nscore {score:.2f}, R² {plain:.2f}")
        axes.set(xlabel="Input", ylim=(-1.15, 1.15))
    panels[0].set_ylabel("Output")
    names = ["desired", "produced (faint: other seeds that fitted)"]
    figure.legend(lines, names, loc="outside lower center", ncols=2)


def activity(figure: "Figure", runs: Sequence[Arrays]) -> None:
    axes, spread = figure.subplots(), runs[0]["activity"]
    order = np.argsort(-spread.mean(axis=0))
    for name, marker, values in zip(ACTIVITY_TESTS, "os^D", spread, strict=True):
        axes.plot(1 + np.arange(len(order)), values[order], marker, fillstyle="none", label=name)
    threshold = ACTIVE * spread.mean(axis=0).max()
    axes.axhline(threshold, color="grey", linestyle="--", linewidth=0.8)
    axes.set(xlabel="Hidden unit, most active first", ylabel="Standard deviation over time")
    axes.legend(title="Rate")


def formants(figure: "Figure", runs: Sequence[Arrays]) -> None:
    panels = figure.subplots(1, 4, sharex=True, sharey=True)
    for axes, tempo in zip(panels, TEMPOS, strict=True):
        tracks = runs[0][f"dig {tempo}"]
        axes.plot(
            FRAME_MS * np.arange(len(tracks)), tracks * UNIT_HZ / 1000, label=["F1", "F2", "F3"]
        )
        axes.set(title=tempo, xlabel="Time (ms)")
    panels[0].set_ylabel("kHz")
    panels[0].legend(loc="center right")
    figure.suptitle("/dig/, synthesised")


def final_consonant(figure: "Figure", runs: Sequence[Arrays]) -> None:
    figure.set_size_inches(8, 3.8)
    panels = figure.subplots(2, 4, sharex=True, sharey=True)
    for row, side in zip(panels, ("desired", "actual"), strict=True):
        for axes, tempo in zip(row, TEMPOS, strict=True):
            tracks = runs[0][f"dig {tempo} {side}"]
            labels = [f"/{consonant}/" for consonant in CONSONANTS]
            axes.plot(FRAME_MS * np.arange(len(tracks)), tracks, label=labels)
            axes.set_title(f"{tempo}, {side}")
    panels[0, 0].legend(loc="center left")
    figure.supxlabel("Time (ms)", fontsize="medium")
    figure.suptitle("The final consonant's net on /dig/")
