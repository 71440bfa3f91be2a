import copy
import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest

import tgbench
from support import FAULTS, by_model, cli, cli_json, records

SOUND = f"{FAULTS}:Sound"


def test_the_main_job():
    arguments = ["-m", "dtw", "-m", "elman(hidden=4, max_iter=99)", "-t", "rhythm", "-t", "order"]
    printed = cli_json("run", *arguments, "--seeds", 2)
    assert printed == json.loads(Path("results/leaderboard.json").read_text())
    dtw = by_model(printed)["dtw"]
    assert (dtw["verdict"], dtw["tasks"]["rhythm"]["warp"], printed["failures"]) == (
        "interval",
        None,
        [],
    )
    assert dtw["interval"].items() >= {"score": 1, "low": 1, "high": 1}.items()
    rows = list(csv.DictReader(Path("results/scores.csv").read_text().splitlines()))
    assert len(rows) == 2 * 2 * (7 + 9)
    assert {row["model"] for row in rows} == {"dtw", "elman(hidden=4, max_iter=99)"}
    table = cli("report", "results").stdout
    assert "Rate invariance" in table
    assert "Interval invariance" in table
    assert "\x1b" not in table
    assert "<img" in Path("results/report.html").read_text()


def test_numbers_do_not_depend_on_jobs_hash_seed_or_company():
    models = [
        "-m",
        "rbptt(max_iter=30)",
        "-m",
        "elman(max_iter=300)",
        "-m",
        f"{FAULTS}:UsesGlobalRandom",
    ]
    shared = ["run", *models, "-t", "rhythm", "--seeds", 2]
    alone = cli_json(*shared, "--jobs", 1, "--out", "a", env={"PYTHONHASHSEED": "1"})
    more = ["-m", "dtw", "--jobs", 2, "--out", "b"]
    together = cli_json(*shared, *more, env={"PYTHONHASHSEED": "2"})
    for label, row in by_model(alone).items():
        assert row["tasks"] == by_model(together)[label]["tasks"]
    assert {path.name for path in records("a")} < {path.name for path in records("b")}


def test_a_script_without_a_main_guard_runs_its_own_class_and_never_reuses_it():
    Path("script.py").write_text(
        """
import sys, tgbench
class Mine:
    def fit(self, X, y): pass
    def predict(self, X):
        early = [x[:len(x) // 2, 1].sum() > x[len(x) // 2:, 1].sum() for x in X]
        return ["short-long" if each == FLAG else "long-short" for each in early]
for FLAG in (True, False):
    results = tgbench.run(models={"mine": Mine()}, tasks=["rhythm"], seeds=1, jobs=1)
    print(round(results.leaderboard().rate[0]))
"""
    )
    done = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["1", "0"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"models": ["elmann"]}, "Did you mean 'elman'"),
        ({"tasks": ["rythm"]}, "Did you mean 'rhythm'"),
        ({"suite": "clasic"}, "Did you mean 'classic'"),
        ({"models": ["dtw", "elman(hiden=4)"]}, "Did you mean 'hidden'"),
        ({"models": ["elman(hidden=open('x'))"]}, "name=literal"),
        ({"models": ["elman(hidden=4"]}, "name=literal"),
        ({"models": ["missing.py:Net"]}, "no file missing.py"),
        ({"models": [f"{FAULTS}:Sond"]}, "Did you mean 'Sound'"),
        ({"models": [str(FAULTS)]}, "Name the class"),
        ({"models": ["no_such.module:Net"]}, "No module named 'no_such'"),
        ({"models": ["pathlib:Path"]}, "no fit method"),
        ({"models": ["esn"], "tasks": ["folded-sine"]}, "need a regressor"),
        ({"models": {"two\nlines": "dtw"}}, "one line"),
        ({"models": []}, "no model"),
        ({"seeds": 0}, "seeds must be"),
        ({"seeds": 10**6}, "at most 1,000,000"),
        ({"jobs": 0}, "jobs must be"),
        ({"timeout": -1}, "timeout must be"),
    ],
)
def test_bad_input_stops_the_run_before_any_work(arguments, message):
    with pytest.raises(tgbench.InputError, match=message):
        tgbench.run(**arguments)
    assert not Path("results").exists()


def test_bad_input_exits_with_2():
    done = cli("run", "-t", "rythm", code=2)
    assert (done.stdout, done.stderr) == (
        "",
        "Error: Unknown task 'rythm'. Did you mean 'rhythm'?\n",
    )


def test_help_version_and_list_load_no_heavy_library():
    for command, expected in [
        ("--help", "replicate"),
        ("--version", "0."),
        ("list", "diamond-hexagon"),
    ]:
        done = cli(command, env={"PYTHONPROFILEIMPORTTIME": "1"})
        assert expected in done.stdout
        assert not {"sklearn", "numba", "torch", "pandas"} & set(done.stderr.split())


def test_a_newcomer_is_placed_among_the_stored_baselines():
    results = tgbench.run("core", [SOUND, "dtw"], tasks=["rhythm"], seeds=2, out=None, jobs=1)
    rows = by_model(results.to_dict())
    assert {record.model for record in results.records} == {"Sound", "dtw"}
    assert [rows[name]["stored"] for name in ("Sound", "dtw", "lstm")] == [False, False, True]
    assert "lstm (stored)" in results.to_text()


def test_the_stored_baselines_are_whole_and_current():
    stored = tgbench.run("core", "template-stretch", seeds=1, out=None, jobs=1).standings
    assert len(stored.models) > 14
    assert stored.failures == []
    assert all(each.verdict for each in stored.models)


def test_baselines_of_another_task_version_are_left_out(caplog):
    changed = copy.copy(tgbench.load_task("rhythm"))
    changed.version += 1
    results = tgbench.run("core", SOUND, changed, seeds=1, out=None, jobs=1)
    assert results.leaderboard().model.tolist() == ["Sound"]
    assert "lack this version of rhythm" in caplog.text
