import csv
import json
from pathlib import Path

import pytest
from sklearn.neighbors import KNeighborsClassifier

import tgbench
from support import FAULTS, by_model, cli, cli_json, small


def test_the_main_job():
    arguments = ["-m", "dtw", "-m", "elman(hidden=4, max_iter=99)", "-t", "rhythm", "-t", "order"]
    printed = cli_json("run", *arguments, "--seeds", 2)
    assert printed == json.loads(Path("results/leaderboard.json").read_text())
    assert (printed["failures"], printed["suite"]["text"]) == ([], "classic, 2 of 7 tasks")
    dtw = by_model(printed)["dtw"]
    assert (dtw["verdict"], dtw["tasks"]["rhythm"]["warp"]) == ("interval", None)
    assert dtw["interval"].items() >= {"score": 1, "low": 1, "high": 1}.items()
    rows = list(csv.DictReader(Path("results/scores.csv").read_text().splitlines()))
    assert len(rows) == 2 * 2 * (9 + 9)
    assert {row["model"] for row in rows} == {"dtw", "elman(hidden=4, max_iter=99)"}
    table = cli("report", "results").stdout
    assert "Rate invariance" in table
    assert "Interval invariance" in table
    assert "\x1b" not in table
    assert "<img" in Path("results/report.html").read_text()
    assert not Path("results/earlier").exists()


@pytest.mark.slow
def test_numbers_do_not_depend_on_jobs_hash_seed_or_company():
    models = ["rbptt(max_iter=30)", "elman(max_iter=300)", f"{FAULTS}:UsesGlobalRandom"]
    shared = [
        "run",
        *(f"--model={each}" for each in models),
        "-t",
        "rhythm",
        "--seeds",
        2,
        "--reuse",
    ]
    alone = cli_json(*shared, "--jobs", 1, "--out", "a", env={"PYTHONHASHSEED": "1"})
    more = ["-m", "dtw", "--jobs", 2, "--out", "b"]
    together = cli_json(*shared, *more, env={"PYTHONHASHSEED": "2"})
    for label, row in by_model(alone).items():
        assert row["tasks"] == by_model(together)[label]["tasks"]
    identities = [{path.name for path in Path(out).rglob("*.series")} for out in "ab"]
    assert len(identities[0]) == 3
    assert identities[0] < identities[1]


def needs_a_worker(arguments, message):
    return pytest.param(arguments, message, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"models": ["elmann"]}, "Did you mean 'elman'"),
        ({"tasks": ["rythm"]}, "Did you mean 'rhythm'"),
        ({"tasks": [3]}, "A task is a name or"),
        ({"tasks": ["rhythm", "order(train_items=1)"]}, "fewer than two classes"),
        ({"tasks": ["rhythm", small()]}, "Two different tasks"),
        ({"suite": "clasic"}, "Did you mean 'classic'"),
        ({"suite": KNeighborsClassifier()}, r"as in tgbench.run\(models="),
        ({"models": ["elman(hidden=open('x'))"]}, "name=literal"),
        ({"models": ["elman(hidden=4"]}, "name=literal"),
        ({"models": [str(FAULTS)]}, "Name the class"),
        ({"models": [KNeighborsClassifier(-1)]}, "'n_neighbors' parameter"),
        ({"models": ["dtw", "elman(hidden=-4)"]}, r"elman\(hidden=-4\): hidden must be"),
        needs_a_worker({"models": ["gru-augmented(estimator__pool='x')"]}, "pool must be"),
        needs_a_worker({"models": ["dtw", "elman(hiden=4)"]}, "Did you mean 'hidden'"),
        needs_a_worker({"models": ["missing.py:Net"]}, "no file missing.py"),
        needs_a_worker({"models": [f"{FAULTS}:Sond"]}, "Did you mean 'Sound'"),
        needs_a_worker({"models": ["no_such.module:Net"]}, "No module named 'no_such'"),
        needs_a_worker({"models": ["esn"], "tasks": ["folded-sine"]}, "need a regressor"),
        needs_a_worker({"seeds": 10**6}, "at most 1,000,000"),
        ({"models": [Path]}, "no fit method"),
        ({"models": {"two\nlines": KNeighborsClassifier()}}, "one line"),
        ({"models": []}, "no model"),
        ({"seeds": 0}, "seeds must be"),
        ({"jobs": 0}, "jobs must be"),
        ({"jobs": "2"}, "jobs must be"),
        ({"timeout": -1}, "timeout must be"),
        ({"timeout": "1h"}, "timeout must be"),
        ({"force": True, "reuse": True}, "Choose between"),
    ],
)
def test_bad_input_stops_the_run_before_any_work(arguments, message):
    with pytest.raises(tgbench.InputError, match=message):
        tgbench.run(**arguments)
    assert not Path("results").exists()


def test_bad_input_exits_with_2():
    done = cli("run", "-t", "rythm", code=2)
    assert done.stdout == ""
    assert done.stderr == "Error: Unknown task 'rythm'. Did you mean 'rhythm'?\n"


@pytest.mark.parametrize(
    ("command", "expected"),
    [("--help", "replicate"), ("--version", "0."), ("list", "diamond-hexagon")],
)
def test_help_version_and_list_load_no_heavy_library(command, expected):
    done = cli(command, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert expected in done.stdout
    assert not {"sklearn", "numba", "torch", "pandas"} & set(done.stderr.split())
