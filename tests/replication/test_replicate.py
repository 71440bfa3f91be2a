import json
from pathlib import Path

import pytest

import tgbench
from support import cli, cli_json, install
from tgbench.replication.api import select_claims


@pytest.mark.slow
def test_the_command_reports_a_claim_with_its_figure():
    arguments = ["replicate", "wang-fig5", "--seeds", 2, "--out", "out", "--format", "json"]
    (claim,) = json.loads(cli(*arguments).stdout)["claims"]
    assert claim.keys() >= {"id", "paper_value", "measured", "seeds_passing", "seeds", "status"}
    assert (claim["seeds_fitted"], claim["stimuli"]) == (2, "exact")
    assert claim["status"] == ["not replicated", "partly", "replicated"][claim["seeds_passing"]]
    assert Path("out/figures/wang-fig5.png").exists()
    assert "<img" in Path("out/report.html").read_text()
    assert "0 jobs run, 2 reused" in cli(*arguments).stderr
    with pytest.raises(tgbench.InputError, match="Did you mean 'wang'"):
        tgbench.replicate("wong")


PLUGIN = """
import pathlib, tgbench
def read(seed):
    return {"value": float(pathlib.Path("value.txt").read_text())}
@tgbench.hookimpl
def tgbench_claims():
    readings = {"only": [tgbench.Experiment("read", read)]}
    measure = lambda run: {"value": float(run["value"])}
    for name in ("first", "second"):
        yield tgbench.Claim(name, "paper", "", "", "", readings, measure, {"value": ">= 1"})
"""


@pytest.mark.slow
def test_an_experiment_is_refitted_and_an_earlier_report_is_kept():
    def status(claim, *options):
        printed = cli_json("replicate", claim, "--seeds", 1, *options, env=install("p", PLUGIN))
        return printed["claims"][0]["status"]

    Path("value.txt").write_text("1")
    assert status("first") == "replicated"
    Path("value.txt").write_text("0")
    assert status("first", "--reuse") == "replicated"
    assert status("second") == "not replicated"
    (kept,) = Path("results/replicate/earlier").glob("first-*/claims.json")
    assert json.loads(kept.read_text())["claims"][0]["id"] == "first"


def test_a_paper_leaves_out_the_claims_that_are_on_request():
    names = [claim.id for claim in select_claims("abu-bakar")]
    assert "abu-bakar-exp1-a30" in names
    assert not [name for name in names if name.endswith("+adam")]


@pytest.mark.slow
def test_a_timeout_is_not_held_against_the_paper():
    replication = tgbench.replicate("abu-bakar-ba-wa", seeds=1, out=None, timeout=0.2)
    (claim,) = replication.to_dict()["claims"]
    assert (claim["status"], claim["seeds_failed"]) == ("not testable", 1)
    assert replication.failures[0]["error"] in claim["reason"]
