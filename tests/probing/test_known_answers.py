"""Data and models for which the right answer is known."""

import numpy as np
import pytest
from aeon.datasets import load_classification
from recordings import gaits, noise, overlapping, probe, routes, row, typists

import tgbench
from support import by_model
from tgbench.probing.splitting import Pool
from tgbench.probing.tasks import study_of
from tgbench_models import DTWClassifier, TemplateStretchClassifier


def labelled(X, y):
    return tgbench.Labelled(X, y, [f"X[{number}]" for number in range(len(X))])


def durations():
    y = np.resize(["brief", "long"], 60)
    rng = np.random.default_rng(0)
    lengths = [rng.integers(30, 40) * (1 if label == "brief" else 2) for label in y]
    return [np.hanning(n)[:, None] + rng.normal(0, 0.3, (n, 1)).mean() for n in lengths], y


@pytest.mark.parametrize(
    ("make", "cue"),
    [(routes, "order"), (typists, "rhythm"), (gaits, "tempo"), (durations, "tempo"), (noise, None)],
)
def test_the_references_find_what_the_labels_depend_on(make, cue):
    assert study_of(Pool.of(labelled(*make()), None), False, None).found == cue


@pytest.mark.slow
@pytest.mark.parametrize("name", ["rhythm", "morse", "laps", "voicing", "order", "route"])
def test_the_references_agree_with_a_tasks_cue(name):
    task = tgbench.load_task(name)
    found = study_of(Pool.of(labelled(*task.train()), None), False, None).found
    assert found == {"timing": "rhythm", "order": "order"}[task.cue]


@pytest.mark.parametrize("make", [typists, noise, gaits])
def test_a_model_that_is_blind_to_rhythm_cannot_solve_the_twin(make):
    X, y = make(30)
    split = tgbench.Split((X[:20], y[:20]), (X[20:], y[20:]))
    twin = tgbench.TimingTwin(name="t", description="", split=lambda _: split)
    blind, sighted = (
        each().fit(*twin.train()) for each in (DTWClassifier, TemplateStretchClassifier)
    )
    for name in ("stretch 1", "stretch 0.25", "stretch 2"):
        X, y = twin.test(twin.condition(name))
        assert blind.score(X, y) == 0.5
        assert sighted.score(X, y) > 0.9


@pytest.mark.slow
def test_windows_that_differ_in_tempo_alone_are_not_safe():
    assert set(DTWClassifier().fit(*gaits()).predict(gaits(slower=2)[0])) == {"walk"}
    results = probe("dtw", *gaits())
    low, high = row(results)["safe_stretches"]
    assert low > 0.5 and high < 2
    assert results.findings()[0].startswith("dtw on data: not safe")
    assert row(results)["safe_stretches_if_whole"] == [0.25, 4]
    assert row(results)["conditions"]["middle 50% alone"] > 0.9
    assert "depend on absolute tempo" in results.findings()[2]


@pytest.mark.slow
def test_warps_count_only_where_order_is_the_cue():
    results = probe(["dtw", "template-stretch"], *typists())
    said = " ".join(results.findings())
    assert "dtw on data-timing: does not notice rhythm" in said
    assert "template-stretch on data-timing: notices rhythm" in said
    own = row(results, "template-stretch")
    assert (own["verdict"], own["warp"]) == ("rate", None)
    told = probe("template-stretch", *typists(), cue="order")
    assert row(told)["verdict"] == "stretch only"
    assert "seem to depend on rhythm" in told.findings()[2]


@pytest.mark.slow
def test_order_labels_tell_alignment_from_stretching():
    rows = by_model(probe(["dtw", "template-stretch"], *routes()).to_dict())
    assert rows["dtw"]["verdict"] == "interval"
    assert rows["template-stretch"]["rate"]["earned"]
    assert rows["dtw"]["tasks"]["data"]["warp"] > rows["template-stretch"]["tasks"]["data"]["warp"]


@pytest.mark.slow
@pytest.mark.parametrize("make", [noise, overlapping])
def test_labels_that_mean_nothing_get_no_safe_range(make):
    results = probe("template-stretch", *make(), seeds=3)
    assert (row(results)["verdict"], row(results)["safe_stretches"]) == ("not learned", None)
    assert "has no safe range" in results.findings()[0]


@pytest.mark.slow
def test_a_rare_class_is_inconclusive_however_well_it_is_named():
    X, y = routes(180)
    kept = [*range(0, 180, 2), 1, 3, 5]
    results = probe("dtw", [X[number] for number in kept], y[kept])
    assert (row(results)["seen"], row(results)["verdict"]) == (1, "inconclusive")
    assert row(results)["safe_stretches"] is None
    assert "'low first' has only 1 test item" in results.findings()[0]


@pytest.mark.slow
def test_known_models_on_recorded_data():
    train, test = (load_classification("JapaneseVowels", split) for split in ("train", "test"))
    models = ["template-stretch", "dtw"]
    results = probe(models, *train, test=(test[0][::4], test[1][::4]), channels_first=True)
    assert [row(results, each)["safe_stretches"] for each in models] == [[0.5, 4]] * 2
    twins = [row(results, each, "data-timing")["verdict"] for each in models]
    assert twins == ["rate", "not learned"]
