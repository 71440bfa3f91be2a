"""One series of one model, as it is read from a folder."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tgbench.contracts.headers import ModelHeader, SuiteHeader, TaskHeader
from tgbench.contracts.record import FitRecord

MISSING = "no record: the run was stopped, or did not include this job"


@dataclass(frozen=True)
class Row:
    """It has a record for each job that was planned. `tasks` and `suites` are those of its plans,
    the latest first. An `earlier` row is shown only for tasks that the model's latest one lacks."""

    model: ModelHeader
    series: str
    tasks: Sequence[TaskHeader]
    records: Sequence[FitRecord]
    suites: Sequence[SuiteHeader] = ()
    earlier: bool = False

    def labelled(self, label: str) -> "Row":
        model = replace(self.model, label=label)
        records = [replace(record, model=model) for record in self.records]
        return replace(self, model=model, records=records)


def missing(model: ModelHeader, series: str, task: TaskHeader, seed: int) -> FitRecord:
    return FitRecord(
        key="",
        series=series,
        seed=seed,
        provenance=None,
        error=MISSING,
        model=model,
        task=task,
        data=None,
    )
