import pytest

import tgbench
from support import MODELS, cli

BREAKERS = MODELS / "contract_breakers.py"
FAULTS = {
    "cloning": "RenamesParameter",
    "fits and predicts": "NeedsATable",
    "parameters unchanged": "OverwritesParameter",
    "pickling": "HoldsALambda",
    "same seed same answer": "IgnoresSeed",
    "inputs unchanged": "CentresInPlace",
    "string labels": "NumbersOnly",
    "any length": "FixedBuffer",
    "batch independence": "CentresOverBatch",
    "no learning in predict": "KeepsLearning",
    "no look ahead": "LooksAhead",
}


def problems(name):
    results = tgbench.testing.run_checks(f"{BREAKERS}:{name}", online=True)
    return {result.check: result.problem for result in results}


def test_a_sound_model_passes_every_check():
    assert problems("Sound") == dict.fromkeys(FAULTS)


@pytest.mark.parametrize("check", FAULTS)
def test_each_check_catches_its_fault(check):
    assert "Example: " in problems(FAULTS[check])[check]


def test_the_command_shows_the_cause_and_a_shrunk_example():
    output = cli("check", f"{BREAKERS}:FixedBuffer", code=1).stdout
    assert "fixed size" in " ".join(output.split())
    assert "Example: 301\n" in output
