from typing import ClassVar

import numpy as np
import pytest
from sklearn.pipeline import make_pipeline
from torch import nn

import tgbench
from support import waves
from tgbench_models import (
    Augmented,
    DTWClassifier,
    ESNClassifier,
    Resample,
    TemplateStretchClassifier,
    TorchClassifier,
)


def test_augmenting_with_warps_buys_interval_invariance():
    task = tgbench.load_task("order")
    test = task.test(task.condition("warp 4"))
    plain = TemplateStretchClassifier()
    augmented = Augmented(plain, stretch=1, warp=8, random_state=0)
    scores = [model.fit(*task.train()).score(*test) for model in (plain, augmented)]
    assert scores[1] > scores[0] + 0.15


def test_what_the_inner_classifier_has_is_passed_on():
    X, y = waves(8)
    model = Augmented(ESNClassifier(10, random_state=0), random_state=0).fit(X, y)
    assert model.n_weights_ == 2 * (2 * 10 + 1)
    np.testing.assert_array_equal(model.predict_proba(X), model.estimator_.predict_proba(X))
    model.set_params(estimator=DTWClassifier()).fit(X, y)
    assert not any(
        hasattr(model, name) for name in ["n_weights_", "predict_proba", "predict_steps"]
    )


def test_a_bad_parameter_of_the_inner_classifier_is_found():
    with pytest.raises(ValueError, match=r"hidden .* not 0"):
        Augmented(ESNClassifier(0)).check_params()


class Spy(nn.Linear):
    """Notes the constant of each item that it is shown, in training and otherwise."""

    shown: ClassVar = {True: set(), False: set()}

    def forward(self, x):
        if len(x) > 2:  # not the look at how it takes padding
            self.shown[self.training].update(x[:, 0, 0].round(decimals=3).tolist())
        return super().forward(x)


@pytest.mark.parametrize("in_a_pipeline", [False, True])
def test_no_copy_of_a_held_out_item_is_trained_on(in_a_pipeline):
    for seen in Spy.shown.values():
        seen.clear()
    net = TorchClassifier(Spy, max_steps=25, validation_fraction=0.25, random_state=0)
    inner = make_pipeline(Resample(4, flatten=False), net) if in_a_pipeline else net
    X = [np.full(8, float(number)) for number in range(16)]
    Augmented(inner, stretch=4, random_state=0).fit(X, np.arange(16) % 2)
    assert (len(Spy.shown[True]), len(Spy.shown[False])) == (12, 4)
    assert not Spy.shown[True] & Spy.shown[False]
