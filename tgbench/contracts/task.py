"""A task: one training set and several test conditions for each seed."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from tgbench.errors import InputError, unknown

Cue = Literal["timing", "order"]
TaskKind = Literal["classification", "trajectory"]
ConditionKind = Literal["seen", "stretch", "warp", "control"]

# X, a list of (time, channels) arrays, and y: an array of labels or a list of (time, outputs).
Dataset = tuple[list[np.ndarray], Any]


@dataclass(frozen=True)
class Condition:
    """One test set. `stretch` is None where several are pooled; a `control` is never ranked."""

    name: str
    kind: ConditionKind
    stretch: float | None = None
    warp: float | None = None

    @classmethod
    def series(
        cls, seen: Sequence[float], stretches: Sequence[float], warps: Sequence[float] = ()
    ) -> tuple["Condition", ...]:
        """The usual conditions. Warps are at the longest trained stretch."""
        return (
            *(cls(f"stretch {value:g}", "seen", value) for value in seen),
            *(cls(f"stretch {value:g}", "stretch", value) for value in stretches),
            *(cls(f"warp {value:g}", "warp", max(seen), value) for value in warps),
        )


class Task(ABC):
    """Subclass this, or `GeneratedTask`, and return instances from the hook `tgbench_tasks`.

    The data may depend on the seed and on nothing else. Raise `version` whenever they change.
    """

    name: str
    cue: Cue | None
    kind: TaskKind = "classification"
    version: int = 1
    description: str = ""

    @property
    @abstractmethod
    def conditions(self) -> Sequence[Condition]: ...

    @abstractmethod
    def train(self, seed: int = 0) -> Dataset: ...

    @abstractmethod
    def test(self, condition: Condition, seed: int = 0) -> Dataset: ...

    def blind(self, condition: Condition, seed: int = 0) -> list[np.ndarray]:
        """For a trajectory task: the best outputs of a predictor without the memory under test."""
        raise NotImplementedError(f"the trajectory task {self.name!r} must define blind()")

    def solver(self) -> Any:
        """An estimator that knows the generator but not the draw, for the audit; or None."""
        return None

    def condition(self, name: str) -> Condition:
        by_name = {condition.name: condition for condition in self.conditions}
        if name not in by_name:
            raise unknown(f"condition of {self.name}", name, by_name)
        return by_name[name]

    def rng(self, seed: int, stream: str) -> np.random.Generator:
        """Random numbers that depend on this task's name, the seed and the stream's name alone."""
        digest = hashlib.sha256(f"{self.name}/{stream}".encode()).digest()
        return np.random.default_rng([seed, int.from_bytes(digest[:8])])


def validate(task: Task) -> None:
    """Refuse a task whose conditions cannot give the verdicts that its cue promises."""
    kinds = {condition.kind for condition in task.conditions}
    names = [condition.name for condition in task.conditions]
    needed = {"timing": {"seen", "stretch"}, "order": {"seen", "stretch", "warp"}, None: {"seen"}}
    if task.cue not in needed:
        problem = f"its cue is {task.cue!r}, not 'timing', 'order' or None"
    elif missing := needed[task.cue] - kinds:
        problem = f"it has no {min(missing)!r} condition"
    elif task.cue == "timing" and "warp" in kinds:
        problem = "a timing task cannot have warps, which would change its labels"
    elif len(set(names)) < len(names):
        problem = "two of its conditions have the same name"
    else:
        return
    raise InputError(f"The task {task.name!r} is malformed: {problem}.")
