"""What runs inside a job's process."""

import multiprocessing
import os
import sys
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

import joblib

from tgbench.errors import InputError, describe
from tgbench.execution import linux, signals, warming
from tgbench.execution.calls import Call, Outcome

MAX_ERROR_CHARACTERS = 1000
IDLE_SECONDS = 60  # on a cluster the worker outlives the run, and this process must not


def serve(call: Call[object], gpus: str | None, line: Connection) -> None:
    """Performs the call, and while they are built-in, those that the worker sends after it."""
    linux.die_with_parent()
    signals.restore_for_job()
    if gpus:
        os.environ["CUDA_VISIBLE_DEVICES"] = gpus
    # loky has made its own method the default, whose children could not import a model file.
    multiprocessing.set_start_method(None, force=True)
    modules_before = set(sys.modules)
    while True:
        outcome = _perform(call)
        # With the libraries that the worker might import for the next process.
        line.send((outcome, warming.worth_keeping(sys.modules.keys() - modules_before)))
        if not call.built_in or not line.poll(IDLE_SECONDS):
            return
        call = line.recv()


def _perform(call: Call[object]) -> Outcome[object]:
    try:
        # joblib's processes would crowd the cores, which are shared out by job.
        with call.snapshot.active(), joblib.parallel_config("sequential"):
            return Outcome(call.function())
    except BaseException as error:
        return Outcome(error=failure(error))
    finally:
        with suppress(OSError, ValueError):  # the model may have closed it
            sys.stderr.flush()


def failure(error: BaseException) -> str:
    return describe(error)[:MAX_ERROR_CHARACTERS] + _place(error)


def _place(error: BaseException) -> str:
    """The last line of the user's own code, or failing that the last line of all."""
    if isinstance(error, InputError):
        return ""
    frames = traceback.extract_tb(error.__traceback__)
    tgbench_folder = str(Path(__file__).parents[1]) + os.sep
    users = [
        frame
        for frame in frames
        if "-packages" not in frame.filename and not frame.filename.startswith(tgbench_folder)
    ]
    frame = (users or frames)[-1]
    return f" ({Path(frame.filename).name}, line {frame.lineno})"
