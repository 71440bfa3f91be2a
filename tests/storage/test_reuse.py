"""Which jobs a second run fits again."""

import logging
import os
import signal
from pathlib import Path

import pytest

import tgbench
from support import FAULTS, FLAGGED, SOUND, by_model, cli, install, rates, small, write

DECLARED = "import tgbench\nmodel = tgbench.Model('m', Net, self_contained=True)\n"


@pytest.fixture
def run(caplog, no_page):
    """Runs on `rhythm` into results/, and returns the results and how many jobs were fitted."""
    caplog.set_level(logging.INFO, "tgbench")

    def call(models, **options):
        caplog.clear()
        results = tgbench.run(models=models, **{"tasks": small(), "seeds": 2, "jobs": 1} | options)
        (counts,) = [each for each in caplog.records if "jobs run" in each.msg]
        return results, counts.args[0]

    return call


def test_a_built_in_model_fits_only_what_is_missing(run, caplog):
    first, fitted = run("template-stretch")
    more, added = run("template-stretch", seeds=3)
    assert (fitted, added) == (2, 1)
    assert more.scores.query("seed < 2").equals(first.scores)
    assert "--reuse" not in caplog.text
    assert run("template-stretch", force=True)[1] == 2


@pytest.mark.slow
def test_a_model_that_reads_the_world_is_refitted_unless_asked(run, caplog, monkeypatch):
    flags = {
        "file": "int(open('config').read())",
        "variable": "int(os.environ['MY_FLAG'])",
        "home": "int(open(os.path.expanduser('~/weights')).read())",
        "child": "int(subprocess.check_output(['cat', 'config']))",
    }
    for name, flag in flags.items():
        write(f"reads_{name}.py", f"import os, subprocess\nFLAG = {flag}{FLAGGED}")
    models = {name: f"reads_{name}.py:Net" for name in flags}
    monkeypatch.setenv("HOME", str(Path("home").resolve()))

    def set_flag(value):
        write("config", value)
        write("home/weights", value)
        monkeypatch.setenv("MY_FLAG", value)

    set_flag("1")
    assert rates(run(models)[0]) == dict.fromkeys(flags, 1)
    assert "--reuse" not in caplog.text
    set_flag("0")
    results, fitted = run(models)
    assert (rates(results), fitted) == (dict.fromkeys(flags, 0), 8)
    assert caplog.text.count("has matching records") == 4
    assert rates(tgbench.load_results("results")) == dict.fromkeys(flags, 0)
    set_flag("1")
    results, fitted = run(models, reuse=True)
    assert (rates(results), fitted) == (dict.fromkeys(flags, 0), 0)


@pytest.mark.slow
def test_other_parameters_or_data_are_refitted(run):
    assert [run({"m": SOUND}, reuse=True)[1] for _ in range(2)] == [2, 0]
    assert run({"m": f"{SOUND}(pause=0.001)"}, reuse=True)[1] == 2
    assert run({"m": SOUND}, tasks=small(jitter=0.1), reuse=True)[1] == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flag", "helper"),
    [
        ("__import__('helper').FLAG", "helper.py"),
        ("EARLY.FLAG", "elsewhere/early.py"),
        ("package.late().FLAG", "package/late_one.py"),
    ],
    ids=["named in a function", "on a path that it adds", "by a computed name in its package"],
)
def test_an_edit_to_its_code_refits_a_self_contained_model(run, flag, helper):
    opening = (
        "import sys, package\nsys.path.append('elsewhere')\nEARLY = __import__('ear' + 'ly')\n"
    )
    write("model.py", opening + FLAGGED.replace("FLAG", flag) + DECLARED)
    late = "import importlib\ndef late(): return importlib.import_module(__name__ + '.late_one')"
    write("package/__init__.py", late)
    for name in ("helper.py", "elsewhere/early.py", "package/late_one.py"):
        write(name, "FLAG = 1")
    outcomes = []
    for text in ("FLAG = 1", "FLAG = False", "FLAG = 1"):
        write(helper, text)
        results, fitted = run("model.py:model")
        outcomes.append((rates(results)["m"], fitted, rates(tgbench.load_results())["m"]))
    assert outcomes == [(1, 2, 1), (0, 2, 0), (1, 0, 1)]


@pytest.mark.slow
def test_another_version_of_a_library_is_refitted():
    write("site-packages/helper-1.dist-info/top_level.txt", "helper")
    write("site-packages/helper.py", "FLAG = 1")
    write("model.py", "from helper import FLAG" + FLAGGED + DECLARED)
    command = ["run", "-m", "model.py:model", "-t", "rhythm", "--seeds", 1]
    for version, fitted in [(1, 1), (1, 0), (2, 1)]:
        write("site-packages/helper-1.dist-info/METADATA", f"Name: helper\nVersion: {version}")
        said = cli(*command, env={"PYTHONPATH": str(Path("site-packages").resolve())}).stderr
        assert f"{fitted} jobs run" in said
    assert tgbench.load_results().scorecards[0].model.libraries["helper"] == "2"


@pytest.mark.slow
def test_a_plugins_model_is_not_reused_unless_it_says_so():
    source = "import tgbench\n@tgbench.hookimpl\ndef tgbench_models():\n"
    env = install("p", source + "    return [tgbench.Model('m', 'tgbench_models:DTWClassifier')]")
    command = ["run", "-m", "m", "-t", "numeric", "--seeds", 1]
    said = [cli(*command, *more, env=env).stderr for more in ([], [], ["--reuse"])]
    assert [text.count("1 jobs run") for text in said] == [1, 1, 0]


@pytest.mark.slow
def test_failed_jobs_are_retried_and_a_failed_refit_shows_no_old_score(run):
    model = f"{FAULTS}:FailsUntilMended"
    assert len(run(model, reuse=True)[0].failures) == len(tgbench.load_results().failures) == 2
    Path("mended").touch()
    assert run(model, reuse=True)[0].failures == []
    Path("mended").unlink()
    assert len(run(model)[0].failures) == len(tgbench.load_results().failures) == 2
    # The earlier results are still there, as docs/running.md says.
    max(Path("results/records").glob("plan.*")).unlink()
    assert by_model(tgbench.load_results().to_dict())["FailsUntilMended"]["rate"]["score"] > 0.5


@pytest.mark.slow
def test_going_on_after_a_stop_takes_no_model_back_to_its_old_jobs(run):
    stops = "os.path.exists('stop') and (os.remove('stop'), os.kill(MAIN, 2), time.sleep(9))"
    opening = f"import os, time\nMAIN, FLAG = {os.getpid()}, os.path.exists('on')"
    write("net.py", opening + FLAGGED.replace("pass", stops))
    models = dict.fromkeys("abcdef", "net.py:Net")
    write("on", "")
    assert set(rates(run(models, seeds=1)[0]).values()) == {1}
    Path("on").rename("stop")
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        run(models, seeds=1)
    signal.signal(signal.SIGINT, before)
    assert set(rates(run(models, seeds=1, reuse=True)[0]).values()) == {0}
