"""A job: a call that returns arrays, and the record that will hold them."""

import random
import sys
import uuid
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from tgbench.contracts.record import Record
from tgbench.execution.calls import Call, Outcome
from tgbench.execution.settings import Settings
from tgbench.models.parcel import Content, Parcel

AnyRecord = TypeVar("AnyRecord", bound=Record)

FIRST_SERIES = ""


class Product(NamedTuple):
    """What a job's process adds to the record."""

    arrays: Mapping[str, np.ndarray]
    weights: int | None = None
    device: str | None = None


class Series(NamedTuple):
    """The series that a run's jobs of one model join.

    `passed_over` is an earlier one, which `reuse` would have joined. `resumes` says whether the
    same command would join this one again.
    """

    name: str
    passed_over: str | None
    resumes: bool

    @classmethod
    def choose(
        cls, subject: str, identity: str, self_contained: bool, settings: Settings
    ) -> "Series":
        """Only a model that is declared unchanged goes on with its stored jobs. Any other starts
        a new series, so that no board can mix its jobs from before and after."""
        store = settings.store
        latest = store.latest_series(subject, identity) if store else None
        if settings.force:
            return cls(uuid.uuid4().hex[:12], None, resumes=False)
        if self_contained or settings.reuse:
            return cls(latest or FIRST_SERIES, None, resumes=True)
        return cls(uuid.uuid4().hex[:12], latest, resumes=False)


@dataclass(frozen=True)
class Job(Generic[AnyRecord]):
    """`record` holds the headers and whatever is kept from the worker, such as the test labels.
    `passed_over_key` is where a matching record of the passed-over series would be."""

    call: Call[Product]
    record: AnyRecord
    identity: str
    series: Series
    passed_over_key: str | None

    def finished(self, outcome: Outcome[Product]) -> AnyRecord:
        if outcome.value is None:
            return replace(self.record, arrays={}, error=outcome.error)
        arrays, weights, device = outcome.value
        every_array = {**self.record.arrays, **arrays}
        return replace(self.record, arrays=every_array, weights=weights, device=device)


def open_seeded(parcel: Parcel[Content], seed: int) -> Content:
    """In a job's process. For code that ignores `random_state`, the global generators are seeded
    both before its modules are imported and after."""
    if "torch" in parcel.code.libraries or "torch" in parcel.code.imports:
        import torch  # noqa: F401
    seed_global_generators(seed)
    content = parcel.open()
    seed_global_generators(seed)
    if "numba" in parcel.code.libraries:
        import numba

        # Not by NUMBA_NUM_THREADS, which would make a model fail that asks for more.
        numba.set_num_threads(1)
    return content


def seed_global_generators(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed)
    if "torch" in sys.modules:
        sys.modules["torch"].manual_seed(seed)  # for each GPU too, once it is first used
