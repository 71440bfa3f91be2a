import json
import logging
import random
import resource
import shutil
import signal
import sys
import time
import zipfile
from copy import copy
from pathlib import Path

import numpy as np
import pytest

import tgbench
from support import FAULTS, ROOT, cli, records, start, wait_for

SOUND = f"{FAULTS}:Sound"
MODEL = """
class Net:
    def fit(self, X, y): pass
    def predict(self, X):
        from helper import FLAG
        early = [x[:len(x) // 2, 1].sum() > x[len(x) // 2:, 1].sum() for x in X]
        return ["short-long" if each == FLAG else "long-short" for each in early]
"""


@pytest.fixture
def run(caplog, monkeypatch):
    """Runs on `rhythm` into results/, and returns the results and how many jobs were fitted."""
    caplog.set_level(logging.INFO, "tgbench")
    monkeypatch.setattr(tgbench.Results, "report", lambda *_: None)  # drawing is tested elsewhere

    def call(models=SOUND, **options):
        results = tgbench.run(models=models, **{"tasks": "rhythm", "seeds": 2, "jobs": 1} | options)
        counts = [each for each in caplog.records if "jobs run" in each.msg]
        return results, counts[-1].args[0]

    return call


def write_model(folder, flag):
    Path(folder).mkdir(exist_ok=True)
    Path(folder, "model.py").write_text(MODEL)
    Path(folder, "helper.py").write_text(f"FLAG = {flag}")
    return f"{folder}/model.py:Net"


def rates(results):
    return results.leaderboard().set_index("model")["rate"].round().to_dict()


def test_a_second_run_fits_only_what_is_missing(run):
    first, fitted = run()
    again, refitted = run()
    assert (fitted, refitted) == (2, 0)
    assert again.scores.equals(first.scores)
    assert run(seeds=3)[1] == 1
    assert run(force=True)[1] == 2


def test_other_parameters_or_data_are_refitted(run):
    run({"m": SOUND})
    assert run({"m": f"{SOUND}(pause=0.001)"})[1] == 2
    changed = copy(tgbench.load_task("rhythm"))
    changed.jitter = 0.1
    assert run({"m": SOUND}, tasks=changed)[1] == 2


def test_an_edit_to_a_file_or_its_helper_refits_that_model_alone(run):
    models = {"a": write_model("a", 1), "b": write_model("b", 0)}
    assert rates(run(models)[0]) == {"a": 1, "b": 0}
    Path("b/helper.py").write_text("FLAG = 1")
    results, fitted = run(models)
    assert (rates(results), fitted) == ({"a": 1, "b": 1}, 2)
    Path("a/model.py").write_text(MODEL.replace("==", "!="))
    results, fitted = run(models)
    assert (rates(results), fitted) == ({"a": 0, "b": 1}, 2)
    Path("a/model.py").write_text(MODEL)
    assert run(models)[1] == 0
    assert rates(tgbench.load_results("results")) == {"a": 1, "b": 1}


def test_code_that_cannot_be_traced_is_always_refitted(run):
    model = write_model("a", 1)
    dynamic = "FLAG = __import__('hel' + 'per').FLAG"
    Path("a/model.py").write_text(MODEL.replace("from helper import FLAG", dynamic))
    assert rates(run(model)[0]) == {"Net": 1}
    assert run(model)[1] == 2


def test_another_version_of_a_library_is_refitted(tmp_path):
    site = tmp_path / "site-packages"
    (site / "helper-1.dist-info").mkdir(parents=True)
    (site / "helper-1.dist-info/top_level.txt").write_text("helper")
    (site / "helper.py").write_text("FLAG = 1")
    Path("model.py").write_text(MODEL)
    for version in "12":
        (site / "helper-1.dist-info/METADATA").write_text(f"Name: helper\nVersion: {version}")
        command = ["run", "-m", "model.py:Net", "-t", "rhythm", "--seeds", 1]
        assert "1 jobs run" in cli(*command, env={"PYTHONPATH": str(site)}).stderr
    assert tgbench.load_results("results").plans[0].model.libraries["helper"] == "2"


def test_failures_are_retried_and_never_replace_a_result(run):
    model = f"{FAULTS}:FailsUntilMended"
    assert len(run(model)[0].failures) == len(tgbench.load_results("results").failures) == 2
    Path("mended").touch()
    assert run(model)[0].failures == []
    Path("mended").unlink()
    assert len(run(model, force=True)[0].failures) == 2
    assert tgbench.load_results("results").failures == []


