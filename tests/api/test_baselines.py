"""Stored scores beside fresh ones."""

import copy
import json
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
import pytest

import tgbench
from support import ROOT, SOUND, by_model, cli, cli_json, python
from tgbench import registry
from tgbench.execution.material import prepare

LEADERBOARD = ROOT / "leaderboard/tgbench_leaderboard"
SHIPPED = LEADERBOARD / "core"
CORE = registry.suites()["core"]
STORED = sorted(path.stem for path in SHIPPED.iterdir())
OURS = [
    path
    for path in sorted(LEADERBOARD.glob("*/*.json"))
    if json.loads(path.read_text())["declaration"]["author"] == "tgbench"
]
# Their arithmetic leaves no room for a processor to change an answer.
EXACT = ["template-stretch", "dtw", "esn"]


def shipped(model):
    return json.loads((SHIPPED / f"{model}.json").read_text())


def shipped_cells(model):
    return {(cell["task"], cell["seed"]): cell for cell in shipped(model)["cells"]}


def run(models, tasks="rhythm", seeds=1, suite="core", **options):
    return tgbench.run(suite, models, tasks, seeds, **{"out": None, "jobs": 1} | options)


def ours(suite):
    return [path.stem for path in OURS if path.parent.name == suite]


@pytest.mark.parametrize("suite", ["core", "frontier"])
def test_every_baseline_ships(suite):
    listed = {spec.source for spec in registry.suites()[suite].models}
    assert listed <= set(ours(suite)) <= set(registry.models())


def test_the_leaderboard_ships_no_code():
    assert {path.suffix for path in LEADERBOARD.glob("[!_]*/*")} == {".json"}


@pytest.mark.parametrize("path", OURS, ids=lambda path: path.stem)
def test_a_shipped_model_has_every_job_of_todays_suite(path):
    submission, suite = json.loads(path.read_text()), registry.suites()[path.parent.name]
    assert (submission["suite"], submission["model"]["spec"]) == (suite.name, path.stem)
    assert submission["provenance"][0].keys() == {"command", "date", "tgbench", "hardware"}
    tasks = [tgbench.load_task(name) for name in suite.tasks]
    if "regressor" not in submission["model"]["params"]:
        tasks = [task for task in tasks if task.kind == "classification"]
    assert [each["spec"] for each in submission["tasks"]] == [asdict(t.spec) for t in tasks]
    jobs = [(cell["task"], cell["seed"]) for cell in submission["cells"]]
    assert jobs == [(task.name, seed) for task in tasks for seed in range(suite.seeds)]


@pytest.mark.parametrize("model", ["lstm", "gru", "tcn", "transformer", "ssm", "mamba"])
def test_the_shipped_networks_learn_core(model):
    seen = [
        (cell["scores"]["stretch 1"] + cell["scores"]["stretch 2"]) / 2
        for cell in shipped(model)["cells"]
    ]
    assert np.mean(np.array(seen) >= 0.8) >= 0.85


@pytest.mark.parametrize("model", sorted(set(ours("frontier")) - {"tempo-net", "ssm-told"}))
def test_no_shipped_baseline_passes_the_aim_of_frontier(model):
    submission = json.loads((LEADERBOARD / f"frontier/{model}.json").read_text())
    unseen = {
        task["spec"]["name"]: [c["name"] for c in task["conditions"] if c["kind"] == "stretch"]
        for task in submission["tasks"]
        if (task["cue"], task["kind"]) == ("timing", "classification")
    }
    cells = [cell for cell in submission["cells"] if cell["task"] in unseen]
    assert len(cells) == 15
    assert np.mean([[cell["scores"][c] for c in unseen[cell["task"]]] for cell in cells]) <= 0.6


@pytest.mark.parametrize(
    "tasks", [["rhythm", "order"], pytest.param(CORE.tasks, marks=pytest.mark.slow)]
)
def test_shipped_scores_are_those_of_fresh_fits(tasks):
    results = run(EXACT, tasks, seeds=[2])
    fresh = [each for each in results.scorecards if not each.stored]
    assert sorted(each.model.label for each in fresh) == sorted(EXACT)
    assert len(results.scorecards) == len(STORED)
    for scorecard in fresh:
        stored = shipped_cells(scorecard.model.label)
        assert len(scorecard.cells) == len(tasks)
        for cell in scorecard.cells:
            assert cell.data == stored[cell.task, 2]["data"]
            assert cell.scores == pytest.approx(stored[cell.task, 2]["scores"], abs=1e-12)


@pytest.mark.slow
def test_the_shipped_networks_have_todays_parameters_and_about_their_scores():
    """Another processor may train a network to other weights, so only what it learned counts."""
    results = run([name for name in ours("core") if name not in EXACT], "order", jobs=2)
    for scorecard in (each for each in results.scorecards if not each.stored):
        label, (cell,) = scorecard.model.label, scorecard.cells
        assert scorecard.model.params == shipped(label)["model"]["params"]
        stored = shipped_cells(label)["order", 0]["scores"]
        assert np.mean([abs(cell.scores[name] - stored[name]) for name in stored]) < 0.15, label


