import signal
import time
from pathlib import Path

import psutil
import pytest

from support import FAULTS, by_model, cli_json, start, wait_for

CAUSES = {
    "Raises": "RuntimeError: no good (faults.py, line",
    "Hangs": "timed out after 3 s",
    "Exits": "exited with code 3",
    "CallsExit": "SystemExit: enough",
    "Segfaults": "segmentation fault",
    "GivesNaN": "returned NaN",
    "GivesUnknownLabels": "unknown label 'waltz'",
    "GivesTooFew": "1679 answers for 1680 sequences",
    "GivesATable": "shape (1680, 2)",
    "GivesShortTracks": "returned shape",
    "GivesInfiniteTracks": "NaN or infinity",
    "CountsThreads": "threads: 1 ",
}


def alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_each_fault_spoils_only_its_own_cell():
    names = ["Prints", "ChangesInput", *CAUSES, "Sound"]
    models = [word for name in names for word in ("-m", f"{FAULTS}:{name}")]
    options = ["-t", "rhythm", "-t", "folded-sine", "--seeds", 1, "--jobs", 1, "--timeout", 3]
    threads = {"OMP_NUM_THREADS": "2", "OPENBLAS_NUM_THREADS": "2"}
    printed = cli_json("run", *models, *options, code=1, env=threads)
    errors = {failure["model"]: failure["error"] for failure in printed["failures"]}
    assert errors.keys() == CAUSES.keys()
    for name, cause in CAUSES.items():
        assert cause in errors[name]
    rows = by_model(printed)
    assert rows["Sound"]["tasks"] == rows["Prints"]["tasks"] == rows["ChangesInput"]["tasks"]
    assert rows["Sound"]["rate"]["score"] > 0.8
    (child,) = (int(path.name.partition("-")[2]) for path in Path().glob("hanging-*"))
    assert not psutil.pid_exists(child) or not alive(psutil.Process(child))


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_leaves_no_process_behind(stop):
    run = start(
        *("run", "-m", f"{FAULTS}:Hangs", "-t", "rhythm", "--jobs", 2),
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    wait_for(lambda: len(list(Path().glob("hanging-*"))) == 2)
    family = psutil.Process(run.pid).children(recursive=True)
    asked = time.monotonic()
    run.send_signal(stop)
    run.wait()
    assert time.monotonic() - asked < 2
    wait_for(lambda: not any(map(alive, family)), seconds=5)
    assert "Traceback" not in run.communicate()[1]
