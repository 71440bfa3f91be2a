"""The records in an output folder."""

import re
import uuid
from pathlib import Path

from tgbench.contracts.record import AnyRecord, Record
from tgbench.files import digest, file_name, write_atomically
from tgbench.storage.plans import Plan, PlanLog, read_plan
from tgbench.storage.record_files import read_record, write_record


def record_key(identity: str, data: str, seed: int, series: str) -> str:
    return digest(identity, data, seed, series)


class Store:
    def __init__(self, folder: Path) -> None:
        self.root = folder / "records"

    def save(self, record: Record) -> None:
        if record.error and (earlier := self.load(record)) and not earlier.error:
            return  # another run of the same series has succeeded meanwhile
        write_record(self._path(record), record)

    def has(self, like: Record) -> bool:
        return self._path(like).exists()

    def load(self, like: AnyRecord) -> AnyRecord | None:
        """The stored record with the same subject, topic, seed and key."""
        found = read_record(self._path(like))
        return found if isinstance(found, type(like)) and found.key == like.key else None

    def latest_series(self, subject: str, identity: str) -> str | None:
        """The series that this version of a model was last run in, if it was."""
        try:
            return self._series_path(subject, identity).read_text("ascii", "replace").strip()
        except OSError:
            return None

    def begin_series(self, subject: str, identity: str, series: str) -> None:
        if self.latest_series(subject, identity) != series:
            write_atomically(self._series_path(subject, identity), f"{series}\n".encode())

    def plan_log(self, plan: Plan) -> PlanLog:
        """Plans are numbered, since the clocks of machines that share a folder may differ."""
        number = 1 + max((number for number, _ in self._plan_files()), default=0)
        return PlanLog(self.root / f"plan.{number:04}.{uuid.uuid4().hex[:8]}.jsonl", plan)

    def plans(self) -> list[Plan]:
        """The latest first."""
        plans = [read_plan(path) for _, path in sorted(self._plan_files(), reverse=True)]
        return [plan for plan in plans if plan]

    def _plan_files(self) -> list[tuple[int, Path]]:
        numbered = []
        for path in self.root.glob("plan.*.jsonl"):
            if match := re.match(r"plan\.(\d+)\.", path.name):
                numbered.append((int(match[1]), path))
        return numbered

    def _series_path(self, subject: str, identity: str) -> Path:
        return self.root / file_name(subject) / f"{identity}.series"

    def _path(self, record: Record) -> Path:
        name = f"{file_name(record.topic)}.{record.seed}.{record.key}.npz"
        return self.root / file_name(record.subject) / name
