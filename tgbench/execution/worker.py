"""What runs inside a worker: it gives each job a process, and outlives it.

A worker runs none of the user's code, and only built-in models share a process. So no job can leave
anything behind for the next, and the worker is always free to stop one.
"""

import multiprocessing
import os
import signal
import sys
import threading
import time
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, NamedTuple

import psutil
from loky.backend.process import LokyProcess

from tgbench.execution import job_process, linux, signals, warming
from tgbench.execution.calls import Call, Outcome, Value

POLL_SECONDS = 0.1
EXIT_SECONDS = 0.5  # for a job that has answered to tidy up after itself
# After a longer job a new process costs little, and the old one's memory is freed.
QUICK_SECONDS = 2

_SIGNAL_MEANINGS = {"SIGSEGV": ", a segmentation fault", "SIGKILL": ", perhaps for lack of memory"}


class _JobProcess(NamedTuple):
    process: BaseProcess
    line: Connection


# At most one: the process of the last job, if that was built-in and quick, and when it ended.
_waiting: list[tuple[_JobProcess, float]] = []
# What the last job imported. It waits for the next, since there may be none.
_to_keep: list[str] = []


def start(parent: int) -> None:
    """Make this process a worker."""
    signals.leave_to_parent()
    os.dup2(2, 1)  # standard output is for results alone
    sys.stdout = sys.stderr
    linux.adopt_orphans()
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()
    warming.keep(["sklearn.base", "sklearn.pipeline"])  # which every model's job needs


def supervise(
    call: Call[Value], timeout: float | None, gpus: str | None, fork: bool
) -> Outcome[Value]:
    job = _handed_over(call) or _started(call, gpus, fork)
    started = time.monotonic()
    try:
        outcome = _outcome(job, timeout, stays=call.built_in)
        if call.built_in and not outcome.error and time.monotonic() - started < QUICK_SECONDS:
            _waiting.append((job, time.monotonic()))
        return outcome
    finally:
        if not _waiting:
            _clear_away(job)


def _handed_over(call: Call[Value]) -> _JobProcess | None:
    """The process that waits, if it may take this call and has taken it. Otherwise it ends."""
    if not _waiting:
        return None
    job, since = _waiting.pop()
    if call.built_in and time.monotonic() - since < job_process.IDLE_SECONDS / 2:
        with suppress(OSError):  # it was killed while it waited
            job.line.send(call)
            return job
    _clear_away(job)
    return None


def _started(call: Call[Value], gpus: str | None, fork: bool) -> _JobProcess:
    line, far_end = multiprocessing.Pipe()
    arguments = (call, gpus, far_end)
    process: BaseProcess
    if fork and not call.environment:
        if _to_keep:
            warming.keep(_to_keep)
            _to_keep.clear()
        context = multiprocessing.get_context("fork")
        process = context.Process(target=job_process.serve, args=arguments)
    else:
        process = LokyProcess(target=job_process.serve, args=arguments, env=dict(call.environment))
    process.daemon = call.built_in  # or a worker that ends would wait for it for ever
    with far_end:
        process.start()
    return _JobProcess(process, line)


def _outcome(job: _JobProcess, timeout: float | None, stays: bool) -> Outcome[Any]:
    started = time.monotonic()
    # A dead job's children may hold the pipe open, so its end alone would not tell.
    while not job.line.poll(POLL_SECONDS) and job.process.is_alive():
        if timeout is not None and time.monotonic() - started > timeout:
            return Outcome(error=f"timed out after {timeout:g} s")
    with suppress(EOFError, OSError):
        if job.line.poll():
            outcome, imported = job.line.recv()
            _to_keep[:] = imported
            if not stays:
                job.process.join(EXIT_SECONDS)
            return outcome
    job.process.join(EXIT_SECONDS)
    return Outcome(error=_cause_of_death(job.process.exitcode))


def _cause_of_death(code: int | None) -> str:
    if code is None:
        return "the job's process closed its connection"
    if code >= 0:
        return f"the job's process exited with code {code}"
    names = {each.value: each.name for each in signal.Signals}
    name = names.get(-code, f"signal {-code}")
    return f"the job's process was killed by {name}{_SIGNAL_MEANINGS.get(name, '')}"


def _clear_away(job: _JobProcess) -> None:
    """End the job's process and all that it started."""
    process = job.process
    if process.is_alive():
        with suppress(psutil.Error):
            _kill_tree(psutil.Process(process.pid))
    process.join()
    job.line.close()
    if not isinstance(process, LokyProcess):  # which closes its pipe by itself
        process.close()
    if sys.platform == "linux":
        _kill_orphans()


def _kill_orphans() -> None:
    """Asking for a child first spares most jobs a walk through all the machine's processes."""
    with suppress(ChildProcessError):
        while True:
            if os.waitpid(-1, os.WNOHANG) == (0, 0):
                _kill_descendants(psutil.Process())
                os.wait()


def _kill_descendants(process: psutil.Process) -> None:
    for each in process.children(recursive=True):
        with suppress(psutil.Error):
            each.kill()


def _kill_tree(process: psutil.Process) -> None:
    _kill_descendants(process)
    process.kill()


def _end_with(parent: int) -> None:
    """A parent that is killed outright cannot stop its workers."""
    with suppress(psutil.Error):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(POLL_SECONDS)
    _kill_tree(psutil.Process())
