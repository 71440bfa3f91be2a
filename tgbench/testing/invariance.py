"""An assertion for users' own test suites."""

from collections.abc import Iterable
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from tgbench.api import arguments
from tgbench.api.probes import probe
from tgbench.api.runs import run
from tgbench.contracts.headers import TaskHeader
from tgbench.contracts.task import ConditionKind
from tgbench.errors import InputError, unknown
from tgbench.models.trained import is_fitted
from tgbench.probing import wording
from tgbench.probing.assessment import Assessment, Check
from tgbench.probing.outcome import Outcome
from tgbench.probing.tasks import STRETCH_DECIMALS
from tgbench.results import Results
from tgbench.scoring.boards import board_of
from tgbench.scoring.marks import KEPT, PASS_MARK, passes, shown
from tgbench.scoring.placings import VERDICT_BOARDS
from tgbench.scoring.verdicts import TaskStanding

Invariance = Literal["rate", "interval"]

SHORTFALLS: dict[ConditionKind, str] = {
    "seen": "does not learn it",
    "warp": "drops under warps",
    "stretch": "drops at unseen tempos",
}


def assert_invariant(
    model: Any,
    invariance: Invariance,
    X: Iterable[ArrayLike] | None = None,
    y: ArrayLike | None = None,
    *,
    within: tuple[float, float] | None = None,
    **options: Any,
) -> None:
    """Assert that a model is invariant to tempo or to rhythm, in your own tests.

    Without data, it must earn that verdict on a suite's tasks. With data, it must be safe on them,
    as `tgbench.probe` judges it.

    Parameters
    ----------
    model : str, estimator, Model or function
        Anything that `-m` accepts, or the object itself. A trained model needs data, and a fitted
        estimator `trained=True` or `trained=False`, as for `tgbench.probe`.
    invariance : {"rate", "interval"}
        To stretches; or to stretches and warps.
    X, y : optional
        Your own items and labels, as for `tgbench.probe`.
    within : (float, float), optional
        With data, the least and greatest stretch that must be safe. By default, all from 1/4 to 4.
        Both ends are tested, and those of 0.5, 0.71, 1.41 and 2 that lie between them.
    **options
        Those of `tgbench.run`, such as `suite`, `tasks` and `seeds`; with data, those of
        `tgbench.probe`. Nothing is written unless `out` is given.

    Raises
    ------
    AssertionError
        With each place where the model falls short and by how much, or with its own error.

    Examples
    --------
    >>> import tgbench
    >>> tgbench.testing.assert_invariant("template-stretch", "rate", tasks="rhythm", seeds=1)
    """
    __tracebackhide__ = True
    if invariance not in VERDICT_BOARDS:
        raise unknown("invariance", invariance, VERDICT_BOARDS)
    options = {"out": None, **options}
    if X is not None and y is not None:
        results, problems = _on_data(model, invariance, X, y, within, options)
    elif X is not None or y is not None or within is not None:
        raise InputError("Give X and y together, and `within` only with them.")
    else:
        results, problems = _on_tasks(model, invariance, options)
    if results.failures:
        errors = {each["error"]: each for each in reversed(results.failures)}.values()
        lines = [
            f"{e['model']} failed on {e['task']}, seed {e['seed']}: {e['error']}" for e in errors
        ]
        raise AssertionError("\n".join(lines))
    if problems:
        raise AssertionError("\n  ".join([f"Not {invariance} invariant:", *problems]))


def _on_tasks(
    model: Any, invariance: Invariance, options: dict[str, Any]
) -> tuple[Results, list[str]]:
    _refuse_trained(model, options.pop("trained", None))
    given = options.pop("tasks", None)
    suite = arguments.find_suite(options.get("suite"))
    listed = arguments.tasks_of(suite) if given is None else arguments.find_tasks(given)
    tasks = [task for task in listed if board_of(TaskHeader.of(task)) == invariance]
    if not tasks:
        raise InputError(f"None of these tasks tests {invariance} invariance.")
    results = run(models=model, tasks=tasks, **options)
    problems = []
    for standing in results.standings.models:
        placing = standing.boards.get(invariance)
        if standing.stored or (placing and placing.earned):
            continue
        for task in results.standings.tasks:
            judged = standing.tasks.get(task.label)
            if judged and judged.verdict != invariance:
                problems.append(
                    f"{standing.model.label} on {task.label}: {_shortfall(task, judged)}"
                )
        if not placing:
            problems.append(f"{standing.model.label} has no score on these tasks.")
    return results, problems


def _refuse_trained(model: Any, trained: bool | None) -> None:
    """A verdict on copies that are fitted afresh would pass for one on the trained model."""
    if trained or (callable(model) and not hasattr(model, "fit")):
        raise InputError("A trained model knows only its own classes. Give it items: X and y.")
    if trained is None and hasattr(model, "fit") and is_fitted(model):
        raise InputError(
            f"{type(model).__name__} is already fitted. To test it as it is, give X, y and "
            "trained=True; to fit copies on the tasks, pass trained=False."
        )


def _shortfall(task: TaskHeader, judged: TaskStanding) -> str:
    if judged.reason:
        return f"inconclusive, because {judged.reason}."
    missed = [kind for kind, estimate in judged.kinds.items() if not passes(estimate.score)]
    kind = next(kind for kind in SHORTFALLS if kind in missed)
    score = judged.kinds[kind].score
    scores = {c.name: judged.conditions[c.name].score for c in task.conditions if c.kind == kind}
    places = [f"{shown(each)} at {name}" for name, each in scores.items() if not passes(each)]
    gap = f"{PASS_MARK - score:.2g} short of {PASS_MARK}"
    return f"{SHORTFALLS[kind]}. Its mean of {shown(score)} is {gap}, with {', '.join(places)}."


def _on_data(
    model: Any,
    invariance: Invariance,
    X: Iterable[ArrayLike],
    y: ArrayLike,
    within: tuple[float, float] | None,
    options: dict[str, Any],
) -> tuple[Results, list[str]]:
    if within is not None and not (np.shape(within) == (2,) and 0 < within[0] <= 1 <= within[1]):
        raise InputError(f"within must be two stretches round 1, such as (0.5, 2), not {within}.")
    if invariance == "interval" and options.setdefault("cue", "order") != "order":
        raise InputError("Interval invariance is defined only where the cue is 'order'.")
    if within is not None:
        within = round(within[0], STRETCH_DECIMALS), round(within[1], STRETCH_DECIMALS)
        options["stretches"] = [*within, *options.get("stretches", ())]
    results = probe(model, X, y, **options)
    problems = []
    for label, own in Outcome(results.records).assessments.items():
        for assessed in own.values():
            if assessed.study.twin:
                continue
            if not assessed.has_something_to_lose:
                problems.append(wording.about_model(label, assessed, None))
                continue
            checks = _checks(assessed, within) + (
                assessed.warps if invariance == "interval" else []
            )
            needed = KEPT * assessed.seen.score
            problems += [
                f"{label} needs {shown(needed)}, but {wording.drop(assessed, each)} "
                f"({needed - each.score:.2g} short)."
                for each in checks
                if not each.keeps
            ]
    return results, problems


def _checks(assessed: Assessment, within: tuple[float, float] | None) -> list[Check]:
    """Those of the stretches within the range."""
    tried = [*assessed.stretches, 1]
    low, high = within or (min(tried), max(tried))
    if low < min(tried) or high > max(tried):
        raise InputError(f"These items are tested from stretch {min(tried)} to {max(tried)} only.")
    wanted = [each for each in assessed.stretches if low <= each <= high]
    return [check for stretch in wanted for check in assessed.checks(stretch)]
