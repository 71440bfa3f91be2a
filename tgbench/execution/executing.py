"""Turns jobs into records: from the store where it may, and otherwise through an executor."""

import logging
from collections.abc import Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import replace
from typing import Generic

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from tgbench.contracts.record import AnyRecord
from tgbench.execution.calls import Executor, Outcome, Value
from tgbench.execution.cluster import ClusterExecutor
from tgbench.execution.jobs import Job, Product
from tgbench.execution.local import LocalExecutor
from tgbench.execution.series import Series
from tgbench.execution.settings import Settings

WAIT_SECONDS = 0.2  # on Windows, Ctrl-C cannot interrupt a wait without an end
NAMES_SHOWN = 5

log = logging.getLogger("tgbench")


def open_executor(settings: Settings) -> Executor:
    if settings.scheduler:
        return ClusterExecutor(settings.scheduler)
    return LocalExecutor(settings.jobs)


def result_of(future: Future[Value]) -> Value:
    while not wait([future], WAIT_SECONDS).done:
        pass
    return future.result()


def execute(
    jobs: Iterable[Job[AnyRecord]],
    total: int,
    series: Sequence[Series],
    executor: Executor,
    settings: Settings,
) -> list[AnyRecord]:
    """Jobs are taken as workers fall free, so only a few tasks' data are in memory at a time."""
    store = settings.store
    with progress_bar() as progress:
        execution: _Execution[AnyRecord] = _Execution(executor, settings, progress, total)
        try:
            for number, job in enumerate(jobs):
                # All at once: after a stop, `reuse` must not take a model that had not yet been
                # reached back to its old jobs. And only now, when the run is known to start.
                if store and number == 0:
                    for each in series:
                        store.begin_series(each.subject, each.identity, each.name)
                execution.take(job)
            execution.collect(leave=0)
        except KeyboardInterrupt:
            if store and execution.fitted:
                _explain_stop(len(execution.records), series)
            raise
    fitted, records = execution.fitted, execution.records
    log.info("%d jobs run, %d reused.", fitted, len(records) - fitted)
    return records


def _explain_stop(stored: int, series: Sequence[Series]) -> None:
    message = f"Stopped. {stored} finished jobs are stored."
    if names := [each.subject for each in series if not each.resumes]:
        shown = ", ".join(names[:NAMES_SHOWN])
        if len(names) > NAMES_SHOWN:
            shown += f" and {len(names) - NAMES_SHOWN} more"
        message += (
            f" The same command would start {shown} afresh; to go on from here, run it with "
            "--reuse (in Python, reuse=True), and without --force."
        )
    log.warning(message)


class _Execution(Generic[AnyRecord]):
    def __init__(
        self, executor: Executor, settings: Settings, progress: Progress, total: int
    ) -> None:
        self.records: list[AnyRecord] = []
        self.fitted = 0
        self._executor, self._timeout, self._store = executor, settings.timeout, settings.store
        self._progress, self._bar = progress, progress.add_task("Fitting", total=total)
        self._running: dict[Future[Outcome[Product]], Job[AnyRecord]] = {}
        self._passed_over: set[str] = set()

    def take(self, job: Job[AnyRecord]) -> None:
        if self._store:
            stored = self._store.load(job.record)
            if stored and not stored.error:
                # Under today's headers, whose notes and descriptions may have been edited.
                own = {name: getattr(stored, name) for name in ("provenance", "weights", "device")}
                self._add(replace(job.record, arrays=stored.arrays, **own))
                return
            self._mention_passed_over(job)
        if job.effects.problem():
            future: Future[Outcome[Product]] = Future()
            future.set_result(Outcome(error=job.effects.problem()))
        else:
            future = self._executor.submit(job.call, self._timeout)
        self._running[future] = job
        self.fitted += 1
        self.collect(leave=2 * self._executor.width)

    def collect(self, leave: int) -> None:
        """Store what has finished, and wait until at most `leave` jobs are out."""
        while True:
            for future in [future for future in self._running if future.done()]:
                record = self._running.pop(future).finished(future.result())
                if self._store:
                    self._store.save(record)
                self._add(record)
            if len(self._running) <= leave:
                return
            wait(self._running, WAIT_SECONDS, FIRST_COMPLETED)

    def _add(self, record: AnyRecord) -> None:
        self.records.append(record)
        self._progress.advance(self._bar)

    def _mention_passed_over(self, job: Job[AnyRecord]) -> None:
        subject = job.record.subject
        if not self._store or not job.passed_over_key or subject in self._passed_over:
            return
        if self._store.has(replace(job.record, key=job.passed_over_key)):
            self._passed_over.add(subject)
            if len(self._passed_over) <= NAMES_SHOWN:
                log.warning(
                    "%s has matching records, but is fitted again, since a file or a variable "
                    "that it reads may have changed. If none has, pass --reuse (in Python, "
                    "reuse=True).",
                    subject,
                )


def progress_bar() -> Progress:
    console = Console(stderr=True)
    return Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TimeElapsedColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
        redirect_stdout=False,
    )
