import numpy as np
import pytest

import tgbench
from support import small, waves
from tgbench.testing import assert_invariant
from tgbench_models import DTWClassifier

QUICK = {"seeds": 1, "jobs": 1}


def up_to_150_frames():
    return lambda X: ["up" if x[len(x) // 4, 0] > 0 and len(x) <= 150 else "down" for x in X]


@pytest.mark.slow
def test_known_models_pass_and_fail_on_the_default_suite():
    assert_invariant("dtw", "interval", **QUICK)
    with pytest.raises(AssertionError, match=r"template-stretch on \S+: drops under warps"):
        assert_invariant("template-stretch", "interval", **QUICK)


@pytest.mark.slow
def test_a_failure_says_where_and_by_how_much():
    padded = tgbench.audit.CALIBRATION_MODELS["padded neighbour"]
    said = r"on rhythm: drops at unseen tempos. Its mean of 0\.\d+ is 0\.\d+ short of 0.8, with "
    with pytest.raises(AssertionError, match=said + r".*0\.\d+ at stretch 4"):
        assert_invariant(padded, "rate", tasks="rhythm", **QUICK)


@pytest.mark.slow
def test_a_failure_shows_the_models_own_error():
    class Broken:
        def fit(self, X, y):
            raise KeyError("no weights")

        def predict(self, X): ...

    with pytest.raises(AssertionError, match=r"Broken failed on rhythm.*KeyError: 'no weights'"):
        assert_invariant(Broken(), "rate", tasks=small(), **QUICK)


@pytest.mark.slow
def test_a_trained_model_must_be_safe_on_the_given_items():
    assert_invariant(up_to_150_frames(), "rate", *waves(), within=(0.25, 2), **QUICK)
    said = r"needs 0.90, but at 3.75 times slower it scores 0.00 \(0.9 short\)"
    with pytest.raises(AssertionError, match=said):
        assert_invariant(up_to_150_frames(), "rate", *waves(), within=(1, 3.75), **QUICK)
    with pytest.raises(AssertionError, match="cannot be told from chance"):
        assert_invariant(lambda X: ["up"] * len(X), "rate", *waves(), **QUICK)


@pytest.mark.parametrize(
    ("model", "arguments", "options", "message"),
    [
        ("dtw", ["rates"], {}, "Did you mean 'rate'"),
        (len, ["rate"], {}, "Give it items"),
        ("dtw", ["rate"], {"tasks": "order"}, "None of these tasks"),
        ("dtw", ["rate", np.ones((4, 9))], {}, "X and y together"),
        ("dtw", ["rate", *waves(4)], {"within": (2, 4)}, "round 1"),
        ("dtw", ["rate", *waves(4)], {"within": 2}, "round 1"),
        (DTWClassifier().fit(*waves(4)), ["rate"], {}, "already fitted"),
    ],
)
def test_bad_requests_are_refused(model, arguments, options, message):
    with pytest.raises(tgbench.InputError, match=message):
        assert_invariant(model, *arguments, **options)
