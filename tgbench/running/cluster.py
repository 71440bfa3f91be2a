"""Runs jobs on a Dask cluster. Each Dask task calls the local runner, which Dask's own
cancellation and crash handling cannot replace."""

import asyncio
import multiprocessing
import threading
import time
import uuid
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from tgbench.errors import InputError, describe
from tgbench.running.jobs import Call, Outcome
from tgbench.running.local import Slot

CONNECT_SECONDS = 10

_thread = threading.local()


class ClusterExecutor:
    def __init__(self, address: str, timeout: float) -> None:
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
        except (OSError, ValueError) as error:
            raise InputError(f"Cannot reach a scheduler at {address}: {describe(error)}") from None
        self._timeout = timeout
        self._run = f"tgbench-{uuid.uuid4().hex}"
        self._pending: set[Any] = set()
        self._width, self._counted = 1, 0.0

    @property
    def width(self) -> int:
        """The cluster's threads. Workers may come and go, as under SLURM."""
        if time.monotonic() - self._counted > 1:
            with self._connected():
                self._width = max(1, sum(self._client.nthreads().values()))
            self._counted = time.monotonic()
        return self._width

    def submit(self, call: Call) -> Future[Outcome]:
        done: Future[Outcome] = Future()

        def finish(remote: Any) -> None:
            try:
                done.set_result(remote.result())
            except BaseException as error:
                done.set_result(Outcome({}, f"lost on the cluster: {describe(error)}"))
            self._pending.discard(remote)

        # In a closure, since Dask would search a tuple or a mapping for tasks of its own.
        timeout = self._timeout
        key = f"{self._run}-{uuid.uuid4().hex}"
        with self._connected():
            remote = self._client.submit(lambda: _perform(call, timeout), key=key)
        self._pending.add(remote)
        remote.add_done_callback(finish)
        return done

    @contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            cause = describe(error)
            raise InputError(
                f"The scheduler was lost ({cause}). Finished jobs are stored."
            ) from None

    def close(self) -> None:
        self._client.close()


async def _knock(address: str) -> None:
    from distributed.comm import connect

    await (await connect(address, CONNECT_SECONDS)).close()


def _perform(call: Call, timeout: float) -> Outcome:
    from distributed import get_worker

    if not hasattr(_thread, "slot"):
        # Dask's workers are daemons, which may have no children. Ours end with their parent.
        multiprocessing.current_process().daemon = False
        _thread.slot = Slot()
    slot, finished = _thread.slot, threading.Event()
    dask_worker = get_worker()
    task = dask_worker.state.tasks[dask_worker.get_current_task()]

    def stop_when_cancelled() -> None:
        while not finished.wait(0.2):
            if task.state == "cancelled":
                slot.kill()

    threading.Thread(target=stop_when_cancelled, daemon=True).start()
    try:
        return slot.run(call, timeout)
    finally:
        finished.set()
