import concurrent.futures
import os
import re
import signal
import sys
from pathlib import Path

import psutil
import pytest

import tgbench
from support import (
    FAULTS,
    FLAGGED,
    ROOT,
    SOUND,
    by_model,
    cli_json,
    rates,
    small,
    start,
    wait_for,
    write,
)
from tgbench.execution.warming import UNSAFE_LIBRARIES

CAUSES = {
    "Raises": "RuntimeError: no good (faults.py, line",
    "Hangs": "timed out after 2 s",
    "Exits": "exited with code 3",
    "CallsExit": "SystemExit: enough",
    "Segfaults": "segmentation fault",
    "GivesNaN": "returned NaN",
    "GivesUnknownLabels": "unknown label 'waltz'",
    "GivesTooFew": "1799 answers for 1800 sequences",
    "GivesATable": "shape (1800, 2)",
    "GivesShortTracks": "returned shape",
    "GivesInfiniteTracks": "NaN or infinity",
    "CountsThreads": "threads: 1 ",
    "CrashesBesideAChild": "exited with code 4",
}


def alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.slow
def test_each_fault_spoils_only_its_own_cell():
    names = ["Prints", "ChangesInput", *CAUSES, "Sound"]
    models = [word for name in names for word in ("-m", f"{FAULTS}:{name}")]
    options = ["-t", "rhythm", "-t", "folded-sine", "--seeds", 1, "--jobs", 1, "--timeout", 2]
    threads = {"OMP_NUM_THREADS": "2", "OPENBLAS_NUM_THREADS": "2"}
    printed = cli_json("run", *models, *options, code=1, env=threads)
    errors = {failure["model"]: failure["error"] for failure in printed["failures"]}
    assert errors.keys() == CAUSES.keys()
    for name, cause in CAUSES.items():
        assert cause in errors[name]
    rows = by_model(printed)
    assert rows["Sound"]["tasks"] == rows["Prints"]["tasks"] == rows["ChangesInput"]["tasks"]
    assert rows["Sound"]["rate"]["score"] > 0.8
    children = [int(path.name.partition("-")[2]) for path in Path().glob("hanging-*")]
    assert len(children) == 2
    assert not any(psutil.pid_exists(child) for child in children)


@pytest.mark.parametrize(
    "stop",
    [
        signal.SIGINT,
        signal.SIGKILL,
        pytest.param(signal.SIGTERM, marks=pytest.mark.slow),
        pytest.param(signal.SIGHUP, marks=pytest.mark.slow),
    ],
)
def test_a_stopped_run_leaves_no_process_behind(stop):
    run = start(
        *("run", "-m", f"{FAULTS}:HoldsTheGil", "-t", "rhythm", "--jobs", 2),
        preexec_fn=lambda: [
            signal.signal(s, signal.SIG_DFL) for s in (signal.SIGINT, signal.SIGHUP)
        ],
        process_group=0,
    )
    wait_for(lambda: len(list(Path().glob("hanging-*"))) == 2)
    family = psutil.Process(run.pid).children(recursive=True)
    # A terminal signals the whole group; an out-of-memory killer takes one process.
    (os.kill if stop == signal.SIGKILL else os.killpg)(run.pid, stop)
    run.wait(timeout=10)
    wait_for(lambda: not any(map(alive, family)), seconds=5)
    said = run.communicate()[1]
    assert "Traceback" not in said
    assert ("start HoldsTheGil afresh" in said and "--reuse" in said) == (stop != signal.SIGKILL)


def test_no_job_sees_what_another_left_behind():
    write(
        "model.py",
        """
        import os, numpy as np, sklearn
        GENERATOR, DRAWN_ON_IMPORT = np.random.default_rng(0), np.random.random()
        class Meddles:
            def fit(self, X, y):
                seen = GENERATOR.random(), DRAWN_ON_IMPORT, os.getcwd(), os.environ.get("LEFT")
                seen += np.geterr()["over"], sklearn.get_config()["assume_finite"]
                seen += (hash("text"),)
                os.environ["LEFT"] = "behind"
                os.chdir("..")
                np.seterr(over="raise")
                sklearn.set_config(assume_finite=True)
                raise RuntimeError(seen)
            def predict(self, X): pass
        """,
    )
    models = {"first": "model.py:Meddles", "second": "model.py:Meddles"}
    tasks = [small("rhythm"), small("order")]
    failures = tgbench.run(models=models, tasks=tasks, seeds=1, jobs=2, out=None).failures
    assert len(failures) == 4
    (seen,) = {failure["error"] for failure in failures}
    assert f"{str(Path.cwd())!r}, None, 'warn', False" in seen


@pytest.mark.slow
def test_a_change_to_torch_moves_no_other_score():
    write("double.py", "import torch\ntorch.set_default_dtype(torch.float64)\nFLAG = 1" + FLAGGED)
    net, options = "lstm(max_steps=10)", {"tasks": "rhythm", "seeds": 2, "jobs": 1, "out": None}
    alone = tgbench.run(models=net, **options).to_dict()
    together = tgbench.run(models=["double.py:Net", net], **options).to_dict()
    assert together["failures"] == []
    assert by_model(together)[net]["tasks"] == by_model(alone)[net]["tasks"]


PARALLEL = """
import multiprocessing, joblib
def same(value): return value
def in_pool(method=None):
    with multiprocessing.get_context(method).Pool(1) as pool:
        return pool.map(same, [1])[0]
def in_joblib():
    return joblib.Parallel(-1)([joblib.delayed(same)(1)])[0]
class Items:
    def __len__(self): return 1
    def __getitem__(self, index): return 1
def in_loader():
    from torch.utils.data import DataLoader
    return next(iter(DataLoader(Items(), num_workers=1))).item()
"""


