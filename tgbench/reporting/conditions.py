"""A task's conditions, in the order and the words in which a reader meets them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from tgbench.contracts.task import Condition


class Tick(NamedTuple):
    """A condition's place on a logarithmic axis."""

    condition: Condition
    position: float
    text: str


class Axis(NamedTuple):
    ticks: list[Tick]
    label: str


def in_order(conditions: Sequence[Condition]) -> list[Condition]:
    """From fast to slow, then the warps from weak to strong, and then the controls. Those without
    a number stay in the task's order."""

    def place(condition: Condition) -> tuple[int, float]:
        if condition.kind == "control":
            return 2, 0
        if condition.kind == "warp":
            return 1, condition.warp or float("inf")
        return 0, condition.stretch or float("inf")

    return sorted(conditions, key=place)


def title_of(condition: Condition) -> str:
    if condition.kind == "seen" and condition.name != "trained":
        return f"{condition.name} (trained)"
    return condition.name


def stretch_axis(conditions: Sequence[Condition]) -> Axis:
    even = [each for each in in_order(conditions) if each.kind in ("seen", "stretch")]
    ticks = [Tick(each, each.stretch, f"{each.stretch:g}") for each in even if each.stretch]
    if len(ticks) == len(even):
        return Axis(ticks, "Stretch (← faster · slower →)")
    pooled = [Tick(each, 2.0**index, each.name) for index, each in enumerate(even)]
    return Axis(pooled, "Tempos, each a pool of stretches")


def tempo_axis(conditions: Sequence[Condition]) -> Axis:
    """For a probe, whose stretch 1 is the recorded tempo."""
    ordered = sorted(conditions, key=lambda each: each.stretch or 1)
    ticks = []
    for each in ordered:
        stretch = each.stretch or 1
        text = "1" if stretch == 1 else f"{max(stretch, 1 / stretch):.2g}×"
        if stretch != 1 and each in (ordered[0], ordered[-1]):
            text += "\nslower" if stretch > 1 else "\nfaster"
        elif abs(math.remainder(math.log2(stretch), 0.5)) > 0.01:
            text = ""  # there is room for a label at every half octave
        ticks.append(Tick(each, stretch, text))
    return Axis(ticks, "Tempo (1: as recorded)")


def warp_axis(conditions: Sequence[Condition]) -> Axis:
    """No warp, the warps by their strength, and then those that have none, such as splices."""
    trained = [each for each in conditions if each.kind == "seen"]
    ticks = [Tick(max(trained, key=lambda each: each.stretch or 0), 1, "none")]
    for each in in_order(conditions):
        if each.kind == "warp" and each.warp:
            ticks.append(Tick(each, each.warp, f"{each.warp:g}×"))
        elif each.kind == "warp":
            ticks.append(Tick(each, 3 * ticks[-1].position, each.name))
    return Axis(ticks, "Warp (more uneven →)")
