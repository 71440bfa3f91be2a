"""What a job leaves behind: all that scoring and reporting need, without the task or the model."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from tgbench.contracts.task import Condition, Cue, Task, TaskKind


@dataclass(frozen=True)
class TaskInfo:
    name: str
    version: int
    cue: Cue | None
    kind: TaskKind
    description: str
    conditions: tuple[Condition, ...]

    @classmethod
    def of(cls, task: Task) -> "TaskInfo":
        conditions = tuple(task.conditions)
        return cls(task.name, task.version, task.cue, task.kind, task.description, conditions)

    @classmethod
    def from_json(cls, fields: Mapping[str, Any]) -> "TaskInfo":
        conditions = tuple(Condition(**condition) for condition in fields["conditions"])
        return cls(**{**fields, "conditions": conditions})


@dataclass(frozen=True)
class ModelInfo:
    """`identity` changes with the parameters, source or libraries. `params` is by kind of task,
    and lacks a kind that the model does not support."""

    label: str
    identity: str
    params: Mapping[str, Mapping[str, str]]
    libraries: Mapping[str, str]
    online: bool = False
    note: str = ""
    stored: bool = False


@dataclass(frozen=True)
class Record:
    """One job's outcome. `key` stands for all that decides it, `data` for the task's data."""

    key: str
    model: str
    task: str
    seed: int
    data: str = ""
    about: Mapping[str, Any] = field(default_factory=dict)
    arrays: Mapping[str, np.ndarray] = field(default_factory=dict)
    error: str | None = None


@dataclass(frozen=True)
class Plan:
    """What a run meant to do with one model, so that a partial result is known to be partial."""

    model: ModelInfo
    tasks: tuple[TaskInfo, ...]
    seeds: tuple[int, ...]
    provenance: Mapping[str, str]

    @classmethod
    def from_json(cls, fields: Mapping[str, Any]) -> "Plan":
        tasks = tuple(TaskInfo.from_json(task) for task in fields["tasks"])
        return cls(
            ModelInfo(**fields["model"]), tasks, tuple(fields["seeds"]), fields["provenance"]
        )
