import inspect
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import tgbench
from support import ROOT, by_model, cli, cli_json, install

HOOK = "import tgbench\n@tgbench.hookimpl\ndef {hook}():\n    {body}\n"


def test_each_faulty_plugin_is_named_and_the_others_work():
    def offering(model, hook="tgbench_models"):
        return HOOK.format(hook=hook, body=f"return [tgbench.Model({model})]")

    install("broken", "import no_such_thing")
    install("raising", HOOK.format(hook="tgbench_models", body="raise OSError('no luck')"))
    install("misspelt", offering("'m', 'a:B'", hook="tgbench_model"))
    install("clashing", offering("'dtw', 'a:B'"))
    install("needy", offering("'needy', 'a:B', requires={'no_such_thing': 'needy[extra]'}"))
    env = install("sound", offering("'fine', 'tgbench_models:DTWClassifier'"))
    listed = cli("list", env=env)
    for message in [
        "broken did not load: ModuleNotFoundError",
        "raising failed in tgbench_models: OSError: no luck",
        "misspelt: Unknown hook 'tgbench_model'. Did you mean 'tgbench_models'",
        "clashing: its model 'dtw' is left out, because tgbench has that name",
    ]:
        assert message in listed.stderr
    assert re.search(r"^fine +sound", listed.stdout, re.M)
    assert re.search(r"^dtw +tgbench", listed.stdout, re.M)
    assert "Install needy[extra]" in listed.stdout
    assert "needs needy[extra]" in cli("run", "-m", "needy", env=env, code=2).stderr


def test_the_example_plugin_is_what_new_writes():
    cli("new", "example", env={"PYTHONPATH": ""})
    written = [path for path in Path("example").rglob("*") if path.is_file()]
    assert len(written) == 6
    for path in written:
        assert path.read_text() == (ROOT / "plugins" / path).read_text()
    assert "already exists" in cli("new", "example", code=2).stderr
    assert "cannot name a package" in cli("new", "my plugin", code=2).stderr
    assert "already called" in cli("new", "json", code=2).stderr


def python_blocks(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)


@pytest.mark.slow
def test_the_model_tutorial():
    estimator, script, plugin, own_test = python_blocks("add-a-model.md")
    torch_module = python_blocks("adapters.md")[0]
    Path("my_model.py").write_text(estimator)
    Path("my_net.py").write_text(torch_module)
    subprocess.run([sys.executable, "-c", f"{script}\n{own_test}\ntest_contract()"], check=True)
    env = install("my_plugin", plugin)
    assert len(plugin.strip().splitlines()) + 2 <= 10  # with the entry point's two lines
    models = ["-m", "my-model", "-m", "my_net.py:model(max_steps=40)"]
    rows = by_model(cli_json("run", *models, "-t", "rhythm", "--seeds", 1, env=env))
    assert rows["my-model"]["tasks"]["rhythm"]["verdict"] == "rate"
    assert rows["my-net(max_steps=40)"]["tasks"]["rhythm"]["seen"] > 0.8


@pytest.mark.slow
def test_the_task_tutorial():
    env = install("my_tasks", "\n".join(python_blocks("add-a-task.md")))
    assert "FAILED" not in cli("check", "-t", "swing", "--seeds", 2, env=env).stdout
    (level,) = re.findall(r"-t '(swing.*)'", (ROOT / "docs/add-a-task.md").read_text())
    cli("run", "-t", level, "-m", "template-stretch", env=env)


def test_the_api_reference_names_everything_public():
    import tgbench_models

    reference = (ROOT / "docs/api.md").read_text()
    public = [*tgbench.__all__, *tgbench_models.__all__]
    assert [name for name in public if not re.search(rf"`{name}\b", reference)] == []


def test_everything_public_has_parameters_and_an_example():
    import tgbench_models
    import tgbench_papers

    lacking = []
    for package in (tgbench, tgbench.audit, tgbench.testing, tgbench_models, tgbench_papers):
        for name in package.__all__:
            value = getattr(package, name)
            if inspect.isclass(value) or inspect.isfunction(value):
                text = value.__doc__ or ""
                takes_arguments = value is tgbench.InputError or inspect.signature(value).parameters
                if ">>> " not in text or (takes_arguments and "Parameters\n" not in text):
                    lacking.append(name)
    assert lacking == []


def test_an_export_leaves_a_negative_label_as_it_is():
    source = """
    import numpy as np, tgbench
    class Signs(tgbench.GeneratedTask):
        name, cue, classes = "signs", "timing", ("-1", "+1", "-1+A1")
        def item(self, label, tempo, rng): return rng.random((6, 1))
    @tgbench.hookimpl
    def tgbench_tasks(): return [Signs(test_items=3)]
    """
    cli("export", "signs(train_items=3)", "--format", "csv", "--out", ".", env=install("s", source))
    labels = {line.split(",")[1] for line in Path("train.csv").read_text().splitlines()[1:]}
    assert labels == {"-1", "+1", "'-1+A1"}


@pytest.mark.parametrize("format", ["npz", "csv"])
def test_an_export_holds_the_tasks_data(format):
    task = tgbench.load_task("rhythm")
    paths = cli("export", "rhythm", "--format", format, "--seed", 3).stdout.split()
    assert len(paths) == 1 + len(task.conditions)
    for path, (X, y) in [(paths[0], task.train(3)), (paths[-1], task.test(task.conditions[-1], 3))]:
        data = tgbench.read_data(path)
        assert data.y.tolist() == y.tolist()
        assert all(map(np.array_equal, data.X, X))


def test_show_draws_each_condition():
    cli("show", "folded-sine", "--out", "sine.svg")
    drawing = Path("sine.svg").read_text()
    assert all(each.name in drawing for each in tgbench.load_task("folded-sine").conditions)
