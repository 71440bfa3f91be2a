"""A task: one training set and several test conditions for each seed."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np

from tgbench.contracts.calls import call_text
from tgbench.contracts.model import Estimator
from tgbench.errors import InputError, unknown

Cue = Literal["timing", "order"]
ConditionKind = Literal["seen", "stretch", "warp", "control"]

# X, a list of (time, channels) arrays, and y, whose type follows from the kind of task: an array
# of labels for "classification", and a list of (time, outputs) arrays for "trajectory".
Dataset = tuple[list[np.ndarray], Any]

_NEEDED_CONDITIONS: dict[Cue | None, set[ConditionKind]] = {
    "timing": {"seen", "stretch"},
    "order": {"seen", "stretch", "warp"},
    None: {"seen"},
}


@dataclass(frozen=True)
class Condition:
    """One of a task's test sets.

    Parameters
    ----------
    name : str
        Unique within its task.
    kind : {"seen", "stretch", "warp", "control"}
        A trained tempo, an unseen one, uneven durations, or a control, which is never ranked.
    stretch : float, optional
        The factor on every duration; None where several are pooled.
    warp : float, optional
        The strength of the warp, if there is one.

    Examples
    --------
    >>> import tgbench
    >>> tgbench.Condition("slow", "stretch", stretch=4)
    Condition(name='slow', kind='stretch', stretch=4, warp=None)
    """

    name: str
    kind: ConditionKind
    # With int, so that a whole number comes back from a file as it was written.
    stretch: int | float | None = None
    warp: int | float | None = None

    @classmethod
    def series(
        cls, seen: Sequence[float], stretches: Sequence[float], warps: Sequence[float] = ()
    ) -> tuple["Condition", ...]:
        """The usual conditions: one for each trained stretch, unseen stretch and warp.

        Warps are at the longest trained stretch.

        >>> [condition.name for condition in Condition.series([1, 2], [4], [8])]
        ['stretch 1', 'stretch 2', 'stretch 4', 'warp 8']
        """
        trained = [cls(f"stretch {value:g}", "seen", value) for value in seen]
        unseen = [cls(f"stretch {value:g}", "stretch", value) for value in stretches]
        warped = [cls(f"warp {value:g}", "warp", max(seen), value) for value in warps]
        return tuple(trained + unseen + warped)


@dataclass(frozen=True)
class Landmark:
    """A range of one of a task's parameters, to be marked on the curves of a grid over it.

    Parameters
    ----------
    parameter : str
        The parameter's name.
    low, high : float
        The ends of the range.
    label : str
        What the range is, and where it comes from.

    Examples
    --------
    >>> import tgbench
    >>> (listeners,) = tgbench.load_task("ratio").LANDMARKS
    >>> listeners.parameter, listeners.low, listeners.high
    ('difference', 0.1, 0.2)
    """

    parameter: str
    low: float
    high: float
    label: str


@dataclass(frozen=True)
class TaskSpec:
    """What identifies a task in records and submissions, and all that `load_task` needs.

    Parameters
    ----------
    name : str
        The name that the task is registered under.
    version : int
        Its version.
    params : mapping
        The parameters that were set, as JSON values.

    Examples
    --------
    >>> import dataclasses, tgbench
    >>> fields = dataclasses.asdict(tgbench.load_task("laps", noise=0.2).spec)
    >>> fields
    {'name': 'laps', 'version': 2, 'params': {'noise': 0.2}}
    >>> tgbench.load_task(tgbench.TaskSpec(**fields)).spec.label
    'laps(noise=0.2)'
    """

    name: str
    version: int
    params: Mapping[str, object] = field(default_factory=dict)

    @cached_property
    def label(self) -> str:
        """The task's name on the boards, which `-t` also accepts."""
        return call_text(self.name, self.params)

    def __hash__(self) -> int:
        return hash((self.name, self.version, tuple(sorted(self.params))))


