import numpy as np
import pytest

import tgbench
from support import ROOT, cli

CORE = tgbench.load_suite(ROOT / "tasks/tgbench_tasks/suites/core.yaml").tasks


@pytest.mark.slow
@pytest.mark.parametrize("name", CORE)
def test_the_calibration_table_holds(name):
    findings = {each.model: each for each in tgbench.audit.calibrate(name, seeds=2, jobs=1)}
    assert [each for each in findings.values() if each.passed is False] == []
    is_order = tgbench.load_task(name).cue == "order"
    assert sum(each.passed is True for each in findings.values()) == 6 + is_order
    resampled, collapsed = (findings[f"{m} neighbour"].standing for m in ("resampled", "collapsed"))
    assert resampled.verdict != "interval"
    assert collapsed.verdict != "rate"
    if name == "rhythm":
        assert resampled.verdict == "rate"
        assert np.mean([each.score for each in collapsed.conditions.values()]) <= 0.1
    if name == "order":
        assert resampled.kinds["warp"].score <= 0.5
        assert collapsed.verdict == "interval"


@pytest.mark.slow
def test_a_bag_of_frames_gives_away_a_route_whose_legs_differ():
    circuits = {word: [f"H{word}H", [8, 8, 8, 8]] for word in ("ABC", "ACB", "BAC")}
    task = tgbench.load_task("route", patterns=circuits, phrases=[2, 2], test_items=30)
    findings = {each.model: each for each in tgbench.audit.calibrate(task, 1, jobs=1)}
    assert findings["trees on a bag of frames"].passed is False
    assert findings["trees on means of thirds"].standing.seen.score > 0.9


@pytest.mark.slow
def test_the_audit_finds_the_shortcut_in_a_paper_task():
    output = cli("check", "-t", "vot-overlap", "--seeds", 1, code=1).stdout
    assert "FAILED" in next(line for line in output.splitlines() if "mean of the frames" in line)


def test_the_reference_models_get_their_verdicts():
    tasks = ["rhythm", "order", "folded-sine"]
    results = tgbench.run(
        models=["template-stretch", "dtw"], tasks=tasks, seeds=2, out=None, jobs=1
    )
    template, dtw = sorted(results.to_dict()["models"], key=lambda row: row["model"], reverse=True)
    assert template["tasks"]["rhythm"]["verdict"] == template["verdict"] == "rate"
    assert template["tasks"]["folded-sine"]["verdict"] == "stretch only"
    assert dtw["tasks"]["order"]["verdict"] == dtw["verdict"] == "interval"


@pytest.mark.slow
def test_two_frames_solve_the_folded_sine_but_not_the_complex_path():
    audits = [tgbench.audit.calibrate(t, 1, jobs=1) for t in ("folded-sine", "diamond-hexagon")]
    assert [[each.passed for each in audit] for audit in audits] == [[True, False], [True, True]]
