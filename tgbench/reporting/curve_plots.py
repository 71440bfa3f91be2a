"""The figure of a grid's psychometric curves."""

from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from tgbench.reporting import style
from tgbench.scoring.boards import Standings
from tgbench.scoring.curves import THRESHOLD_SCORE, Sweep

TITLES = {"seen": "Trained stretches", "stretch": "Unseen stretches", "warp": "Warps"}
FAINT: style.Look = {"color": style.GREY, "linewidth": 0.7, "zorder": 1}
BAND: style.Look = {"color": style.COLOURS[4], "alpha": 0.2, "linewidth": 0}


@style.styled()
def draw(sweep: Sweep, standings: Standings) -> Figure:
    """A panel for each kind of condition. A filled marker stands at each threshold."""
    looks = style.highlights([s for s in standings.models if s.model.label in sweep.curves["seen"]])
    figure = style.canvas(1 + 3.3 * len(sweep.curves), 3.4)
    panels = figure.subplots(1, len(sweep.curves), sharey=True, squeeze=False)[0]
    for axes, (kind, by_model) in zip(panels, sweep.curves.items(), strict=True):
        axes.axhline(THRESHOLD_SCORE, **style.PASS_LINE)
        bands = [axes.axvspan(each.low, each.high, **BAND) for each in sweep.landmarks]
        for model, curve in by_model.items():
            look = looks.get(model, FAINT)
            axes.plot(sweep.values, curve.scores, fillstyle="none", **look)
            if curve.threshold is not None and model in looks:
                axes.plot(curve.threshold, THRESHOLD_SCORE, markersize=7, **look)
        if sweep.is_logarithmic:
            axes.set_xscale("log")
        axes.minorticks_off()
        axes.set_xticks(sweep.values, [f"{value:g}" for value in sweep.values])
        axes.set(title=TITLES[kind], xlabel=f"{sweep.parameter} of {sweep.task}")
    panels[0].set(ylim=(-0.05, 1.05), yticks=[0, THRESHOLD_SCORE, 1], ylabel="Mean score")

    handles = [Line2D([], [], fillstyle="none", **look) for look in looks.values()]
    names = [style.shortened(model) for model in looks]
    threshold = Line2D([], [], color="#666666", marker="o", markersize=7, linestyle="")
    figure.legend(
        [*handles, threshold, *bands],
        [*names, "filled: a threshold", *(each.label for each in sweep.landmarks)],
        loc="outside lower center",
        ncols=1 + len(sweep.curves),
        fontsize=8,
    )
    return figure