class Level(NamedTuple):
    """The task that a level was made from, and the parameters that differ."""

    origin: "Task"
    params: Mapping[str, object]


def spec_of(task: "Task") -> TaskSpec:
    params = task._tgbench_level.params if task._tgbench_level else {}
    return TaskSpec(task.name, task.version, dict(params))


class _SpecAttribute:
    """Unlike a property, it leaves a task free to keep something of its own in `self.spec`."""

    def __get__(self, task: "Task | None", cls: type) -> Any:
        return self if task is None else spec_of(task)


class Task(ABC):
    """The base of all tasks. For items drawn one by one, `GeneratedTask` is less work.

    Return instances from the hook `tgbench_tasks`, or pass them to `tgbench.run`. `load_task` can
    set any public attribute of the class, and any argument that the constructor keeps under its
    own name: these are the task's parameters.

    Attributes
    ----------
    name : str
        Also seeds the task's random numbers.
    cue : {"timing", "order", None}
        What the labels depend on, and so the board that the task counts for.
    kind : {"classification", "trajectory"}
        Whether y has one label an item, or a (time, outputs) array.
    version : int
        Raise it whenever the data change. They may depend on the seed and the parameters alone.
    description : str
        One line, for `tgbench list` and the page.
    LANDMARKS : sequence of Landmark
        Such as people's thresholds, for the curves of a grid over a parameter.
    spec : TaskSpec
        Read only: the name, the version, and the parameters that `load_task` was given.

    Examples
    --------
    >>> import numpy as np, tgbench
    >>> class Ramps(tgbench.Task):
    ...     name, cue = "ramps", None
    ...     conditions = [tgbench.Condition("plain", "seen")]
    ...     def train(self, seed=0):
    ...         up = np.linspace(0, 1, 8)[:, None]
    ...         return [up, up[::-1]], np.array(["up", "down"])
    ...     def test(self, condition, seed=0):
    ...         return self.train(seed)
    >>> Ramps().spec
    TaskSpec(name='ramps', version=1, params={})
    """

    name: str
    cue: Cue | None
    kind: str = "classification"
    version: int = 1
    description: str = ""

    LANDMARKS: Sequence[Landmark] = ()

    spec = _SpecAttribute()

    _tgbench_level: Level | None = None

    @property
    @abstractmethod
    def conditions(self) -> Sequence[Condition]:
        """The test sets."""

    @abstractmethod
    def train(self, seed: int = 0) -> Dataset:
        """The training set: X, a list of (time, channels) arrays, and y."""

    @abstractmethod
    def test(self, condition: Condition, seed: int = 0) -> Dataset:
        """The test set of one of `conditions`, with every class in it."""

    def blind(self, condition: Condition, seed: int = 0) -> list[np.ndarray]:
        """For a trajectory task: the best outputs of a predictor without the memory under test."""
        raise NotImplementedError(f"the trajectory task {self.name!r} must define blind()")

    def training_stretches(self, seed: int = 0) -> Sequence[float] | None:
        """The stretch of each training item, for models that are told the tempo; or None."""
        return None

    def solver(self) -> Estimator | None:
        """An estimator that knows the generator but not the draw, for the audit; or None."""
        return None

    def condition(self, name: str) -> Condition:
        """The condition of that name."""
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
    if task.cue not in _NEEDED_CONDITIONS:
        problem = f"its cue is {task.cue!r}, not 'timing', 'order' or None"
    elif missing := _NEEDED_CONDITIONS[task.cue] - kinds:
        problem = f"it has no {min(missing)!r} condition"
    elif task.cue == "timing" and "warp" in kinds:
        problem = "a timing task cannot have warps, which would change its labels"
    elif len(set(names)) < len(names):
        problem = "two of its conditions have the same name"
    else:
        return
    raise InputError(f"The task {spec_of(task).label!r} is malformed: {problem}.")