def test_a_copy_ranks_with_its_original_and_a_namesake_displaces_nobody():
    results = run({"copy": "esn", "lstm": SOUND, "dtw": "dtw"})
    rows = by_model(results.to_dict())
    assert rows["copy"]["rate"] == rows["esn"]["rate"]
    stored = {
        name: rows[name]["stored"] for name in ("copy", "esn", "lstm", "lstm (stored)", "dtw")
    }
    assert stored == {
        "copy": False,
        "esn": True,
        "lstm": False,
        "lstm (stored)": True,
        "dtw": False,
    }
    assert len(rows) == len(STORED) + 2
    assert "(stored) (stored)" not in results.to_text()


@pytest.mark.parametrize(
    ("edit", "note"),
    [
        ({"jitter": 0.1}, "data of rhythm are not those"),
        pytest.param({"version": 99}, "lack this version of rhythm", marks=pytest.mark.slow),
        pytest.param({"test_stretches": [3]}, "lack this version", marks=pytest.mark.slow),
    ],
)
def test_stored_scores_stay_off_the_board_of_an_edited_task(edit, note):
    edited = copy.copy(tgbench.load_task("rhythm"))
    vars(edited).update(edit)
    results = run(SOUND, [edited, "order"])
    rows = by_model(results.to_dict())
    assert [label for label, row in rows.items() if row["rate"]] == ["Sound"]
    assert rows["dtw"]["interval"]["score"] == 1
    assert note in " ".join(results.to_text().split())
    assert results.failures == []


@pytest.mark.slow
def test_a_report_keeps_the_baselines_of_its_run():
    printed = cli_json("run", "core", "-m", SOUND, "-t", "rhythm", "--seeds", 1)
    assert len(printed["models"]) == len(STORED) + 1
    assert cli_json("report", "results") == printed
    assert json.loads(Path("results/leaderboard.json").read_text()) == printed


@pytest.mark.slow
def test_a_report_on_two_suites_is_named_for_the_one_whose_stored_rows_it_shows():
    run("dtw", out="results")
    run("dtw", "order", suite="classic", out="results")
    assert tgbench.load_results("results").to_dict()["suite"]["name"] == "core"


@pytest.mark.slow
@pytest.mark.parametrize("target", ["scores.jsonl", "folder"])
def test_saved_scores_are_a_suites_baselines_unrounded(target, no_page):
    suite = tgbench.Suite("mine", ["numeric", "folded-sine"], ["dtw", "template-stretch"], seeds=2)
    first = run(None, None, None, suite, out="out")
    cli("report", "out", "--save-scores", target)
    assert len(list(Path().glob("folder/*.json"))) == (2 if target == "folder" else 0)
    again = run("dtw", None, None, replace(suite, baselines=Path(target)))
    assert by_model(again.to_dict())["template-stretch"]["stored"]
    assert again.scores.equals(first.scores)


@pytest.mark.slow
def test_a_model_that_is_not_self_contained_does_not_displace_its_own_stored_scores():
    run(SOUND, suite=None).save_scores("scores")
    results = run(SOUND, suite=tgbench.Suite("mine", ["rhythm"], baselines=Path("scores")))
    assert sorted(results.leaderboard().model) == ["Sound", "Sound (stored)"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[:-40],
        lambda text: "",
        lambda text: text.replace('"data"', '"dat"', 1),
        lambda text: text.replace('"seed": 1', '"seed": 0', 1),
        lambda text: text.replace('"format": 2', '"format": 0'),
        lambda text: text.replace(": 1.0,", ": 1.5,", 1),
    ],
)
def test_damaged_baselines_stop_the_run_before_any_work(damage):
    Path("scores.json").write_text(damage((SHIPPED / "dtw.json").read_text()))
    with pytest.raises(tgbench.InputError, match=r"scores\.json is damaged"):
        run("dtw", suite=replace(CORE, baselines=Path("scores.json")), out="results")
    assert not Path("results").exists()


def shifted(name, change):
    task = copy.copy(tgbench.load_task(name))
    original = task.path
    task.path = lambda phases: tuple(change(values) for values in original(phases))
    return task


def test_a_digest_ignores_the_last_digits_and_nothing_larger():
    def digest(change):
        return prepare(shifted("folded-sine", change), 0).digest

    plain = digest(lambda values: values)
    for way in (-np.inf, np.inf):
        nudged = digest(lambda values, way=way: np.nextafter(values, way))
        assert nudged.portable == plain.portable
        assert nudged.exact != plain.exact
    assert digest(lambda values: values + 1e-6).portable != plain.portable
    assert digest(lambda x: x * 1e-12).portable != digest(lambda x: x * 2e-12).portable


@pytest.mark.slow
def test_digests_are_the_same_without_vector_instructions():
    script = """
    import tgbench
    from tgbench.execution.material import prepare
    for name in ("folded-sine", "diamond-hexagon", "cvc", "embedded-laps"):
        print(prepare(tgbench.load_task(name), 0).digest.portable)
    """
    found = np.show_config("dicts")["SIMD Extensions"]["found"]
    plain = {
        "NPY_DISABLE_CPU_FEATURES": " ".join(found),
        "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-FMA,-AVX2",
    }
    assert python(script, plain) == python(script)
