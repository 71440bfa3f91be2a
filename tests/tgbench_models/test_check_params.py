import re

import numpy as np
import pytest
from torch import nn

import tgbench_models
from tgbench_models import DTWClassifier, RBPTTClassifier, TorchClassifier
from tgbench_models.torch_nets import baselines

NEEDED = {
    "Augmented": [DTWClassifier()],
    "ForeignClassifier": [DTWClassifier()],
    "TorchClassifier": [nn.Linear],
    "TorchRegressor": [nn.Linear],
}


def default(name):
    return getattr(tgbench_models, name)(*NEEDED.get(name, []))


@pytest.mark.parametrize("bad", ["nonsense", -1, float("nan"), [0.5]], ids=repr)
@pytest.mark.parametrize("name", [name for name in tgbench_models.__all__ if name[0].isupper()])
def test_every_parameter_is_checked_and_named(name, bad):
    default(name).check_params()
    for parameter in default(name).get_params(deep=False):
        estimator = default(name).set_params(**{parameter: bad})
        message = rf"^{parameter} must be .*, not {re.escape(repr(bad))}\.$"
        with pytest.raises(ValueError, match=message):
            estimator.check_params()
        with pytest.raises(ValueError, match=message):
            estimator.fit([[0.0]], [[0.0]] if name.endswith("Regressor") else [0])


@pytest.mark.parametrize(
    ("name", "parameter", "bad"),
    [
        ("ElmanClassifier", "hidden", 2.5),
        ("ElmanClassifier", "hidden", True),
        ("ElmanClassifier", "learning_rate", float("inf")),
        ("ESNClassifier", "random_state", 2**32),
        ("RBPTTClassifier", "window", 2),
        ("Augmented", "estimator", DTWClassifier),
        ("TorchClassifier", "validation_fraction", 1),
        ("TorchClassifier", "optimizer", nn.Linear),
        ("TorchClassifier", "module_params", {"hiden": 3}),
        ("TorchClassifier", "module", lambda: nn.Linear(1, 2)),
        ("TempoNetClassifier", "device", "cuda:first"),
    ],
)
def test_a_near_miss_is_refused(name, parameter, bad):
    with pytest.raises(ValueError, match=parameter):
        default(name).set_params(**{parameter: bad}).check_params()


@pytest.mark.parametrize(
    ("name", "sizes"),
    [
        ("lstm", {"hidden": 0}),
        ("gru", {"horizon": 1}),
        ("transformer", {"heads": 5}),
        ("mamba", {"heads": 5}),
    ],
)
def test_the_sizes_of_a_built_in_module_are_checked(name, sizes):
    with pytest.raises(ValueError, match=next(iter(sizes))):
        TorchClassifier(getattr(baselines, name).classifier.module, sizes).check_params()


def test_numbers_from_numpy_serve_as_parameters():
    X, y = [[0, 1], [1, 0]], ["a", "b"]
    net = RBPTTClassifier(np.int64(3), np.array([-1, 1]), max_iter=np.int64(2), scale=np.True_)
    assert net.fit(X, y).n_outputs_ == 4
    assert TorchClassifier(nn.Linear, max_steps=np.int64(2)).fit(X, y).n_steps_ == 2
