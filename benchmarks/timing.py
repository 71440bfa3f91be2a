"""What the benchmarks share."""

import os
import select
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil


@contextmanager
def one_core() -> Iterator[None]:
    """XLA keeps a pool of threads whatever its flags say, so the whole process is pinned."""
    process = psutil.Process()
    cores = process.cpu_affinity()
    for thread in process.threads():
        psutil.Process(thread.id).cpu_affinity(cores[:1])
    try:
        yield
    finally:
        for thread in process.threads():
            psutil.Process(thread.id).cpu_affinity(cores)


def best_seconds(call: Callable[[], object], repeats: int = 5, budget: float = 1.0) -> float:
    """The quickest of at least `repeats` calls, after one that compiles and warms the caches."""
    with one_core():
        call()
        times: list[float] = []
        while len(times) < repeats or sum(times) < budget:
            start = time.perf_counter()
            call()
            times.append(time.perf_counter() - start)
    return min(times)


class Measured(NamedTuple):
    seconds: float
    first_output: float  # seconds until standard output began
    parent_mb: float
    worker_mb: float
    parent_share: float  # of the processor time of all its processes

    @property
    def largest_mb(self) -> float:
        return max(self.parent_mb, self.worker_mb)


def command(*arguments: object, folder: str, env: Mapping[str, str] | None = None) -> Measured:
    """Run `tgbench` in `folder`, and watch the memory and time of it and its jobs. Linux only."""
    start, first_output, peaks = time.perf_counter(), None, {}
    in_parent = in_workers = 0.0
    process = psutil.Popen(
        [sys.executable, "-m", "tgbench", *map(str, arguments)],
        cwd=folder,
        env={**os.environ, **(env or {})},
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    while True:
        if select.select([process.stdout], [], [], 0.2)[0]:
            first_output = first_output or time.perf_counter() - start
            if not os.read(process.stdout.fileno(), 1 << 20):
                break
        with suppress(psutil.Error, OSError, IndexError):
            children = process.children(recursive=True)
            in_parent = sum(process.cpu_times()[:2])
            # A worker's third and fourth times are those of its finished jobs.
            in_workers = max(in_workers, sum(sum(each.cpu_times()[:4]) for each in children))
            for each in [process, *children]:
                status = Path(f"/proc/{each.pid}/status").read_text()
                peaks[each.pid] = int(status.split("VmHWM:")[1].split()[0]) / 1024
    if process.wait():
        raise RuntimeError(f"tgbench {arguments} exited with {process.returncode}")
    seconds, parent = time.perf_counter() - start, peaks.pop(process.pid, 0)
    share = in_parent / (in_parent + in_workers) if in_workers else 1.0
    return Measured(seconds, first_output or seconds, parent, max(peaks.values(), default=0), share)
