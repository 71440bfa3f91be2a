import dataclasses
import json

import numpy as np
import pytest

import tgbench
from support import by_model, cli, cli_json, install


def test_a_level_round_trips_through_its_spec_and_its_label():
    task = tgbench.load_task("route", warps=(2, 3), noise=np.float64(0.2))
    assert task.spec.label == "route(noise=0.2, warps=[2, 3])"
    assert [each.warp for each in task.conditions if each.warp] == [2, 3]
    fields = json.loads(json.dumps(dataclasses.asdict(task.spec)))
    for again in map(tgbench.load_task, [tgbench.TaskSpec(**fields), task.spec.label]):
        assert again.spec == task.spec
        assert np.array_equal(again.train()[0][-1], task.train()[0][-1])
    assert tgbench.load_task("route").noise == 0.05
    with pytest.raises(tgbench.InputError, match="is at version"):
        tgbench.load_task(tgbench.TaskSpec("route", 99))


def test_levels_of_noise_differ_by_noise_alone():
    clean, usual, noisy = (
        tgbench.load_task(n).train(3) for n in ("laps(noise=0)", "laps", "laps(noise=0.2)")
    )
    assert clean[1].tolist() == usual[1].tolist() == noisy[1].tolist()
    clean, usual, noisy = (np.concatenate(X) for X, _ in (clean, usual, noisy))
    assert np.std(usual - clean) == pytest.approx(0.05, rel=0.02)
    np.testing.assert_allclose(noisy - clean, 4 * (usual - clean), atol=1e-4)


def test_levels_keep_their_items_where_lengths_change():
    """A longer item draws more noise, which must not shift the random numbers of the next."""
    short, long = (tgbench.load_task("laps", noise=0, jitter=j).train()[0] for j in (0, 0.5))
    assert sum(map(len, long)) > 1.2 * sum(map(len, short))
    starts = [np.array([frames[0] for frames in X]) for X in (short, long)]
    assert np.array_equal(*starts)
    assert starts[0].std(axis=0).min() > 0.05


def test_a_larger_training_set_holds_the_smaller_and_stays_balanced():
    sets = [tgbench.load_task("laps", train_items=n).train() for n in (24, 192, 240)]
    few, usual, many = ({frames.tobytes() for frames in X} for X, _ in sets)
    assert few < usual < many
    assert usual == {frames.tobytes() for frames in tgbench.load_task("laps").train()[0]}
    assert [set(np.unique(y, return_counts=True)[1]) for _, y in sets] == [{4}, {32}, {40}]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("laps(nois=0.2)", "Unknown parameter of laps: 'nois'. Did you mean 'noise'"),
        ("folded-sine(step=9)", "Did you mean 'steps'"),
        ("laps(name='other')", "name of laps is no parameter"),
        ("laps(noise='0.2')", "noise cannot be '0.2'. Input should be a valid number"),
        ("laps(train_items=2.5)", "valid integer"),
        ("laps(noise=1e999)", "finite numbers"),
        ("laps(0.2)", "name=literal"),
    ],
)
def test_a_bad_parameter_is_refused(text, message):
    with pytest.raises(tgbench.InputError, match=message):
        tgbench.load_task(text)


def test_a_generated_task_refuses_a_typo():
    class Mine(tgbench.GeneratedTask):
        def item(self, label, tempo, rng): ...

    assert Mine(name="mine", classes="ab", train_items=4).train_items == 4
    with pytest.raises(tgbench.InputError, match="Did you mean 'train_items'"):
        Mine(train_itmes=4)


def test_a_level_has_one_label_however_it_is_typed():
    texts = ["laps(noise=1, warps=[2.0])", "laps(warps=(2,), noise=1e0)"]
    specs = {tgbench.load_task(name=text).spec for text in texts}
    specs.add(tgbench.load_task(tgbench.load_task("laps", noise=1.0), warps=[2]).spec)
    assert [spec.label for spec in specs] == ["laps(noise=1, warps=[2])"]


def test_a_stretch_keeps_its_items_when_it_is_no_longer_trained():
    tasks = [
        tgbench.load_task("laps", **p)
        for p in ({}, {"train_stretches": [1], "test_stretches": [2]})
    ]
    usual, untrained = (np.concatenate(task.test(task.condition("stretch 2"))[0]) for task in tasks)
    assert np.array_equal(usual, untrained)


class OwnConstructor(tgbench.GeneratedTask):
    name, cue, classes = "own", "timing", (1, 2)

    def __init__(self, frames=4, scale=1):
        self.frames, self.scale = frames, scale
        self.spec = self._level = self._origin = self._dataset = "the task's own"
        self.half = self.train_items // 2

    def item(self, label, tempo, rng):
        return np.full((self.frames, 1), label)


def test_a_task_of_ones_own_has_levels_and_keeps_its_own_names():
    task = tgbench.load_task(OwnConstructor(frames=7), train_items=10)
    assert ([len(x) for x in task.train()[0]], task.half) == ([7] * 10, 5)
    results = tgbench.run(None, "dtw", [OwnConstructor(), task], seeds=1, out=None, jobs=1)
    assert results.scores.task.unique().tolist() == ["own", "own(train_items=10)"]


def test_a_constructor_that_changes_its_argument_is_not_run_on_its_own_output():
    class Converts(OwnConstructor):
        def __init__(self, frames=4, scale=1):
            super().__init__(10 * frames, scale)

    with pytest.raises(tgbench.InputError, match="its constructor changes 'frames'"):
        tgbench.load_task(Converts(), scale=2)


def test_the_parameters_can_be_listed():
    assert "folded-sine steps, test_stretches," in " ".join(
        cli("list", "parameters").stdout.split()
    )


def test_what_a_constructor_derives_follows_the_parameter():
    source = """
    import numpy as np, tgbench
    class Ramps(tgbench.Task):
        name, cue, conditions = "ramps", None, [tgbench.Condition("plain", "seen")]
        def __init__(self, frames=8):
            self.frames, self.ramp = frames, np.linspace(0, 1, frames)[:, None]
        def train(self, seed=0): return [self.ramp, -self.ramp], np.array(["up", "down"])
        def test(self, condition, seed=0): return self.train()
    @tgbench.hookimpl
    def tgbench_tasks(): return [Ramps()]
    """
    cli("export", "ramps(frames=20)", "--out", ".", env=install("ramps", source))
    assert np.load("train.npz")["lengths"].tolist() == [20, 20]


@pytest.mark.slow
def test_levels_stand_side_by_side_in_a_run_and_its_report():
    labels = ["rhythm(test_items=20)", "rhythm(jitter=9, test_items=20)"]
    printed = cli_json(
        "run", "-m", "template-stretch", "-t", labels[0], "-t", labels[1], "--seeds", 1
    )
    easy, hard = (by_model(printed)["template-stretch"]["tasks"][label]["seen"] for label in labels)
    assert easy == 1 > hard
    assert printed["tasks"][0].items() >= {"name": "rhythm", "params": {"test_items": 20}}.items()
    assert tgbench.load_results("results").to_dict() == printed
