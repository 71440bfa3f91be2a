"""What a record holds, and that accidents damage none."""

import json
import random
import resource
import signal
import sys
import time
from pathlib import Path

import numpy as np
import pytest

import tgbench
from support import FLAGGED, SOUND, cli, records, small, start, wait_for, write


def opened(path):
    with np.load(path, allow_pickle=False) as file:
        return json.loads(file["header"].item()), dict(file)


BACKWARDS = """
    classes_ = ["short-long", "long-short"]
    def predict_proba(self, X):
        return [[0.75, 0.25] if each == "short-long" else [0.25, 0.75] for each in self.predict(X)]
class Broken(Net):
    def predict_proba(self, X): raise NotImplementedError
"""


def test_a_record_holds_its_origin_its_items_and_no_pickle(no_page):
    write("mine.py", "FLAG = 1" + FLAGGED + BACKWARDS)
    task, models = small(), ["mine.py:Net", "mine.py:Broken", "elman(hidden=3, max_iter=9)"]
    assert tgbench.run(None, models, task, seeds=[4], jobs=1).failures == []
    (_, broken), (plain, arrays), (elman, _) = map(opened, records())

    assert (elman["format"], elman["seed"], elman["device"]) == (2, 4, "cpu")
    assert (elman["weights"], plain["weights"]) == ((1 + 2 + 3) * 3 + (1 + 3) * 2, None)
    assert elman["task"]["spec"] == {"name": "rhythm", "version": task.version, "params": {}}
    assert elman["model"]["spec"] == models[2]
    assert elman["model"]["params"]["classifier"]["hidden"] == "3"
    assert elman["model"]["libraries"]["numpy"] == np.__version__
    assert elman["model"]["libraries"]["python"] == sys.version.split()[0]

    tests = [task.test(condition, 4) for condition in task.conditions]
    items = list(zip(arrays["condition"], arrays["index"], strict=True))
    assert len(set(items)) == 9 * 12
    assert arrays["lengths"].tolist() == [len(tests[c][0][i]) for c, i in items]
    assert arrays["classes"][arrays["truth"]].tolist() == [tests[c][1][i] for c, i in items]
    assert arrays["probabilities"].argmax(axis=1).tolist() == arrays["predicted"].tolist()
    assert "probabilities" not in broken


@pytest.mark.slow
def test_a_torch_module_in_a_users_estimator_gives_its_weights(no_page):
    fit = "self.net = torch.nn.Linear(3, 2)"
    write("mine.py", "import torch\nFLAG = 1" + FLAGGED.replace("pass", fit))
    (record,) = tgbench.run(None, "mine.py:Net", small(), seeds=1, jobs=1).records
    assert (record.weights, record.device) == (8, "cpu")


@pytest.mark.slow
def test_a_fully_reused_run_keeps_the_provenance():
    first = ["run", "-m", "dtw", "-t", "numeric", "--seeds", 1]
    cli(*first)
    assert "0 jobs run" in cli(*first, "--jobs", 1).stderr
    for page in ("results", "again"):
        cli("report", "results", "--out", page)
        html = Path(page, "report.html").read_text()
        assert "<code>tgbench run -m dtw -t numeric --seeds 1</code>" in html
        assert "--jobs" not in html


@pytest.mark.slow
def test_a_run_that_is_killed_five_times_ends_as_an_undisturbed_one():
    model = f"{SOUND}(pause=0.02)"
    command = ["run", "-m", model, "-t", "rhythm", "--seeds", 30, "--jobs", 1, "--reuse"]
    moments = random.Random(0)
    for _ in range(5):
        goal, process = len(records()) + moments.randint(1, 2), start(*command)
        wait_for(lambda goal=goal: len(records()) >= goal)
        time.sleep(moments.uniform(0, 0.05))
        process.kill()
        process.communicate()
    partial, finished = tgbench.load_results("results"), len(records())
    assert len(partial.failures) == 30 - finished
    assert "no record" in partial.failures[0]["error"]
    assert partial.leaderboard().rate.isna().all()
    assert f"{finished} reused" in cli(*command).stderr
    undisturbed = tgbench.run(models=model, tasks="rhythm", seeds=30, out=None, jobs=1)
    assert tgbench.load_results("results").scores.equals(undisturbed.scores)


@pytest.mark.slow
def test_a_full_disk_gives_a_clear_error_and_damages_nothing():
    def little_room():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (8000, 8000))

    command = ["run", "-m", SOUND, "-t", "rhythm", "--seeds", 2]
    cli(*command)
    before = {path: path.read_bytes() for path in records()}
    assert "Cannot write results/records/" in cli(*command, code=2, preexec_fn=little_room).stderr
    assert {path: path.read_bytes() for path in records()} == before
    assert not list(Path("results").rglob("*.tmp"))


@pytest.mark.slow
@pytest.mark.parametrize("reuse", [[], ["--reuse"]])
def test_two_runs_at_once_into_one_folder_both_end_right(reuse):
    command = ["run", "-m", f"{SOUND}(pause=0.05)", "-t", "rhythm", "--seeds", 12, *reuse]
    runs = [start(*command, "--jobs", 1, "--format", "json") for _ in range(2)]
    first, second = (json.loads(each.communicate()[0]) for each in runs)
    assert [each.returncode for each in runs] == [0, 0]
    assert first == second == tgbench.load_results("results").to_dict()
    assert first["failures"] == []
