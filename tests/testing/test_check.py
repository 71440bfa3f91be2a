import pytest

import tgbench
from support import MODELS, cli, write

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


@pytest.mark.slow
def test_the_command_shows_the_cause_and_a_shrunk_example():
    output = cli("check", f"{BREAKERS}:FixedBuffer", code=1).stdout
    assert "fixed size" in " ".join(output.split())
    assert "Example: 301\n" in output


@pytest.mark.slow
def test_a_search_is_checked_for_what_the_estimator_inside_it_does():
    source = f"""
    import sys
    sys.path.append({str(MODELS)!r})
    from contract_breakers import LooksAhead, Sound
    from sklearn.model_selection import GridSearchCV
    def search(inner):
        return GridSearchCV(inner(), {{"size": [1]}}, cv=2, scoring=lambda *_: 1)
    sound, cheat = search(Sound), search(LooksAhead)
    """
    write("searches.py", source)
    sound, cheat = (
        tgbench.testing.run_checks(f"searches.py:{n}", True) for n in ("sound", "cheat")
    )
    assert (sound[-1].check, sound[-1].problem) == ("no look ahead", None)
    assert "changes its steps" in cheat[-1].problem
