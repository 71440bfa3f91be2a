"""What the benchmarks share."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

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
