"""Turns jobs into records: from the store where it has them, and otherwise through an executor."""

import json
import logging
import time
from collections.abc import Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress, TimeElapsedColumn

from tgbench.contracts.record import Record
from tgbench.errors import InputError
from tgbench.running.cluster import ClusterExecutor
from tgbench.running.jobs import Job, Outcome
from tgbench.running.local import LocalExecutor
from tgbench.running.store import Store

log = logging.getLogger("tgbench")


@dataclass(frozen=True)
class Settings:
    """How to run, as opposed to what. None of it changes a result."""

    out: str | Path | None = "results"
    jobs: int | None = None
    timeout: float = 3600
    force: bool = False
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.jobs is not None and self.jobs < 1:
            raise InputError(f"jobs must be at least 1, not {self.jobs}.")
        if not 0 < self.timeout <= 1e9:
            raise InputError(f"timeout must be between 0 and 1e9 seconds, not {self.timeout}.")

    @property
    def store(self) -> Store | None:
        return None if self.out is None else Store(Path(self.out))

    def executor(self) -> LocalExecutor | ClusterExecutor:
        if self.scheduler:
            return ClusterExecutor(self.scheduler, self.timeout)
        return LocalExecutor(self.jobs, self.timeout)


def execute(jobs: Iterable[Job], total: int, settings: Settings) -> list[Record]:
    """Jobs are taken as workers fall free, so only a few tasks' data are in memory at a time."""
    store, records, fitted = settings.store, [], 0
    running: dict[Future[Outcome], Job] = {}
    console = Console(stderr=True)
    progress = Progress(
        *Progress.get_default_columns()[:2],
        MofNCompleteColumn(),
        TimeElapsedColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
        redirect_stdout=False,
    )
    bar = progress.add_task("Fitting", total=total)

    def collect(leave: int) -> None:
        """Store what has finished, and wait until at most `leave` jobs are out."""
        while done := wait(running, None if len(running) > leave else 0, FIRST_COMPLETED).done:
            for future in done:
                record = running.pop(future).record(future.result())
                record = replace(record, about={**record.about, "finished": time.time()})
                if store:
                    store.save(record)
                records.append(record)
                progress.advance(bar)

    with progress, closing(settings.executor()) as executor:
        for job in jobs:
            if store and not settings.force and (stored := _reusable(store, job)):
                records.append(stored)
                progress.advance(bar)
            else:
                running[executor.submit(job.call)] = job
                fitted += 1
                collect(leave=2 * executor.width)
        collect(leave=0)
    log.info("%d jobs run, %d reused.", fitted, len(records) - fitted)
    return records


def _reusable(store: Store, job: Job) -> Record | None:
    stored = store.load(job.model, job.task, job.call.seed, job.key)
    if stored is None or stored.error:
        return None
    # A model's classifier may be unchanged while its regressor, and so its identity, is new.
    about = {**stored.about, **json.loads(json.dumps(job.about))}
    if about != stored.about:
        store.save(stored := replace(stored, about=about))
    return stored
