"""Runs jobs in worker processes on this machine. A crash or a hang costs one job."""

import os
import queue
import re
import threading
from concurrent.futures import Future, ThreadPoolExecutor

import loky

from tgbench.running import worker
from tgbench.running.jobs import Call, Outcome

_THREADED = ("OMP", "OPENBLAS", "MKL", "BLIS", "NUMBA", "NUMEXPR")
_ENVIRONMENT = {
    # One thread a worker: the cores are shared out by job, and sums do not depend on --jobs.
    **{f"{library}_NUM_THREADS": "1" for library in _THREADED},
    "VECLIB_MAXIMUM_THREADS": "1",
    "LOKY_MAX_CPU_COUNT": "1",
    # loky takes 300 MB of growth for a leak and restarts the worker, but torch alone needs that.
    "LOKY_MAX_MEMORY_LEAK_SIZE": "2e9",
}


class Slot:
    """One reused worker process. It has an executor to itself, since a death breaks a whole one."""

    def __init__(self) -> None:
        self._executor: loky.ProcessPoolExecutor | None = None
        self._lock = threading.Lock()
        self._closed = False

    def run(self, call: Call, timeout: float) -> Outcome:
        try:
            with self._lock:
                if self._closed:
                    return Outcome({}, "the run was stopped")
                fresh = self._executor is None
                executor = self._executor = self._executor or loky.ProcessPoolExecutor(
                    max_workers=1,
                    env=_ENVIRONMENT,
                    initializer=worker.start,
                    initargs=(os.getpid(),),
                )
                ready = executor.submit(os.getpid) if fresh else None
            if ready:
                ready.result()  # starting up does not count towards the deadline
            return executor.submit(worker.perform, call).result(timeout)
        except TimeoutError:
            problem = f"timed out after {timeout:g} s"
        except loky.BrokenProcessPool as error:
            problem = _cause_of_death(str(error))
        self.kill()
        return Outcome({}, problem)

    def close(self) -> None:
        self._closed = True
        self.kill()

    def kill(self) -> None:
        with self._lock:
            if self._executor:
                self._executor.shutdown(kill_workers=True)
            self._executor = None


def _cause_of_death(message: str) -> str:
    code = re.search(r"\{(\w+)\((-?\d+)\)", message)
    if not code:
        return "the worker process died"
    if int(code[2]) >= 0:
        return f"the worker process exited with code {code[2]}"
    meaning = {"SIGSEGV": ", a segmentation fault", "SIGKILL": ", perhaps for lack of memory"}
    return f"the worker process was killed by {code[1]}{meaning.get(code[1], '')}"


class LocalExecutor:
    def __init__(self, jobs: int | None, timeout: float) -> None:
        self.width = jobs or loky.cpu_count()
        self._timeout = timeout
        self._slots = [Slot() for _ in range(self.width)]
        self._idle: queue.LifoQueue[Slot] = queue.LifoQueue()
        for slot in self._slots:
            self._idle.put(slot)
        self._threads = ThreadPoolExecutor(self.width)

    def submit(self, call: Call) -> Future[Outcome]:
        return self._threads.submit(self._run, call)

    def close(self) -> None:
        for slot in self._slots:
            slot.close()
        self._threads.shutdown(cancel_futures=True)

    def _run(self, call: Call) -> Outcome:
        slot = self._idle.get()
        try:
            return slot.run(call, self._timeout)
        finally:
            self._idle.put(slot)
