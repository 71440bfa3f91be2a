"""What stored results say of their tasks, models and origin, so that they need none installed."""

from collections.abc import Mapping
from dataclasses import dataclass

from tgbench.contracts.model import Role
from tgbench.contracts.task import Condition, Cue, Landmark, Task, TaskSpec, spec_of


@dataclass(frozen=True)
class TaskHeader:
    spec: TaskSpec
    cue: Cue | None
    kind: str
    description: str
    conditions: tuple[Condition, ...]
    landmarks: tuple[Landmark, ...] = ()

    @classmethod
    def of(cls, task: Task) -> "TaskHeader":
        conditions, landmarks = tuple(task.conditions), tuple(task.LANDMARKS)
        return cls(spec_of(task), task.cue, task.kind, task.description, conditions, landmarks)

    @property
    def label(self) -> str:
        return self.spec.label

    def matches(self, other: "TaskHeader") -> bool:
        """Whether scores on the two mean the same, as far as headers can tell."""
        mine = (self.spec, self.cue, self.kind, self.conditions)
        return mine == (other.spec, other.cue, other.kind, other.conditions)


@dataclass(frozen=True)
class ModelHeader:
    """`spec` is what `-m` would be given, or None for a model that was passed as an object.
    `identity` changes with the parameters, the code or the libraries. `params` holds the
    parameters of each estimator that the model has, as text. `told_tempo` and `copy_stretches` are
    what its estimators declare."""

    label: str
    spec: str | None
    identity: str
    params: Mapping[Role, Mapping[str, str]]
    libraries: Mapping[str, str]
    online: bool = False
    note: str = ""
    self_contained: bool = False
    control: bool = False
    told_tempo: bool = False
    copy_stretches: tuple[float, float] | None = None


@dataclass(frozen=True)
class ExperimentHeader:
    name: str
    paper: str
    identity: str
    libraries: Mapping[str, str]


@dataclass(frozen=True)
class SuiteHeader:
    """`tasks` holds the labels of all the suite's tasks, whichever of them were run."""

    name: str
    tasks: tuple[str, ...]
    baselines: str | None = None


@dataclass(frozen=True)
class Provenance:
    """What a reader needs to repeat a run."""

    command: str
    date: str
    tgbench: str
    hardware: str


@dataclass(frozen=True)
class DataDigest:
    """Stands for a task's data at one seed.

    `exact` covers every bit, and decides what is reused. `portable` leaves out the last digits, in
    which processors differ; records of format 1 lack it.
    """

    exact: str
    portable: str | None = None

    def matches(self, other: "DataDigest") -> bool:
        if self.portable and other.portable:
            return self.portable == other.portable
        return self.exact == other.exact
