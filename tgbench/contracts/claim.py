"""A paper's claim, as data that `tgbench replicate` can test."""

import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

Arrays = Mapping[str, np.ndarray]

_COMPARISONS = {">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt}


@dataclass(frozen=True)
class Experiment:
    """`function(seed=..., **params)` returns named arrays. Claims may share an experiment."""

    name: str
    function: Callable[..., Mapping[str, Any]]
    params: Mapping[str, Any] = field(default_factory=dict)
    self_contained: bool = False


@dataclass(frozen=True)
class Claim:
    """What a paper says, and the criterion that a seed must meet to agree with it.

    readings: for each way to read the text, the experiments to run. The first is the default.
        With several, each experiment returns a "training error", and the lowest decides.
    measure: from one seed's arrays, one argument an experiment, to named numbers.
    criterion: conditions on those numbers, such as {"double": ">= 0.8", "correct": ">= 27 - 2"}.
    figures: by name, functions that draw on a matplotlib figure, given each seed's arrays of the
        first experiment, with the lowest training error first.
    """

    id: str
    paper: str
    where: str
    statement: str
    paper_value: str
    readings: Mapping[str, Sequence[Experiment]]
    measure: Callable[..., Mapping[str, float]]
    criterion: Mapping[str, str]
    figures: Mapping[str, Callable[[Any, Sequence[Arrays]], None]] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.id

    @property
    def criterion_text(self) -> str:
        return ", ".join(f"{name} {condition}" for name, condition in self.criterion.items())

    def holds(self, measured: Mapping[str, float]) -> bool:
        for name, condition in self.criterion.items():
            sign, value, *margin = condition.split()
            if not _COMPARISONS[sign](measured[name], float(value) + float("".join(margin) or 0)):
                return False
        return True
