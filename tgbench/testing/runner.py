"""Runs the checks on a model."""

from collections.abc import Iterator
from dataclasses import dataclass

from tgbench.contracts.model import ModelSource, ModelSpec, Role
from tgbench.errors import describe
from tgbench.models import loading
from tgbench.testing import fitting_checks, prediction_checks
from tgbench.testing.searching import Failure
from tgbench.testing.subject import Subject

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
    """One check of one estimator, as `run_checks` reports it.

    Parameters
    ----------
    model : str
        The model's label.
    role : {"classifier", "regressor"}
        Which of its estimators was checked.
    check : str
        The check's name.
    problem : str or None
        None for a pass; otherwise the likely cause, and an example.

    Examples
    --------
    >>> from tgbench.testing import CheckResult
    >>> CheckResult("dtw", "classifier", "pickling", None).problem is None
    True
    """

    model: str
    role: Role
    check: str
    problem: str | None


def run_checks(model: ModelSource, online: bool = False) -> list[CheckResult]:
    """Check that a model keeps the contract, in this process, and list every result.

    Parameters
    ----------
    model : str, estimator or Model
        Anything that `-m` accepts, or the object itself. It is fitted eight times, on 24 short
        items.
    online : bool
        Also check that `predict_steps` never depends on later frames.

    Examples
    --------
    >>> import tgbench
    >>> results = tgbench.testing.run_checks("tgbench_models:TemplateStretchClassifier")
    >>> len(results), [each.check for each in results if each.problem]
    (11, [])
    """
    spec = loading.parsed(ModelSpec(model))
    snapshot, results = loading.freeze(spec), []
    with snapshot.active():
        for row in loading.load(spec, snapshot):
            for role, estimator in loading.instances(row).items():
                with loading.explaining(spec):
                    found = list(_problems(Subject(estimator, role, online or row.online)))
                results += [CheckResult(row.name, role, check, problem) for check, problem in found]
    return results


def check(model: ModelSource, online: bool = False) -> None:
    """Assert that a model keeps the contract, in your own tests.

    Parameters
    ----------
    model, online
        As for `run_checks`.

    Raises
    ------
    AssertionError
        With every problem that was found.

    Examples
    --------
    >>> import tgbench
    >>> from tgbench_models import TemplateStretchClassifier
    >>> tgbench.testing.check(TemplateStretchClassifier())
    """
    __tracebackhide__ = True
    failed = [result for result in run_checks(model, online) if result.problem]
    if failed:
        problems = [f"{each.model} {each.role}, {each.check}: {each.problem}" for each in failed]
        raise AssertionError("\n\n".join(problems))


def _problems(subject: Subject) -> Iterator[tuple[str, str | None]]:
    """Each check's name, and what it found."""
    for function in BASICS + CHECKS:
        try:
            function(subject)
            problem = None
        except Failure as failure:
            problem = str(failure)
        except (Exception, SystemExit) as error:
            problem = describe(error)
        yield function.__name__.replace("_", " "), problem
        if problem and function in BASICS:
            return  # every other check would only say the same
