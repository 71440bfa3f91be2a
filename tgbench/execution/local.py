"""Runs calls in worker processes on this machine. A crash or a hang costs one call."""

import os
import queue
import sys
import threading
from concurrent.futures import Future, ThreadPoolExecutor

import loky

from tgbench.execution import gpus, signals, worker
from tgbench.execution.calls import Call, Outcome, Value

# macOS's system libraries do not survive a fork, and Windows has none: there a job starts Python.
FORK = sys.platform == "linux"

_ENVIRONMENT = {
    # One thread a job: the cores are shared out by job, and sums do not depend on --jobs.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "BLIS_NUM_THREADS": "1",
    "NUMEXPR_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    # A model may go through a set of labels, whose order would differ from worker to worker.
    "PYTHONHASHSEED": "0",
    "LOKY_MAX_CPU_COUNT": "1",
    # loky takes 300 MB of growth for a leak and restarts the worker, but torch alone needs that.
    "LOKY_MAX_MEMORY_LEAK_SIZE": "2e9",
}


class Worker:
    """One worker process, started on first use. It has a loky executor to itself, since a death
    breaks a whole one."""

    def __init__(self, number: int) -> None:
        self._number = number
        self._executor: loky.ProcessPoolExecutor | None = None
        self._lock = threading.Lock()
        self._closed = False

    def run(self, call: Call[Value], timeout: float | None) -> Outcome[Value]:
        visible = gpus.visible_to(self._number)
        try:
            with self._lock:
                if self._closed:
                    return Outcome(error="the run was stopped")
                if self._executor is None:
                    signals.hold_back()
                    self._executor = loky.ProcessPoolExecutor(
                        1, env=_ENVIRONMENT, initializer=worker.start, initargs=(os.getpid(),)
                    )
                    signals.hold_back()  # again: starting loky's own helper undoes part of it
                future = self._executor.submit(worker.supervise, call, timeout, visible, FORK)
            return future.result()
        except loky.BrokenProcessPool:
            self.kill()
            return Outcome(error="the worker process died, perhaps for lack of memory")
        except OSError as error:
            return Outcome(error=f"the job's process could not start: {error.strerror}")

    def close(self) -> None:
        self._closed = True
        self.kill()

    def kill(self) -> None:
        """Ends the running call. The next one starts a new process."""
        with self._lock:
            if self._executor:
                self._executor.shutdown(kill_workers=True)
            self._executor = None


class LocalExecutor:
    def __init__(self, jobs: int | None) -> None:
        self.width = jobs or loky.cpu_count()
        self._workers = [Worker(number) for number in range(self.width)]
        # Last in, first out: no more workers start than the run keeps busy.
        self._idle: queue.LifoQueue[Worker] = queue.LifoQueue()
        for each in reversed(self._workers):
            self._idle.put(each)
        self._threads = ThreadPoolExecutor(self.width)

    def submit(self, call: Call[Value], timeout: float | None) -> Future[Outcome[Value]]:
        return self._threads.submit(self._run, call, timeout)

    def close(self) -> None:
        for each in self._workers:
            each.close()
        self._threads.shutdown(cancel_futures=True)

    def _run(self, call: Call[Value], timeout: float | None) -> Outcome[Value]:
        idle = self._idle.get()
        try:
            return idle.run(call, timeout)
        finally:
            self._idle.put(idle)
