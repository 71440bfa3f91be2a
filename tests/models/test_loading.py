import json
from pathlib import Path

import pytest

import tgbench
from support import FLAGGED, by_model, cli, python, rates, small, write


def run(models, **options):
    return tgbench.run(models=models, **{"tasks": small(), "seeds": 1, "out": None} | options)


def test_a_file_that_changes_folder_on_import_moves_nothing(no_page):
    write("nets/mine.py", "import os\nos.chdir(os.path.dirname(__file__))\nFLAG = 1" + FLAGGED)
    here = Path.cwd()
    assert rates(run("nets/mine.py:Net", out="results")) == {"Net": 1}
    assert Path.cwd() == here
    assert Path("results/leaderboard.json").exists()


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        pytest.param(
            "import time; time.sleep(600)", "timed out after 10 s", marks=pytest.mark.slow
        ),
        ("import ctypes; ctypes.string_at(0)", "segmentation fault"),
    ],
)
def test_a_file_that_hangs_or_crashes_on_import_is_an_error(source, cause):
    write("bad.py", source)
    with pytest.raises(tgbench.InputError, match=f"Cannot load bad.py:Net: .*{cause}"):
        run("bad.py:Net", timeout=1)


def test_paths_with_brackets_and_namesakes_in_two_folders():
    # On Linux the first is a file's name; on Windows it would be a path.
    windows = r"C:\Program Files (x86)\net.py"
    takes_d = FLAGGED.replace("    def fit", "    def __init__(self, d): self.d = d\n    def fit")
    write(windows, takes_d.replace("FLAG", "self.d == 3"))
    for folder, flag in [("a (1)", 1), ("b (2)", 0)]:
        write(f"{folder}/json.py", "from helper import FLAG" + FLAGGED)
        write(f"{folder}/helper.py", f"FLAG = {flag}")
    results = run([f"{windows}:Net(d=3)", "a (1)/json.py:Net", "b (2)/json.py:Net"], jobs=1)
    assert rates(results) == {"Net(d=3)": 1, "Net": 1, "b (2)/json.py:Net": 0}


def test_copies_of_one_file_in_two_folders_are_two_models():
    reads = "import pathlib\nFLAG = pathlib.Path(__file__).with_name('on').exists()"
    write("a/net.py", reads + FLAGGED)
    write("b/net.py", reads + FLAGGED)
    write("a/on", "")
    results = run(["a/net.py:Net", "b/net.py:Net", "./a/net.py:Net"], jobs=1)
    assert rates(results) == {"Net": 1, "b/net.py:Net": 0}


MODULE = """
import argparse, math, threading
from settings import SHARED
GLOBAL, CONFIG, MISSING = 0, {"on": 0}, object()
SMALL, LARGE = {"size": 0}, {"size": 1}
ACTIVE = SMALL
GUARDED = argparse.Namespace(lock=threading.Lock(), on=0)
backend = math
def helper(): return 0
class Base:
    attribute = 0
    class Nested: attribute = 0
def flags(config=CONFIG, default=MISSING, *, shared=SHARED):
    from settings import LATE
    assert default is MISSING and SMALL == {"size": 0}
    return [GLOBAL, config["on"], shared.on, LATE, ACTIVE["size"], GUARDED.on, helper(),
            int(backend is not math), Base.attribute, Base.Nested.attribute]
class Net:
    def fit(self, X, y): raise RuntimeError(flags())
    def predict(self, X): pass
"""
SCRIPT = """
import cmath, pathlib, mine, settings, tgbench
def seen():
    results = tgbench.run(None, mine.Net(), "numeric", 1, out=None, jobs=1)
    print(results.failures[0]["error"])
"""


@pytest.fixture
def module():
    write("settings.py", "import argparse\nLATE, SHARED = 0, argparse.Namespace(on=0)")
    write("mine.py", MODULE)


@pytest.mark.slow
def test_a_class_keeps_what_the_script_set_in_its_modules(module):
    settings = (
        "mine.GLOBAL = mine.CONFIG['on'] = mine.GUARDED.on = 1",
        "settings.SHARED.on = settings.LATE = 1",
        "mine.Base.attribute = mine.Base.Nested.attribute = 1",
        "mine.ACTIVE, mine.helper, mine.backend = mine.LARGE, lambda: 1, cmath",
    )
    before, after = python("\n".join([SCRIPT, "seen()", *settings, "seen()"])).splitlines()
    assert str([0] * 10) in before
    assert str([1] * 10) in after