@pytest.mark.parametrize(
    "flag",
    [
        "in_pool() and in_pool('spawn') and in_joblib()",
        pytest.param("in_loader()", marks=pytest.mark.slow),
    ],
)
def test_a_model_may_start_processes(flag):
    source = PARALLEL + FLAGGED.replace("pass", f"self.flag = {flag}").replace("FLAG", "self.flag")
    write("nets/parallel.py", source)
    results = tgbench.run(
        models="nets/parallel.py:Net", tasks=small(), seeds=1, timeout=60, out=None
    )
    assert (results.failures, rates(results)) == ([], {"Net": 1})


@pytest.mark.slow
def test_aeon_may_ask_for_every_core():
    model = "aeon.classification.distance_based:KNeighborsTimeSeriesClassifier(n_jobs=-1)"
    assert tgbench.run(models=model, tasks=small("order"), seeds=1, out=None).failures == []


def test_a_built_in_model_shares_no_process_with_the_users_code():
    write(
        "model.py",
        """
        import os, tgbench_models
        class Spoils:
            def fit(self, X, y):
                tgbench_models.DTWClassifier.predict = None
                open(f"job-{os.getpid()}", "w").close()
                self.label = y[0]
            def predict(self, X): return [self.label] * len(X)
        """,
    )
    options = {"tasks": small("order"), "seeds": 3, "jobs": 1, "out": None}
    mixed = tgbench.run(models=["dtw", "esn", "model.py:Spoils"], **options)
    assert not mixed.failures
    assert len(list(Path().glob("job-*"))) == 3
    # Here each job of esn follows another of its own, and above it followed one of dtw.
    alone = tgbench.run(models="esn", **options).scores.score.tolist()
    assert mixed.scores.query("model == 'esn'").score.tolist() == alone


@pytest.mark.slow
def test_the_variables_of_a_file_that_names_a_built_in_class_reach_no_other_job():
    write(
        "mine.py",
        """
        import os
        os.environ["NUMBA_DISABLE_JIT"] = "1"
        from tgbench_models import TemplateStretchClassifier as Mine
        """,
    )
    models = ["mine.py:Mine", "dtw"]
    assert not tgbench.run(models=models, tasks=small("order"), seeds=1, jobs=1, out=None).failures


@pytest.mark.slow
def test_a_built_in_job_that_times_out_spoils_neither_the_last_nor_the_next():
    models = ["dtw", "rbptt(max_iter=100000000)"]
    options = {"tasks": small("order"), "seeds": 2, "jobs": 1, "out": None}
    tgbench.run(models="dtw", **options)  # compiles, which the timeout leaves no time for
    failures = tgbench.run(models=models, timeout=2, **options).failures
    assert [(each["model"], each["error"]) for each in failures] == 2 * [
        (models[1], "timed out after 2 s")
    ]


@pytest.mark.slow
def test_without_fork_a_job_still_has_a_process_of_its_own(monkeypatch):
    monkeypatch.setattr("tgbench.execution.local.FORK", False)
    write("once.py", "UNUSED = [1]" + FLAGGED.replace("pass", "UNUSED.pop()").replace("FLAG", "1"))
    models = ["once.py:Net", "template-stretch", "template-stretch(points=32)"]
    results = tgbench.run(models=models, tasks=small(), seeds=2, jobs=1, out=None)
    assert (results.failures, rates(results)["Net"]) == ([], 1)


@pytest.mark.slow
@pytest.mark.parametrize("source", ["CUDA_VISIBLE_DEVICES", "nvidia-smi"])
def test_workers_share_out_the_gpus(source, monkeypatch):
    write("bin/nvidia-smi", "#!/bin/sh\necho 3; echo 5")
    Path("bin/nvidia-smi").chmod(0o755)
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    env = {"PATH": str(Path("bin").resolve())} if source == "nvidia-smi" else {source: "3,5"}
    model = f"{FAULTS}:NamesItsGpus"
    printed = cli_json(
        "run", "-m", model, "-t", "numeric", "--seeds", 2, "--jobs", 2, env=env, code=1
    )
    assert {each["error"].split()[1] for each in printed["failures"]} == {"3,5", "5,3"}


def test_no_wait_is_without_an_end(monkeypatch):
    """On Windows, Ctrl-C could not interrupt one."""
    timeouts = []

    def watched(futures, timeout=None, *rest):
        timeouts.append(timeout)
        return concurrent.futures.wait(futures, timeout, *rest)

    monkeypatch.setattr("tgbench.execution.executing.wait", watched)
    assert tgbench.run(None, SOUND, small(), seeds=1, out=None, timeout=None).failures == []
    assert len(timeouts) >= 2
    assert None not in timeouts


@pytest.mark.slow
def test_aeons_threads_do_not_reach_a_later_job():
    """Its import starts OpenMP, after which numba ends any forked process that uses it."""
    model = "minirocket(model__estimator__n_kernels=84)"
    assert tgbench.run(None, model, small(), seeds=2, jobs=1, out=None).failures == []


def test_every_library_that_a_built_in_model_imports_has_been_judged():
    imported = set()
    for file in ROOT.glob("plugins/tgbench_models/**/*.py"):
        imported.update(re.findall(r"^(?:from|import) (\w+)", file.read_text(), re.MULTILINE))
    safe = {"lazy_loader", "llvmlite", "numba", "numpy", "scipy", "sklearn", "torch"}
    own = {"tgbench", "tgbench_models"}
    assert imported - sys.stdlib_module_names - own - safe == UNSAFE_LIBRARIES
