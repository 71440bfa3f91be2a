import json
from pathlib import Path

import numpy as np
import pytest

import tgbench
from support import cli, cli_json, install
from tgbench import registry
from tgbench.replication.api import first_reading_only
from tgbench.replication.result import Replication
from tgbench.replication.weighing import weigh
from tgbench_papers import sithcon


def test_the_command_reports_a_claim_with_its_figure():
    arguments = ["replicate", "wang-fig5", "--seeds", 2, "--out", "out", "--format", "json"]
    (claim,) = json.loads(cli(*arguments).stdout)["claims"]
    assert claim.keys() >= {"id", "paper_value", "measured", "seeds_passing", "seeds", "status"}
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


def brief(experiment):
    shorter = {
        "max_iter": 3,
        "stages": [(h, 3, r) for h, _, r in experiment.params.get("stages", ())],
    }
    params = {key: shorter.get(key, value) for key, value in experiment.params.items()}
    if experiment.function is sithcon.morse:
        params["max_steps"] = 2
    if experiment.function.__name__ == "phonemes":
        params["epochs"] = 1
    return {k: np.asarray(v) for k, v in experiment.function(seed=0, **params).items()}


@pytest.mark.slow
def test_every_claim_can_be_measured_and_drawn():
    claims = [first_reading_only(claim) for claim in registry.claims().values()]
    claims = [claim for claim in claims if not claim.id.endswith("+adam")]
    experiments = {
        e.name: e for claim in claims for (each,) in [claim.readings.values()] for e in each
    }
    arrays = {(name, 0): brief(experiment) for name, experiment in experiments.items()}
    verdicts = [weigh(claim, arrays, [0]) for claim in claims]
    assert all(v.claim.criterion.keys() <= v.chosen.measured.keys() for v in verdicts)
    # An untrained net must not meet a claim about what nets learn.
    met = {verdict.claim.id for verdict in verdicts if verdict.chosen.passing}
    assert not [name for name in met if "exp" in name or "table" in name or "morse" in name]
    drawn = Replication(verdicts, []).figures()
    wanted = [f"wang-fig{n}" for n in (5, 6, 7, 10, 11, 12, 13)]
    wanted += [f"abu-bakar-fig14-{n}" for n in range(2, 11)]
    assert set(wanted) <= {name.removesuffix("-stimuli") for name in drawn}


def test_the_reading_is_chosen_by_training_error_alone():
    readings = {name: [tgbench.Experiment(name, dict)] for name in ("flattering", "well trained")}
    claim = tgbench.Claim("c", "p", "", "", "", readings, dict, {"score": ">= 0.8"})
    arrays = {
        ("flattering", 0): {"training error": 2.0, "score": 1.0},
        ("well trained", 0): {"training error": 1.0, "score": 0.0},
    }
    verdict = weigh(claim, arrays, [0])
    assert (verdict.chosen.name, verdict.status) == ("well trained", "not replicated")
