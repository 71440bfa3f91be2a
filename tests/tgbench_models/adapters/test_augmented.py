import numpy as np
import pytest

import tgbench
from support import waves
from tgbench_models import Augmented, DTWClassifier, ESNClassifier, TemplateStretchClassifier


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
