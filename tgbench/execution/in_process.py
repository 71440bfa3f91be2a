"""Runs calls in the caller's own process, for a trained model that cannot be sent to a worker."""

import random
import sys
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager

import numpy as np

from tgbench.execution.calls import Call, Outcome, Value
from tgbench.execution.job_process import failure


class InProcessExecutor:
    """It has no timeout, and does not survive a crash."""

    width = 1

    def submit(self, call: Call[Value], timeout: float | None) -> Future[Outcome[Value]]:
        future: Future[Outcome[Value]] = Future()
        try:
            with _generators_restored():
                future.set_result(Outcome(call.function()))
        except Exception as error:
            future.set_result(Outcome(error=failure(error)))
        return future

    def close(self) -> None:
        pass


@contextmanager
def _generators_restored() -> Iterator[None]:
    """A job seeds the global generators, which here are the user's."""
    with ExitStack() as stack:
        stack.callback(random.setstate, random.getstate())
        stack.callback(np.random.set_state, np.random.get_state())
        if torch := sys.modules.get("torch"):
            gpus = range(torch.cuda.device_count()) if torch.cuda.is_initialized() else []
            stack.enter_context(torch.random.fork_rng(gpus))
        yield
