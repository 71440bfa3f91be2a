import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import tgbench
from support import cli
from tgbench import registry
from tgbench.replication import Replication
from tgbench.scoring.claims import weigh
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


def test_every_claim_can_be_measured_and_drawn():
    claims = [
        replace(c, readings=dict([*c.readings.items()][:1])) for c in registry.claims().values()
    ]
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
    drawn = Replication(verdicts, [], {}).figures()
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
