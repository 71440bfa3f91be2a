"""Checks that an estimator keeps the contract that the scores rest on.

    def test_my_model():
        tgbench.testing.check(MyModel())

`sequences` is a hypothesis strategy for an author's own properties.
"""

from tgbench.testing.runner import CheckResult, check, run_checks
from tgbench.testing.subject import sequences

__all__ = ["CheckResult", "check", "run_checks", "sequences"]
