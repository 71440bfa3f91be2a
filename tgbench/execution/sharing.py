"""Shares batches of items out over the workers, for a model that needs no fitting."""

import logging
import math
import time
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Generic, NamedTuple, TypeVar

from tgbench.execution.calls import Call, Executor, Outcome, Value
from tgbench.execution.executing import WAIT_SECONDS, progress_bar

Batch = TypeVar("Batch")

# Each share loads the model anew. It should work this many times as long as that takes, and
# otherwise be short, so that the bar moves and the workers finish together.
WORK_TO_LOADING = 10
LEAST_SECONDS = 3
REPORT_SECONDS = 60  # where there is no terminal to draw the bar on

log = logging.getLogger("tgbench")


class Share(NamedTuple, Generic[Value]):
    """A value for each batch, and the seconds that loading the model and the batches took."""

    values: list[Value]
    loading: float
    working: float


def share_out(
    batches: Sequence[Batch],
    sizes: Sequence[int],
    call_for: Callable[[Sequence[Batch]], Call[Share[Value]]],
    title: str,
    executor: Executor,
    timeout: float | None,
) -> Outcome[list[Value]]:
    """Each batch's value, or the first error. `sizes` are in items, for the progress bar."""
    values: dict[int, Value] = {}
    running: dict[Future[Outcome[Share[Value]]], range] = {}
    begun, at_once, error = 0, 1, None
    reported = time.monotonic()
    with progress_bar() as progress:
        bar = progress.add_task(title, total=sum(sizes))
        while running or (begun < len(batches) and not error):
            while begun < len(batches) and len(running) < executor.width and not error:
                even = math.ceil((len(batches) - len(values)) / executor.width)
                own = range(begun, min(begun + min(at_once, even), len(batches)))
                running[executor.submit(call_for(batches[own.start : own.stop]), timeout)] = own
                begun = own.stop
            for future in wait(running, WAIT_SECONDS, FIRST_COMPLETED).done:
                own, outcome = running.pop(future), future.result()
                if outcome.value is None:
                    error = error or outcome.error
                    continue
                values.update(zip(own, outcome.value.values, strict=True))
                progress.advance(bar, sum(sizes[number] for number in own))
                at_once = _batches_at_once(outcome.value, timeout)
            if progress.disable and time.monotonic() - reported > REPORT_SECONDS:
                reported, done = time.monotonic(), sum(sizes[number] for number in values)
                log.info("%s: %d%% done.", title, 100 * done // sum(sizes))
    if error:
        return Outcome(error=error)
    return Outcome([values[number] for number in range(len(batches))])


def _batches_at_once(last: Share[Value], timeout: float | None) -> int:
    seconds = max(LEAST_SECONDS, WORK_TO_LOADING * last.loading)
    if timeout is not None:
        seconds = min(seconds, (timeout - last.loading) / 4)  # items differ in length
    return max(1, int(seconds * len(last.values) / max(last.working, 1e-6)))
