from pathlib import Path

import pytest

import tgbench

CLEAN = """\
tasks: [rhythm, order]
models:
  - dtw
  - name: elman
    label: réseau
    params: {learning_rate: 2e-3, max_iter: 50}
    grid: {hidden: [2, 3]}
seeds: 1
"""


def write(text, encoding="utf-8"):
    Path("mine.yaml").write_bytes(text.encode(encoding))
    return "mine.yaml"


def test_a_suite_file_runs():
    results = tgbench.run(write(CLEAN), out=None, jobs=1)
    params = {plan.model.label: plan.model.params["classification"] for plan in results.plans}
    assert list(params) == ["dtw", "réseau(hidden=2)", "réseau(hidden=3)"]
    assert params["réseau(hidden=3)"].items() >= {"hidden": "3", "learning_rate": "0.002"}.items()
    assert results.failures == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_from_windows_reads_like_a_clean_one(encoding):
    clean = tgbench.load_suite(write(CLEAN))
    assert tgbench.load_suite(write(CLEAN.replace("\n", "\r\n"), encoding)) == clean


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("seeds: 1", "seeds: 1\nseeds: 2", ", line 9: the key 'seeds' is given twice"),
        ("seeds:", "seed:", ": Unknown key 'seed'. Did you mean 'seeds'"),
        ("seeds: 1", "seeds: many", ": seeds: Input should be a valid integer"),
        ("params:", "param:", r": models\[1\]: Unknown key 'param'"),
        ("[2, 3]", "2", r": models\[1\].grid.hidden: Input should be a valid list"),
        ("hidden:", "hiden:", r": models\[1\]: Unknown parameter .* 'hidden'"),
        ("hidden:", "max_iter:", r": models\[1\]: 'max_iter' is in both"),
        ("- dtw", "- dwt", r": models\[0\]: Unknown model"),
        ("order]", "ordre]", r": tasks\[1\]: Unknown task"),
        ("order]", "order", ", line 2: expected"),
        (CLEAN, "", ": Expected the keys"),
    ],
)
def test_errors_name_the_file_and_the_key(old, new, message):
    with pytest.raises(tgbench.InputError, match="mine.yaml" + message):
        tgbench.run(write(CLEAN.replace(old, new)))
