"""One suite over all built-in models."""

import pickle

import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

import tgbench
import tgbench_models
from support import waves
from tgbench import registry
from tgbench_models import DTWClassifier, RBPTTClassifier, Resample, TemplateStretchClassifier

# The contract does not depend on how long a model trains.
BRIEF = dict.fromkeys(["elman", "modified-elman", "rbptt"], "max_iter=200")
BRIEF |= dict.fromkeys(["lstm", "gru", "chrono-lstm", "tcn", "transformer", "ssm"], "max_steps=5")
BRIEF |= dict.fromkeys(["log-time", "tempo-net"], "max_steps=5")
BRIEF |= {"gru-augmented": "estimator__max_steps=5", "resample-cnn": "estimator__cnn__max_steps=5"}
BUILT_IN = [name for name, origin in registry.models().origins.items() if origin == "tgbench"]


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_built_in_model_passes_check(name):
    tgbench.testing.check(f"{name}({BRIEF.get(name, '')})")


def test_estimators_work_in_a_search_over_a_pipeline():
    X, y = waves(24)
    pipeline = make_pipeline(
        Resample(10, flatten=False), RBPTTClassifier(max_iter=200, random_state=0)
    )
    search = GridSearchCV(pipeline, {"rbpttclassifier__hidden": [4, 8]}, cv=2).fit(X, y)
    assert pickle.loads(pickle.dumps(search)).score(*waves(20, seed=1)) > 0.9


@pytest.mark.parametrize("name", ["Elman", "ModifiedElman", "RBPTT", "TemplateStretch", "DTW"])
def test_regressors_learn_the_folded_sine(name):
    X, y = tgbench.load_task("folded-sine").train()
    model = getattr(tgbench_models, f"{name}Regressor")()
    if "random_state" in model.get_params():
        model.set_params(random_state=0)
    assert model.fit(X, y).score(X, y) > 0.9


def test_templates_stretch_only_within_their_range():
    X, query = [np.zeros((10, 1)), np.ones((100, 1))], [np.zeros((100, 1))]
    assert (
        TemplateStretchClassifier(max_stretch=16).fit(X, ["near", "far"]).predict(query) == "near"
    )
    assert TemplateStretchClassifier(max_stretch=2).fit(X, ["near", "far"]).predict(query) == "far"


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        ([], [], "no sequences"),
        ([np.ones((3, 1))], [0, 1], "y has 2"),
        ([np.ones((3, 1)), np.ones((3, 2))], [0, 1], r"X\[1\] has 2 channels"),
        ([np.ones((3, 1)), np.ones((0, 1))], [0, 1], r"X\[1\] has shape"),
        ([np.full((3, 1), np.nan)], [0], "NaN"),
    ],
)
def test_bad_input_is_named(X, y, message):
    with pytest.raises(ValueError, match=message):
        DTWClassifier().fit(X, y)


def test_augmenting_with_warps_buys_interval_invariance():
    task = tgbench.load_task("order")
    test = task.test(task.condition("warp 4"))
    plain = TemplateStretchClassifier()
    augmented = tgbench_models.Augmented(plain, stretch=1, warp=8, random_state=0)
    scores = [model.fit(*task.train()).score(*test) for model in (plain, augmented)]
    assert scores[1] > scores[0] + 0.15


@pytest.mark.parametrize(("name", "timing"), [("rhythm", True), ("order", False)])
def test_tempo_net_uses_timing_only_where_it_is_needed(name, timing):
    task = tgbench.load_task(name)
    net = tgbench_models.TempoNetClassifier(max_steps=150, random_state=0).fit(*task.train())
    X, y = task.test(task.conditions[-1])
    assert net.uses_timing_ is timing
    assert net.score(X, y) > 0.95
    last_steps = [steps[-1].argmax() for steps in net.predict_steps(X[:20])]
    assert (net.classes_[last_steps] == net.predict(X[:20])).all()


def test_log_time_survives_a_stretch():
    task = tgbench.load_task("rhythm")
    net = tgbench_models.LogTimeClassifier(max_steps=60, random_state=0).fit(*task.train())
    assert net.score(*task.test(task.condition("stretch 8"))) > 0.95


@pytest.mark.parametrize("name", ["TauNet", "OscillatorNet"])
def test_an_adaptive_clock_runs_slower_on_slower_input(name):
    def beats(frames):
        return np.tile(np.eye(2).repeat(frames, axis=0), (20, 1))

    net = getattr(tgbench_models, f"{name}Classifier")(random_state=0).fit([beats(8)] * 2, [0, 1])
    quick, usual, slow = (net.rates([beats(frames)])[0][-40:].mean() for frames in (7, 8, 10))
    assert quick > usual > slow