def test_a_truncated_record_is_refitted_with_a_notice(run, caplog):
    first, _ = run()
    victim = records()[0]
    victim.write_bytes(victim.read_bytes()[:-40])
    again, fitted = run()
    assert fitted == 1
    assert f"{victim} is damaged" in caplog.text
    assert again.scores.equals(first.scores)


def test_a_run_that_is_killed_five_times_ends_as_an_undisturbed_one():
    command = ["run", "-m", f"{SOUND}(pause=0.02)", "-t", "rhythm", "--seeds", 30, "--jobs", 1]
    moments = random.Random(0)
    for _ in range(5):
        goal, process = len(records()) + moments.randint(1, 2), start(*command)
        wait_for(lambda goal=goal: len(records()) >= goal)
        time.sleep(moments.uniform(0, 0.05))
        process.kill()
        process.communicate()
    partial = tgbench.load_results("results")
    assert "no record" in partial.failures[0]["error"]
    assert partial.leaderboard().rate.isna().all()
    cli(*command)
    undisturbed = tgbench.run(models=command[2], tasks="rhythm", seeds=30, out=None, jobs=1)
    assert tgbench.load_results("results").scores.equals(undisturbed.scores)


def test_a_full_disk_gives_a_clear_error_and_damages_nothing(run):
    def little_room():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (8000, 8000))

    run()
    before = {path: path.read_bytes() for path in records()}
    done = cli("run", "-m", SOUND, "-t", "rhythm", "--force", code=2, preexec_fn=little_room)
    assert "Cannot write results/records/" in done.stderr
    assert {path: path.read_bytes() for path in records()} == before
    assert not list(Path("results").rglob("*.tmp"))


def test_two_runs_at_once_into_one_folder_both_end_right():
    command = [
        "run",
        "-m",
        f"{SOUND}(pause=0.05)",
        "-t",
        "rhythm",
        "--seeds",
        12,
        "--format",
        "json",
    ]
    runs = [start(*command, "--jobs", 1) for _ in range(2)]
    first, second = (json.loads(each.communicate()[0]) for each in runs)
    assert [each.returncode for each in runs] == [0, 0]
    assert first == second == tgbench.load_results("results").to_dict()
    assert first["failures"] == []


def test_folders_merge_but_versions_of_a_task_do_not(run):
    run(out="a", seeds=[0])
    run(out="b", seeds=[1])
    assert tgbench.load_results("a", "b").scores.seed.unique().tolist() == [0, 1]
    newer = copy(tgbench.load_task("rhythm"))
    newer.version += 1
    run(tasks=newer, out="c")
    assert "versions of the task 'rhythm'" in cli("report", "a", "c", code=2).stderr


def test_a_folder_without_records_is_refused():
    with pytest.raises(tgbench.InputError, match="holds no records"):
        tgbench.load_results("nowhere")


def test_a_record_holds_its_origin_and_no_pickle(run):
    run(seeds=1)
    with np.load(records()[0], allow_pickle=False) as file:
        header, arrays = json.loads(file["header"].item()), dict(file)
    assert header["format"] == header["about"]["task"]["version"] == 1
    assert header["about"]["model"]["params"]["classification"]["pause"] == "0.0"
    assert header["about"]["model"]["libraries"]["numpy"] == np.__version__
    assert header["about"]["model"]["libraries"]["python"] == sys.version.split()[0]
    assert (arrays["predicted"].shape, arrays["seconds"].shape) == ((1680,), (2,))


def test_records_of_format_1_still_open():
    with zipfile.ZipFile(ROOT / "tests/data/format-1.zip") as archive:
        archive.extractall("old")
    shutil.move("old/scores.csv", "expected.csv")
    cli("report", "old")
    assert Path("old/scores.csv").read_text() == Path("expected.csv").read_text()


def test_a_file_or_folder_that_a_parameter_names_counts(run):
    Path("weights").mkdir()
    model = {"m": f"{FAULTS}:LoadsWeights(path='weights')"}
    assert [run(model)[1], run(model)[1]] == [2, 0]
    Path("weights/checkpoint").write_text("new")
    assert run(model)[1] == 2


def test_a_new_regressor_does_not_orphan_the_classifiers_records(run):
    classifier = "tgbench_models:TemplateStretchClassifier"
    run(tgbench.Model("m", classifier))
    assert run(tgbench.Model("m", classifier, "tgbench_models:DTWRegressor"))[1] == 0
    assert tgbench.load_results("results").failures == []


def test_a_report_can_be_cut_to_a_suite_and_to_seeds(run):
    run(tasks=["rhythm", "numeric"])
    results = tgbench.load_results("results", suite=tgbench.Suite("one", ["rhythm"]), seeds=1)
    assert results.scores[["task", "seed"]].drop_duplicates().values.tolist() == [["rhythm", 0]]
