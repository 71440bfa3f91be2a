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
from tgbench_models import TemplateStretchClassifier
from tgbench_papers import identification_curves, sithcon
from tgbench_papers.abu_bakar.network import PaperNet, judge, recognition_points


def test_the_frames_of_sequence_321():
    X, y = tgbench.load_task("numeric-all").train()
    fast, slow = PaperNet("A", frames=11).padded(
        [x for x, c in zip(X, y, strict=True) if c == "321"]
    )
    rows = [" ".join("".join(map(str, row)) for row in each.astype(int)) for each in (fast, slow)]
    assert rows[0] == "000 001 010 100 000 000 000 000 000 000 000"
    assert rows[1] == "000 001 001 001 010 010 010 100 100 100 000"


def test_113322_is_recognised_at_step_5():
    task = tgbench.load_task("numeric-all")
    (X, y), (medium, labels) = task.train(), task.test(task.conditions[-1])
    points = recognition_points(X + medium, [*y, *labels])
    assert points[len(X) + labels.tolist().index("132")] == 5


@pytest.mark.parametrize(
    ("leads", "expected"),
    [
        ([-1, 0.3, 0.3], (True, True)),
        ([0, 0.2, 0.3], (True, False)),
        ([0, 0.3, 0.2], (False, False)),
        ([0, -0.3, 0.3], (False, False)),
    ],
)
def test_the_winner_rule(leads, expected):
    assert judge(np.column_stack([leads, np.zeros(3)]), target=0, recognition_point=2) == expected


def test_the_morse_signals():
    assert len(set(sithcon.CODES)) == 43
    assert sithcon.signal(".-", 1).ravel().tolist() == [1, 0, 1, 1, 1, 0, 0, 0]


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


class FixedThreshold:
    def predict(self, X):
        return ["pi" if x[:, :2].sum() > 5 else "bi" for x in X]


def test_identification_curves_tell_a_ratio_from_a_threshold():
    fixed = identification_curves(FixedThreshold(), "vot")
    assert fixed.boundaries == pytest.approx(5.5, abs=0.1)
    relative = TemplateStretchClassifier().fit(*tgbench.load_task("vot-overlap").train())
    assert identification_curves(relative, "vot").slope > 0.2 > 0.01 > abs(fixed.slope)
