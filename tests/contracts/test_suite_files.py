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


@pytest.mark.slow
def test_a_suite_file_runs():
    results = tgbench.run(write(CLEAN), out=None, jobs=1)
    params = {each.model.label: each.model.params["classifier"] for each in results.scorecards}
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
        ("réseau", "2027-13-45", ", line 5: '2027-13-45' is no valid timestamp. If it is text"),
        ("seeds: 1", "seeds: 0x_", ", line 8: '0x_' is no valid int"),
        ("seeds: 1", "seeds: &loop [*loop]", ": it is nested too deeply"),
        ("order]", "{name: order, grid: {jiter: [0, 1]}}]", r": tasks\[1\]: .* mean 'jitter'"),
        ("order]", "{name: order, label: mine}]", r": tasks\[1\]: Unknown key 'label'"),
    ],
)
def test_errors_name_the_file_and_the_key(old, new, message):
    with pytest.raises(tgbench.InputError, match="mine.yaml" + message):
        tgbench.run(write(CLEAN.replace(old, new)))


def test_a_task_takes_params_and_a_grid():
    text = (
        "tasks: [{name: laps, params: {scatter: 0}, grid: {noise: [0.1, 0.2]}}, 'route(noise=1)']"
    )
    tasks = [tgbench.load_task(each) for each in tgbench.load_suite(write(text)).tasks]
    assert [(task.name, task.noise, task.scatter) for task in tasks] == [
        ("laps", 0.1, 0),
        ("laps", 0.2, 0),
        ("route", 1, 0.08),
    ]


@pytest.mark.parametrize("nest", ["[{}]", "{{<<: [{}]}}"], ids=["lists", "merges"])
def test_nested_aliases_are_refused_without_being_written_out(nest):
    lines = ["a0: &a0 {x: 1}"]
    lines += [f"a{n + 1}: &a{n + 1} " + nest.format(", ".join([f"*a{n}"] * 9)) for n in range(20)]
    with pytest.raises(tgbench.InputError, match="aliases give more than 1,000,000 values"):
        tgbench.load_suite(write("\n".join(lines)))


def test_a_grid_past_the_limit_is_refused_without_being_written_out():
    grid = ", ".join(f"p{n}: [1, 2, 3]" for n in range(40))
    with pytest.raises(tgbench.InputError, match="more than 10,000 tasks"):
        tgbench.load_suite(write(f"tasks: [{{name: laps, grid: {{{grid}}}}}]"))
