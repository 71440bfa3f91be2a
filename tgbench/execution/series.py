"""Which stored jobs a run may go on with."""

import uuid
from dataclasses import dataclass

from tgbench.contracts.record import FIRST_SERIES
from tgbench.execution.settings import Settings
from tgbench.storage.store import record_key


@dataclass(frozen=True)
class Series:
    """The series that a run's jobs of one model or experiment join.

    `passed_over` is an earlier one, which `reuse` would have joined. `resumes` says whether the
    same command would join this one again.
    """

    subject: str
    identity: str
    name: str
    passed_over: str | None
    resumes: bool

    @classmethod
    def choose(
        cls, subject: str, identity: str, self_contained: bool, settings: Settings
    ) -> "Series":
        """Only a model that is declared unchanged goes on with its stored jobs. Any other starts
        a new series, so that no board can mix its jobs from before and after."""
        store, new = settings.store, uuid.uuid4().hex[:12]
        latest = store.latest_series(subject, identity) if store else None
        if settings.force:
            return cls(subject, identity, new, None, resumes=False)
        if self_contained:
            return cls(subject, identity, latest or FIRST_SERIES, None, resumes=True)
        if settings.reuse:
            return cls(subject, identity, latest or new, None, resumes=True)
        return cls(subject, identity, new, latest, resumes=False)

    def key(self, data: str, seed: int) -> str:
        return record_key(self.identity, data, seed, self.name)

    def passed_over_key(self, data: str, seed: int) -> str | None:
        if self.passed_over is None:
            return None
        return record_key(self.identity, data, seed, self.passed_over)
