"""One suite over all built-in models."""

import pickle
import pkgutil

import numpy as np
import pytest
import torch
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

import tgbench
import tgbench_models
from support import waves
from tgbench_models import DTWClassifier, RBPTTClassifier, Resample, plugin

# `chrono-lstm` is `lstm`. The other two are called otherwise, and have tests of their own.
APART = {"chrono-lstm", "ssm-told", "minirocket"}
MODELS = {model.name: model for model in plugin.tgbench_models() if model.name not in APART}
WITHOUT_WEIGHTS = {"template-stretch", "dtw"}
CLOCKS = {"tau-net", "oscillator-net"}  # training decides how many nets they have
# Counted from the layers' shapes, for one channel and two classes.
WEIGHTS = {
    "elman": (1 + 1 + 32) * 32 + 33 * 2,
    "modified-elman": (1 + 1 + 3 * 16) * 16 + 17 * 2,
    "rbptt": (1 + 1 + 24) * 24 + 25 * 2,
    "esn": 401 * 2,
    "hmm": (2 * 64 + 3 * 62 + 2 + 1) * 2,
    "lstm": 4 * 48 * (1 + 48 + 2) + 49 * 2 * 3,
    "gru-augmented": 3 * 54 * (1 + 54 + 2) + 55 * 2 * 3,
    "resample-cnn": 6 * 32 + 3 * 161 * 32 + 129 * 2,
    "log-time": 14 * 32 + 225 * 32 + 33 * 2,
}


def brief_params(estimator):
    """What is tested here does not depend on how long a model trains."""
    shorter = {"max_iter": 100, "max_steps": 3}
    names = {name: name.rpartition("__")[2] for name in estimator.get_params()}
    return {name: shorter[last] for name, last in names.items() if last in shorter}


def classifier(name, seed=0):
    found = pkgutil.resolve_name(MODELS[name].classifier)
    estimator = found() if isinstance(found, type) else clone(found)
    seeds = {key: seed for key in estimator.get_params() if key.endswith("random_state")}
    return estimator.set_params(**brief_params(estimator), **seeds)


@pytest.fixture(scope="module", params=MODELS)
def name(request):
    return request.param


@pytest.fixture(scope="module")
def fitted(name):
    return classifier(name).fit(*waves(12, frames=(8, 14)))


@pytest.mark.slow
def test_every_built_in_model_passes_check(name):
    params = brief_params(classifier(name))
    arguments = ", ".join(f"{key}={value}" for key, value in params.items())
    tgbench.testing.check(f"{name}({arguments})")


@pytest.mark.slow
@pytest.mark.parametrize(
    "model", ["ssm-told(max_steps=3)", "minirocket(model__estimator__n_kernels=84)"]
)
def test_those_that_stand_apart_pass_check(model):
    tgbench.testing.check(model)


def test_probabilities_agree_with_the_labels(name, fitted):
    assert hasattr(fitted, "predict_proba") == (name not in WITHOUT_WEIGHTS)
    if name in WITHOUT_WEIGHTS:
        return
    X, _ = waves(10, frames=(1, 30), seed=1)
    probabilities = fitted.predict_proba(X)
    assert probabilities.shape == (10, 2)
    assert probabilities.min() >= 0
    np.testing.assert_allclose(probabilities.sum(axis=1), 1)
    assert fitted.classes_[probabilities.argmax(axis=1)].tolist() == fitted.predict(X).tolist()


def test_a_fitted_model_tells_its_device_and_weights(name, fitted):
    assert fitted.device_ == "cpu"
    weights = getattr(fitted, "n_weights_", None)
    if name in WITHOUT_WEIGHTS:
        assert weights is None
    elif name in CLOCKS:
        nets = sum(len(nets) for nets in fitted.nets_)
        assert type(weights) is int and weights == (64 + 1) * nets and 2 <= nets <= 12
    elif name in WEIGHTS:
        assert type(weights) is int and weights == WEIGHTS[name]
    else:
        assert type(weights) is int and 5000 < weights < 30_000


def test_a_result_depends_on_the_parameters_alone(name, fitted, monkeypatch):
    """Neither on the global generators, nor on whether the machine has a GPU."""
    assert MODELS[name].self_contained
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    np.random.seed(1)
    torch_state = torch.manual_seed(1).get_state()
    X, y = waves(12, frames=(8, 14))
    again = classifier(name).fit(X, y)
    method = "predict" if name in WITHOUT_WEIGHTS else "predict_proba"
    np.testing.assert_array_equal(getattr(again, method)(X), getattr(fitted, method)(X))
    assert torch.equal(torch.get_rng_state(), torch_state)
    assert np.random.random() == np.random.RandomState(1).random()


def test_an_unfitted_model_says_so(name):
    model = classifier(name)
    for method in ["predict", "predict_proba", "predict_steps"]:
        if hasattr(model, method):
            with pytest.raises(NotFittedError):
                getattr(model, method)([[0, 1]])


def test_estimators_work_in_a_search_over_a_pipeline():
    X, y = waves(24)
    pipeline = make_pipeline(
        Resample(10, flatten=False), RBPTTClassifier(max_iter=200, random_state=0)
    )
    search = GridSearchCV(pipeline, {"rbpttclassifier__hidden": [4, 8]}, cv=2).fit(X, y)
    assert pickle.loads(pickle.dumps(search)).score(*waves(20, seed=1)) > 0.9


@pytest.mark.parametrize("stem", ["Elman", "ModifiedElman", "RBPTT", "TemplateStretch", "DTW"])
def test_regressors_learn_the_folded_sine(stem):
    X, y = tgbench.load_task("folded-sine").train()
    model = getattr(tgbench_models, f"{stem}Regressor")()
    if "random_state" in model.get_params():
        model.set_params(random_state=0)
    assert model.fit(X, y).score(X, y) > 0.9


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
