"""Tests the benchmark itself, with calibration models whose answer is known.

A task that one of the shortcuts solves does not demand the invariance that it claims to.
"""

from dataclasses import dataclass
from typing import Unpack

from tgbench import defaults, registry
from tgbench.api.runs import evaluate
from tgbench.contracts.model import Estimator, Model, Role
from tgbench.contracts.task import Task, spec_of
from tgbench.execution.settings import Keywords, Seeds, Settings
from tgbench.kinds import kind_named
from tgbench.models import calibration
from tgbench.models.calibration import Lookup, NearestNeighbour
from tgbench.scoring.marks import reaches, shown
from tgbench.scoring.uncertainty import mean
from tgbench.scoring.verdicts import TaskStanding
from tgbench.testing import shortcuts
from tgbench.testing.shortcuts import Trees

CALIBRATION_MODELS: dict[str, Estimator] = {
    "constant": NearestNeighbour(calibration.nothing),
    "length only": NearestNeighbour(calibration.length),
    "mean of the frames": NearestNeighbour(calibration.mean_frame),
    "first and last frame": NearestNeighbour(calibration.ends),
    "padded neighbour": NearestNeighbour(calibration.as_they_come),
    "resampled neighbour": NearestNeighbour(calibration.resampled),
    "collapsed neighbour": NearestNeighbour(calibration.collapsed),
}
BAG = "trees on a bag of frames"
# Any model might learn these summaries, so their scores say how much of a task is a shortcut.
SUMMARY_TREES: dict[str, Estimator] = {
    "trees on means of thirds": Trees(shortcuts.thirds),
    "trees on run histograms": Trees(shortcuts.run_histograms),
    "trees on frame pairs": Trees(shortcuts.frame_pairs),
}
CEILINGS = {
    BAG: 0.2,
    "lookup on one frame": 0.2,
    "lookup on two frames": 0.2,
    "constant": 0.1,
    "length only": 0.1,
    "mean of the frames": 0.2,
    "first and last frame": 0.2,
}
SOLVER_FLOOR = 0.95


@dataclass(frozen=True)
class Finding:
    """One calibration model on one task, as `calibrate` reports it.

    Parameters
    ----------
    model : str
        The calibration model's name.
    standing : TaskStanding or None
        Its scores, by `conditions` and by `kinds` of condition; None if it did not run.
    measured, limit : str
        What it reached, and what it must.
    passed : bool or None
        None for a model that is only shown.

    Examples
    --------
    >>> from tgbench.audit import Finding
    >>> Finding("length only", None, "0.40", "at most 0.1", passed=False).passed
    False
    """

    model: str
    standing: TaskStanding | None
    measured: str
    limit: str
    passed: bool | None


def calibrate(
    task: str | Task, seeds: Seeds = defaults.AUDIT_SEEDS, **settings: Unpack[Keywords]
) -> list[Finding]:
    """Audit a task for shortcuts, as `tgbench check -t` does.

    Parameters
    ----------
    task : str or Task
        What `-t` accepts, or an instance.
    seeds : int or list of int
        A count, or the seeds themselves.
    **settings
        The keyword arguments of `tgbench.run`. Nothing is written unless `out` is given.

    Examples
    --------
    >>> import tgbench
    >>> findings = tgbench.audit.calibrate("folded-sine", seeds=1, jobs=1)
    >>> [(each.model, each.measured, each.passed) for each in findings]
    [('lookup on one frame', '0.00', True), ('lookup on two frames', '1.00', False)]
    """
    how = Settings.of("tgbench.audit.calibrate() from Python", None, settings)
    task = registry.load_task(task)
    role = kind_named(task.kind).role
    models = _models_for(role, task)
    present = {
        name: Model(name, estimator) if role == "classifier" else Model(name, regressor=estimator)
        for name, estimator in models.items()
        if estimator is not None
    }
    results = evaluate(None, present, task, seeds, how)
    if how.out is not None:
        results.save(how.out)
    standings = {each.model.label: each.tasks for each in results.standings.models}
    errors = {failure["model"]: failure["error"] for failure in results.failures}
    findings = []
    for name in models:
        if standing := standings.get(name, {}).get(spec_of(task).label):
            findings.append(_judge(name, standing))
        else:
            cause = errors.get(name, "the task has none")
            findings.append(Finding(name, None, cause, "runs", False))
    return findings


def _models_for(role: Role, task: Task) -> dict[str, Estimator | None]:
    solver = task.solver()
    if role == "regressor":
        lookups = {"lookup on one frame": Lookup(1), "lookup on two frames": Lookup(2)}
        return {**lookups, "solver": solver} if solver else {**lookups}
    blind_to_order = {BAG: Trees(shortcuts.bag)} if task.cue == "order" else {}
    return {**CALIBRATION_MODELS, **blind_to_order, **SUMMARY_TREES, "solver": solver}


def _judge(name: str, standing: TaskStanding) -> Finding:
    scores = [estimate.score for estimate in standing.conditions.values()]
    if name in CEILINGS:
        score, ceiling = mean(scores), CEILINGS[name]
        measured = shown(score, floor=0, ceiling=ceiling)
        return Finding(name, standing, measured, f"at most {ceiling}", reaches(ceiling, score))
    if name == "solver":
        worst, limit = min(scores), f"at least {SOLVER_FLOOR} in each condition"
        measured = shown(worst, floor=SOLVER_FLOOR)
        return Finding(name, standing, measured, limit, reaches(worst, SOLVER_FLOOR))
    if name in SUMMARY_TREES:
        best = max(estimate.score for estimate in standing.kinds.values())
        return Finding(name, standing, shown(best), "-", None)
    if name == "padded neighbour":
        passed = standing.verdict not in ("rate", "interval")
        return Finding(name, standing, standing.verdict, "neither rate nor interval", passed)
    return Finding(name, standing, standing.verdict, "-", None)
