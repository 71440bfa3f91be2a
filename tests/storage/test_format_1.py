"""Results that the first release stored. The fixtures were written by it."""

import json
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest

import tgbench
from support import ROOT, by_model, cli, records, waves
from tgbench.storage.record_files import read_record


@pytest.fixture(autouse=True)
def old_folders():
    with zipfile.ZipFile(ROOT / "tests/data/format-1.zip") as archive:
        archive.extractall("old")
    with zipfile.ZipFile(ROOT / "tests/data/format-1-others.zip") as archive:
        archive.extractall()


def holds_all_of(new, old):
    """Later releases may add keys."""
    if isinstance(old, dict):
        return all(key in new and holds_all_of(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds_all_of, new, old))
    return new == old


def test_a_run_opens_whole_and_is_left_unchanged():
    shutil.move("old/scores.csv", "expected.csv")
    before = {path: path.read_bytes() for path in Path("old/records").rglob("*.*")}
    cli("report", "old")
    assert Path("old/scores.csv").read_text() == Path("expected.csv").read_text()
    assert "produced and desired paths" in Path("old/report.html").read_text()
    assert {path: path.read_bytes() for path in Path("old/records").rglob("*.*")} == before
    plan = json.loads(Path("old/records/template-stretch/plan.json").read_text())
    assert vars(tgbench.load_results("old").scorecards[0].provenance[0]) == plan["provenance"]


def test_a_probe_keeps_its_control_findings_and_failures():
    old = json.loads(Path("probe/leaderboard.json").read_text())
    assert old["failures"]
    assert "Length alone scores" in old["findings"][-1]
    assert holds_all_of(tgbench.load_results("probe").to_dict(), old)


@pytest.mark.slow
def test_an_old_probes_folder_opens_after_a_new_probe(no_page):
    name = json.loads(Path("probe/leaderboard.json").read_text())["tasks"][0]["task"]
    new = tgbench.probe("template-stretch", *waves(), name=name, out="probe", seeds=1, jobs=1)
    assert tgbench.load_results("probe").to_dict() == new.to_dict()


def test_a_folder_with_a_history_reads_as_it_did():
    """Two versions of one label, a task that was edited, and a run that was stopped."""
    old = json.loads(Path("history/leaderboard.json").read_text())
    assert [failure["task"] for failure in old["failures"]] == ["vot-separate"]
    assert holds_all_of(tgbench.load_results("history").to_dict(), old)


def test_every_record_keeps_every_array():
    paths = records("old") + records("probe") + records("replicate")
    for path in paths:
        with np.load(path) as file:
            stored = {name: file[name].tolist() for name in file if name != "header"}
        assert {k: v.tolist() for k, v in read_record(path).arrays.items()} == stored
    experiment = read_record(paths[-1]).experiment
    assert (experiment.name, experiment.paper) == ("wang cost, the only one", "wang")


def test_new_runs_join_old_ones_on_the_same_data(no_page):
    models = ["dtw", "template-stretch"]
    tgbench.run(None, models, ["numeric", "vot-overlap"], seeds=2, out="old", jobs=1)
    rows = by_model(tgbench.load_results("old").to_dict())
    earlier = rows["template-stretch (earlier run)"]
    assert (rows["dtw"]["verdict"], earlier["verdict"]) == ("interval", "rate")
    assert earlier["tasks"]["numeric"] == rows["template-stretch"]["tasks"]["numeric"]
    assert "diamond-hexagon" in earlier["tasks"]


def test_saved_scores_still_serve_as_baselines():
    suite = tgbench.Suite("mine", ["numeric"], seeds=2, baselines=Path("scores.jsonl"))
    rows = by_model(tgbench.run(suite, "dtw", out=None, jobs=1).to_dict())
    recorded = by_model(tgbench.load_results("old").to_dict())["template-stretch"]
    assert rows["template-stretch"]["stored"]
    assert rows["template-stretch"]["interval"]["score"] == pytest.approx(
        recorded["interval"]["score"], abs=1e-6
    )


def test_a_later_format_is_refused_and_not_taken_for_damage():
    np.savez("later.npz", header=np.array(b'{"format": 3}'))
    with pytest.raises(tgbench.InputError, match="a later tgbench"):
        read_record(Path("later.npz"))
