"""Real claims replicate, and no criterion is met by a net that has learned nothing."""

from dataclasses import replace

import numpy as np
import pytest

import tgbench
from tgbench import registry
from tgbench.replication.api import first_reading_only
from tgbench.replication.result import Replication
from tgbench.replication.weighing import weigh
from tgbench_papers import sithcon
from tgbench_papers.abu_bakar.training import Training

ARITHMETIC = {"wang-weights", "wang-training-time"}  # these count, and train nothing
# Random weights may give these too, as a net that always answers /g/ gives Fig. 13. Only `fitted`
# keeps such a net out. Every other criterion does so by itself.
NEED_THE_FIT = {"wang-same-units", "wang-same-units-simple", "wang-few-units", "wang-fig13"}


def outcome_of(experiment, seed=0, **changes):
    returned = experiment.function(seed=seed, **{**experiment.params, **changes})
    return {name: np.asarray(value) for name, value in returned.items()}


def plain_claims():
    claims = registry.claims().values()
    return {claim.id: first_reading_only(claim) for claim in claims if not claim.on_request}


def experiments_of(claims):
    readings = [reading for claim in claims for reading in claim.readings.values()]
    return {experiment.name: experiment for reading in readings for experiment in reading}


def statuses(names, seeds):
    claims = [first_reading_only(registry.claims()[name]) for name in names]
    arrays = {
        (name, seed): outcome_of(experiment, seed)
        for name, experiment in experiments_of(claims).items()
        for seed in seeds
    }
    return {claim.id: weigh(claim, arrays, seeds).status for claim in claims}


def test_a_claim_of_each_paper_replicates():
    names = ["wang-16-units", "abu-bakar-exp3-a10"]
    assert statuses(names, [0, 1]) == dict.fromkeys(names, "replicated")


@pytest.mark.slow
def test_the_papers_main_claims_replicate():
    # Two seeds can stand for ten only with claims that hold in all of them.
    wang = ["fig6-double", "fig7", "fig10", "fig11", "table2-initial", "table2-vowel"]
    abu_bakar = ["exp2x-a30", "exp3-c10", "fig14.3", "fig14.5"]
    names = [f"wang-{name}" for name in wang] + [f"abu-bakar-{name}" for name in abu_bakar]
    assert statuses(names, [0, 1]) == dict.fromkeys(names, "replicated")


def untrained(experiment):
    """The changes that leave an experiment's nets next to their first weights."""
    params = experiment.params
    if "training" in params:
        return {"training": Training("adam", 1, adam_rate=1e-9, round_steps=1, rounds=0)}
    if "stages" in params:
        return {"stages": [(hidden, 1, 1e-9) for hidden, _, _ in params["stages"]]}
    if "epochs" in params:
        return {"epochs": 1, "learning_rates": [1e-9]}
    if experiment.function is sithcon.morse:
        return {"max_steps": 1}
    return {}


@pytest.mark.slow
def test_untrained_nets_meet_no_claim_and_every_figure_is_drawn():
    claims = plain_claims()
    arrays = {
        (name, 0): outcome_of(experiment, **untrained(experiment))
        for name, experiment in experiments_of(claims.values()).items()
    }
    verdicts = [weigh(claim, arrays, [0]) for claim in claims.values()]
    assert {each.claim.id for each in verdicts if each.chosen.passing} == ARITHMETIC

    ungated = [weigh(replace(claim, fitted=None), arrays, [0]) for claim in claims.values()]
    assert all(each.claim.criterion.keys() <= each.chosen.measured.keys() for each in ungated)
    assert all(each.chosen.measured.keys() <= each.claim.meanings.keys() for each in ungated)
    assert {each.claim.id for each in ungated if each.chosen.passing} <= ARITHMETIC | NEED_THE_FIT

    drawn = Replication(verdicts, []).figures()
    wanted = [f"wang-fig{n}" for n in (5, 6, 7, 10, 11, 12, 13)]
    wanted += [f"abu-bakar-fig14-{n}" for n in range(2, 11)]
    assert set(wanted) <= {name.removesuffix("-stimuli") for name in drawn}


def holds(name, run):
    claim = registry.claims()[name]
    return claim.holds(claim.measure(run))


@pytest.mark.parametrize("name", ["wang-same-units", "wang-same-units-simple"])
def test_shuffled_units_are_not_the_same_units(name):
    rng = np.random.default_rng(0)
    same = np.tile(rng.uniform(0.3, 0.9, 40), (4, 1))
    assert holds(name, {"activity": same})
    assert not holds(name, {"activity": rng.permuted(same, axis=1)})


def test_evenly_active_units_are_no_handful():
    assert holds("wang-few-units", {"activity": np.tile([0.9] * 5 + [0.2] * 35, (4, 1))})
    assert not holds("wang-few-units", {"activity": np.full((4, 40), 0.01)})


@pytest.mark.parametrize("name", sorted(ARITHMETIC))
def test_a_modified_net_of_16_units_is_not_far_cheaper(name):
    (experiment,) = experiments_of([registry.claims()[name]]).values()
    assert holds(name, outcome_of(experiment))
    assert not holds(name, outcome_of(experiment, nets=[(40, 1), (16, 3)]))


@pytest.mark.parametrize("name", ["wang-fig5", "wang-fig10", "wang-fig11", "wang-16-units"])
def test_a_net_that_generalizes_would_refute_a_claim_that_it_does_not(name):
    claim = registry.claims()[name]
    assert not claim.holds(dict.fromkeys(claim.criterion, 1.0))


def test_every_claim_says_what_its_stimuli_are():
    stimuli = {name: claim.stimuli for name, claim in registry.claims().items()}
    assert None not in stimuli.values()
    examples = ["abu-bakar-exp1-a30", "wang-fig10", "wang-table2-final"]
    assert [stimuli[name] for name in examples] == ["exact", "reconstructed", "synthesised"]


def test_what_the_authors_never_claimed_is_an_extension():
    claims = registry.claims()
    ours = ["wang-fig6-control", "wang-fig12", "abu-bakar-exp4-b10", "abu-bakar-extrapolation-c10"]
    assert all(claims[name].extension is True for name in ours)
    assert claims["abu-bakar-exp4-b"].extension is False


@pytest.mark.slow
def test_an_adam_twin_runs_under_its_own_name():
    name = "abu-bakar-exp3-a5+adam"
    assert name not in plain_claims()
    (claim,) = tgbench.replicate(name, seeds=1, out=None, jobs=1).to_dict()["claims"]
    assert (claim["id"], claim["reading"], claim["extension"]) == (name, "clipped Adam", True)
