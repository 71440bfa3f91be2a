"""All that the tables, the JSON and the page of a run say."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tgbench.contracts.headers import SuiteHeader, TaskHeader
from tgbench.contracts.scorecard import Scorecard
from tgbench.reporting.tabular import Table
from tgbench.scoring.boards import Standings

TEMPO_LEGEND = (
    "Safe: it keeps 90% of its score as recorded. ? the test items leave a doubt. Unknown: the "
    "control, which has the test's side effects but the recorded tempo, drops too."
)


@dataclass(frozen=True)
class Scope:
    """How much of a suite some results cover: `present` of its `total` tasks, and `others`."""

    suite: str
    present: int
    total: int
    others: int

    @classmethod
    def of(cls, suite: SuiteHeader, tasks: Sequence[TaskHeader]) -> "Scope":
        present = len({task.label for task in tasks}.intersection(suite.tasks))
        return cls(suite.name, present, len(suite.tasks), len(tasks) - present)

    @property
    def whole(self) -> bool:
        return self.present == self.total and not self.others

    @property
    def text(self) -> str:
        """Such as "core", or "core, 3 of 11 tasks"."""
        if self.whole:
            return self.suite
        text = f"{self.suite}, {self.present} of {self.total} tasks"
        if self.others:
            text += f" and {self.others} other{'s' if self.others > 1 else ''}"
        return text

    @property
    def sentence(self) -> str:
        if self.whole:
            return f"Suite {self.suite}."
        return f"Suite {self.text}. What follows holds for these tasks, not for the suite."


class Probed(NamedTuple):
    """A probe's answer on one model that has a safe range. `figure` is the name of its picture."""

    name: str
    finding: str
    table: Table
    figure: str


@dataclass(frozen=True)
class Report:
    """`scope` is None for results that belong to no suite. `findings`, `control_tables` and
    `length_alone` are filled for tasks over recordings, and `probed` for a probe."""

    standings: Standings
    scorecards: Sequence[Scorecard]
    scope: Scope | None
    notes: Sequence[str]
    findings: Sequence[str]
    control_tables: Sequence[Table]
    length_alone: Mapping[str, float]
    probed: Sequence[Probed] = ()
