"""What a job leaves behind: all that scoring and reporting need, without the task or the model."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, TypeVar

import numpy as np

from tgbench.contracts.headers import (
    DataDigest,
    ExperimentHeader,
    ModelHeader,
    Provenance,
    TaskHeader,
)
from tgbench.contracts.study import Study

# The series of a self-contained model, until a forced refit starts another. Format 1 knew no other.
FIRST_SERIES = ""


@dataclass(frozen=True, kw_only=True)
class Record(ABC):
    """One job's outcome.

    `key` stands for all that decides it. Jobs of one `series` count as one and the same model;
    a refit starts another. `weights` and `device` are None where the model does not tell.
    """

    # For pydantic, which reads the other fields from a file's header.
    __pydantic_config__: ClassVar = {"arbitrary_types_allowed": True}

    key: str
    series: str
    seed: int
    provenance: Provenance | None
    weights: int | None = None
    device: str | None = None
    error: str | None = None
    arrays: Mapping[str, np.ndarray] = field(default_factory=dict, repr=False)

    @property
    @abstractmethod
    def subject(self) -> str:
        """What was run: a model's label, or an experiment's name."""

    @property
    @abstractmethod
    def topic(self) -> str:
        """What it was run on: a task's label, or a paper."""


AnyRecord = TypeVar("AnyRecord", bound=Record)


@dataclass(frozen=True, kw_only=True)
class FitRecord(Record):
    """One model fitted on one task. `data` is None for a job that was planned and never run.
    Only a probe's records have a `study`."""

    model: ModelHeader
    task: TaskHeader
    data: DataDigest | None
    study: Study | None = None

    @property
    def subject(self) -> str:
        return self.model.label

    @property
    def topic(self) -> str:
        return self.task.label


@dataclass(frozen=True, kw_only=True)
class ExperimentRecord(Record):
    """One run of an experiment behind a paper's claim."""

    experiment: ExperimentHeader

    @property
    def subject(self) -> str:
        return self.experiment.name

    @property
    def topic(self) -> str:
        return self.experiment.paper


@dataclass(frozen=True)
class RecordSet:
    """All that one set of boards rests on: a record for each job that was planned."""

    models: Sequence[ModelHeader]
    tasks: Sequence[TaskHeader]
    records: Sequence[FitRecord]
