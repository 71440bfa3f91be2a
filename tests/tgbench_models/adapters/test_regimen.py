"""Training as the baselines are trained."""

import numpy as np
import pytest
from torch import nn

from tgbench_models import TorchClassifier, like_a_baseline


def items(cue, count=96, seed=0):
    """Noise, with a label that only one readout of a linear map can find."""
    rng = np.random.default_rng(seed)
    y = np.arange(count) % 2
    X = rng.standard_normal((count, 60, 1))
    if cue == "mean":
        X += 0.8 * y[:, None, None]
        X[np.arange(count), rng.integers(59, size=count)] += rng.choice([-9, 9], (count, 1))
    elif cue == "max":
        X[:, 10, 0] = np.where(y == 1, 20, -20)
        X -= X.mean(axis=1, keepdims=True)
    else:
        X[:, -1, 0] = 3 * y - 1.5
    return list(X), y


@pytest.mark.parametrize("cue", ["mean", "max", "last"])
def test_the_readout_is_chosen_on_held_out_items(cue):
    settings = {"max_steps": 250, "learning_rate": 0.1, "random_state": 0}
    model = like_a_baseline("linear", nn.Linear, **settings).classifier.fit(*items(cue))
    X, y = items(cue, seed=1)
    assert model.pool_ == cue
    assert model.score(X, y) > 0.9
    last_steps = [track[-1] for track in model.predict_steps(X)]
    np.testing.assert_allclose(last_steps, model.predict_proba(X), atol=1e-5)


def test_training_ends_when_the_held_out_loss_stops_falling():
    X, y = items("last")
    model = like_a_baseline("linear", nn.Linear, patience=50, random_state=0).classifier
    learned = model.fit(X, y).n_steps_
    in_vain = model.fit(X, np.random.default_rng(0).permutation(y)).n_steps_
    assert 2 * in_vain < learned < model.max_steps


def test_a_readout_is_chosen_even_if_nothing_is_held_out():
    model = TorchClassifier(nn.Linear, pool="auto", max_steps=60, learning_rate=0.3)
    model.set_params(validation_fraction=0, random_state=0)
    assert model.fit(*items("last")).pool_ == "last"


@pytest.mark.filterwarnings("ignore:module is an instance")
@pytest.mark.parametrize(
    ("module", "params", "message"),
    [
        (nn.Linear(1, 2), {"pool": "auto"}, "when module is an instance"),
        (nn.Linear, {"told_tempo": True}, "forward takes dt"),
        (nn.Linear, {"schedule": "steps"}, "schedule must be"),
        (nn.Linear, {"input_noise": -1}, "input_noise must be"),
    ],
)
def test_settings_that_cannot_work_are_refused(module, params, message):
    with pytest.raises(ValueError, match=message):
        TorchClassifier(module, **params).check_params()
