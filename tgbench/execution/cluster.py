"""Runs calls on a Dask cluster. Each Dask task uses a local worker, because Dask cannot stop a
running task, nor give it a process of its own."""

import asyncio
import itertools
import multiprocessing
import threading
import time
import uuid
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import TYPE_CHECKING

from tgbench.errors import InputError, describe
from tgbench.execution.calls import Call, Outcome, Value
from tgbench.execution.local import Worker

if TYPE_CHECKING:
    import distributed

CONNECT_SECONDS = 10

# On a Dask worker: each of its threads has a local worker, and each of those a number.
_thread = threading.local()
_numbers = itertools.count()


class ClusterExecutor:
    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise InputError("A scheduler needs Dask: install tgbench[dask].") from None
        try:
            # A Client that fails to connect hangs when it is collected, so knock first; in a
            # thread, because a notebook's own event loop is running in this one.
            with ThreadPoolExecutor(1) as thread:
                thread.submit(asyncio.run, _knock(address)).result()
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception as error:
            problem = f"Cannot reach a scheduler at {address}: {describe(error)}"
            if address.startswith("tls://"):
                problem += " TLS takes its certificates from Dask's setting distributed.comm.tls."
            raise InputError(problem) from None
        # Dask cancels a task once nothing refers to it.
        self._pending: set[distributed.Future] = set()
        self._width, self._counted = 1, 0.0

    @property
    def width(self) -> int:
        """The cluster's threads. Workers may come and go, as under SLURM."""
        if time.monotonic() - self._counted > 1:
            with _connected():
                self._width = max(1, sum(self._client.nthreads().values()))
            self._counted = time.monotonic()
        return self._width

    def submit(self, call: Call[Value], timeout: float | None) -> Future[Outcome[Value]]:
        done: Future[Outcome[Value]] = Future()

        def finish(remote: "distributed.Future") -> None:
            try:
                done.set_result(remote.result())
            except BaseException as error:
                done.set_result(Outcome(error=f"lost on the cluster: {describe(error)}"))
            self._pending.discard(remote)

        with _connected():
            # In a closure, since Dask would search the call's fields for tasks of its own.
            key = f"tgbench-{uuid.uuid4().hex}"
            remote = self._client.submit(lambda: _perform(call, timeout), key=key)
        self._pending.add(remote)
        remote.add_done_callback(finish)
        return done

    def close(self) -> None:
        self._client.close()


@contextmanager
def _connected() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        cause = describe(error)
        raise InputError(f"The scheduler was lost ({cause}). Finished jobs are stored.") from None


async def _knock(address: str) -> None:
    from distributed import Security
    from distributed.comm import connect

    credentials = Security().get_connection_args("client")
    connection = await connect(address, CONNECT_SECONDS, **credentials)
    await connection.close()


def _perform(call: Call[Value], timeout: float | None) -> Outcome[Value]:
    from distributed import get_worker

    if not hasattr(_thread, "worker"):
        # Dask's workers are daemons, which may have no children. Ours end with their parent.
        multiprocessing.current_process().daemon = False
        _thread.worker = Worker(next(_numbers))
    worker, finished = _thread.worker, threading.Event()
    dask_worker = get_worker()
    task = dask_worker.state.tasks[dask_worker.get_current_task()]

    def stop_when_cancelled() -> None:
        while not finished.wait(0.2):
            if task.state == "cancelled":
                worker.kill()

    threading.Thread(target=stop_when_cancelled, daemon=True).start()
    try:
        return worker.run(call, timeout)
    finally:
        finished.set()
