"""A job: a self-contained call that returns named arrays, and what its record will hold."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from tgbench.contracts.record import Record
from tgbench.running.program import Program, digest


class Call(NamedTuple):
    """All that a worker gets."""

    program: Program
    seed: int
    inputs: Mapping[str, Any]


class Outcome(NamedTuple):
    arrays: dict[str, np.ndarray]
    error: str | None = None


@dataclass(frozen=True)
class Job:
    """`withheld` joins the outcome in the record, and never reaches the worker."""

    model: str
    task: str
    call: Call
    data: str = ""
    about: Mapping[str, Any] = field(default_factory=dict)
    withheld: Mapping[str, np.ndarray] = field(default_factory=dict)

    @property
    def key(self) -> str:
        return digest(self.call.program.fingerprint, self.data, self.call.seed)

    def record(self, outcome: Outcome) -> Record:
        arrays = {} if outcome.error else {**self.withheld, **outcome.arrays}
        seed = self.call.seed
        return Record(
            self.key, self.model, self.task, seed, self.data, self.about, arrays, outcome.error
        )
