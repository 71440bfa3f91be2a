"""Runs the checks on a model."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from tgbench.contracts.suite import Choice
from tgbench.errors import describe
from tgbench.running.loading import load
from tgbench.testing import fitting_checks, prediction_checks
from tgbench.testing.subject import Failure, Subject

BASICS = (fitting_checks.cloning, fitting_checks.fits_and_predicts)
CHECKS = (
    fitting_checks.parameters_unchanged,
    fitting_checks.pickling,
    fitting_checks.same_seed_same_answer,
    fitting_checks.inputs_unchanged,
    fitting_checks.string_labels,
    prediction_checks.any_length,
    prediction_checks.batch_independence,
    prediction_checks.no_learning_in_predict,
    prediction_checks.no_look_ahead,
)


@dataclass(frozen=True)
class CheckResult:
    """`problem` is None for a pass, and otherwise gives the likely cause and an example."""

    model: str
    role: str
    check: str
    problem: str | None


def run_checks(model: Any, online: bool = False) -> list[CheckResult]:
    """Check an estimator, a `Model`, or anything that `-m` accepts, in this process."""
    with load(Choice(model)) as rows:
        return [
            CheckResult(
                row.label, "classifier" if kind == "classification" else "regressor", *found
            )
            for row in rows
            for kind, estimator in row.estimators.items()
            for found in _findings(Subject(estimator, kind, online or row.model.online))
        ]


def check(model: Any, online: bool = False) -> None:
    """Like `run_checks`, but raises AssertionError with every problem."""
    __tracebackhide__ = True
    if failed := [result for result in run_checks(model, online) if result.problem]:
        raise AssertionError(
            "\n\n".join(f"{r.model} {r.role}, {r.check}: {r.problem}" for r in failed)
        )


def _findings(subject: Subject) -> Iterator[tuple[str, str | None]]:
    for function in (*BASICS, *CHECKS):
        try:
            function(subject)
            problem = None
        except (Exception, SystemExit) as error:
            problem = str(error) if isinstance(error, Failure) else describe(error)
        yield function.__name__.replace("_", " "), problem
        if problem and function in BASICS:
            return  # every other check would only say the same
