"""What runs inside a worker process."""

import os
import random
import signal
import sys
import threading
import time
import traceback
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil

from tgbench.errors import InputError, describe
from tgbench.running.jobs import Call, Outcome
from tgbench.running.snapshot import Snapshot

_snapshots: dict[str, Snapshot] = {}


def start(parent: int) -> None:
    """Make this process a worker."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C does
    os.dup2(2, 1)  # standard output is for results alone
    sys.stdout = sys.stderr
    threading.Thread(target=_die_with, args=(parent,), daemon=True).start()
    import sklearn.base  # noqa: F401


def kill_tree(pid: int) -> None:
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        for each in [*process.children(recursive=True), process]:
            with suppress(psutil.Error):
                each.kill()


def perform(call: Call) -> Outcome:
    import joblib

    program = call.program
    snapshot = _snapshots.setdefault(
        program.fingerprint, Snapshot(program.sources, program.folders)
    )
    folder = Path.cwd()
    try:
        with snapshot.active():
            function = program.load()
            _seed_global_generators(call.seed, "torch" in program.imports)
            # A model's own processes would crowd the cores, and could not import a model file.
            with joblib.parallel_config("sequential"):
                returned = function(seed=call.seed, **call.inputs)
            arrays = {name: np.asarray(value) for name, value in returned.items()}
        if pickled := [name for name, array in arrays.items() if array.dtype.hasobject]:
            raise InputError(f"{pickled[0]!r} is no array of numbers or text")
        return Outcome(arrays)
    except BaseException as error:
        return Outcome({}, describe(error)[:1000] + _place(error))
    finally:
        os.chdir(folder)


def _seed_global_generators(seed: int, uses_torch: bool) -> None:
    """For models that ignore `random_state`: they must not depend on the job before theirs."""
    random.seed(seed)
    np.random.seed(seed)
    if uses_torch or "torch" in sys.modules:
        import torch

        torch.default_generator.manual_seed(seed)


def _place(error: BaseException) -> str:
    if isinstance(error, InputError):
        return ""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames[2:] if "-packages" not in frame.filename]
    frame = (own or frames)[-1]
    return f" ({Path(frame.filename).name}, line {frame.lineno})"


def _die_with(parent: int) -> None:
    """A parent that is killed outright cannot stop its workers."""
    with suppress(psutil.Error):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.2)
    kill_tree(os.getpid())
