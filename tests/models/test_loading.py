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


def test_a_class_keeps_what_the_script_set_in_its_module():
    write("settings.py", "LATE = 0")
    write(
        "mine.py",
        """
        import threading
        GLOBAL, CONFIG, LOCK, MISSING = 0, {"on": 0}, threading.Lock(), object()
        def helper(): return 0
        class Base: attribute = 0
        def flag(config=CONFIG, default=MISSING):
            from settings import LATE
            return all([GLOBAL, config["on"], helper(), Base.attribute, LATE, default is MISSING])
        """,
    )
    write("mine.py", Path("mine.py").read_text() + FLAGGED.replace("FLAG", "flag()"))
    printed = python(
        """
        import mine, settings, tgbench
        def score():
            results = tgbench.run(None, mine.Net(), "rhythm(test_items=8)", 1, out=None, jobs=1)
            print(results.failures, round(results.leaderboard().rate[0]))
        score()
        mine.GLOBAL = mine.CONFIG["on"] = mine.Base.attribute = settings.LATE = 1
        mine.helper = lambda: 1
        score()
        """
    )
    assert printed.splitlines() == ["[] 0", "[] 1"]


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