@pytest.mark.slow
def test_a_class_runs_as_it_was_imported_though_its_file_was_edited_since(module):
    edited = MODULE.replace("return [GLOBAL,", "return [GLOBAL + 1,").replace(
        "return 0", "return 2"
    )
    edit = f"pathlib.Path('mine.py').write_text({edited!r})"
    assert str([0] * 10) in python("\n".join([SCRIPT, edit, "seen()"]))


@pytest.mark.slow
def test_a_setting_that_cannot_reach_a_job_is_named(module):
    printed = python("\n".join([SCRIPT, "mine.GLOBAL = open('log', 'w')", "seen()"]))
    assert "mine.GLOBAL was set after its import" in printed


@pytest.mark.slow
def test_sets_and_compiled_functions_do_not_stand_in_the_way_of_reuse():
    opening = "import numba\nNAMES = set('abcdefgh')\n@numba.njit\ndef one(): return 1\n"
    write("mine.py", opening + FLAGGED.replace("FLAG", "one()"))
    script = (
        "import logging, sys, mine, tgbench\n"
        "logging.basicConfig(level='INFO', format='%(message)s', stream=sys.stdout)\n"
        "print(tgbench.run(None, mine.Net(), 'rhythm(test_items=8)', 1, reuse=True).failures)\n"
    )
    printed = [python(script, {"PYTHONHASHSEED": seed}) for seed in "12"]
    assert printed == ["1 jobs run, 0 reused.\n[]\n", "0 jobs run, 1 reused.\n[]\n"]


def test_a_config_that_is_edited_during_a_run_gives_no_mixed_row():
    edits = "pathlib.Path('config').write_text('0')"
    opening = "import pathlib\nFLAG = int(pathlib.Path('config').read_text())"
    write("net.py", opening + FLAGGED.replace("pass", edits))
    write("config", "1")
    results = run("net.py:Net", seeds=2, jobs=1)
    assert rates(results) == {"Net": None}
    assert "config, which the model reads on import, was changed" in results.failures[-1]["error"]


@pytest.mark.slow
def test_a_librarys_setting_takes_effect_whatever_the_worker_has_imported():
    opening = "import os\nos.environ['NUMBA_DISABLE_JIT'] = '1'\nimport numba\n"
    write("net.py", opening + "FLAG = numba.config.DISABLE_JIT" + FLAGGED)
    results = run(["dtw", "net.py:Net"], seeds=2, jobs=1)
    assert by_model(results.to_dict())["Net"]["tasks"]["rhythm"]["seeds_learned"] == 2


@pytest.mark.slow
def test_a_scripts_own_class_needs_no_main_guard_and_is_reused_only_unchanged():
    script = FLAGGED.replace("pass", "multiprocessing.Pool(1).map(same, [1])") + (
        "import logging, multiprocessing, sys, tgbench\n"
        "logging.basicConfig(level='INFO', format='%(message)s', stream=sys.stdout)\n"
        "def same(value): return value\n"
        "for FLAG in (True, False):\n"
        "    results = tgbench.run(None, Net(), 'rhythm(test_items=8)', 1, jobs=1, reuse=True)\n"
        "    print(round(results.leaderboard().rate[0]))\n"
    )
    for counts in ("1 jobs run, 0 reused.", "0 jobs run, 1 reused."):
        assert python(script).splitlines() == [counts, "1", counts, "0"]


def test_a_search_over_a_regressor_is_a_regressor():
    from sklearn.model_selection import GridSearchCV

    from tgbench_models import TemplateStretchRegressor

    search = GridSearchCV(TemplateStretchRegressor(), {"points": [32]}, cv=2)
    results = run(search, tasks="folded-sine")
    assert by_model(results.to_dict())["GridSearchCV"]["tasks"]["folded-sine"]["seen"] > 0.9


@pytest.mark.slow
def test_a_warning_about_a_model_is_shown_once_and_not_by_every_job():
    source = "import torch, tgbench_models as m\nnet = m.TorchClassifier(torch.nn.Linear(2, 2))"
    write("given.py", source)
    done = cli("run", "-m", "given.py:net(max_steps=9)", "-t", "rhythm", "--format", "json")
    assert json.loads(done.stdout)["failures"] == []
    assert done.stderr.count("every seed starts from the same weights") == 1


@pytest.mark.parametrize("source", ["openai/whisper-tiny", "forest.joblib"])
def test_a_trained_model_that_is_named_wrongly_gets_the_right_form(source):
    with pytest.raises(tgbench.InputError, match=rf"hf:{source}.*mine\.py:predict"):
        tgbench.run(models=source, tasks="rhythm", out=None)
