"""`tgbench run` and `tgbench report`."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tgbench import defaults, registry
from tgbench.api import arguments
from tgbench.api.arguments import Models, SuiteArgument, Tasks
from tgbench.contracts.headers import SuiteHeader
from tgbench.contracts.record import RecordSet
from tgbench.contracts.scorecard import Scorecard
from tgbench.errors import InputError
from tgbench.execution import development
from tgbench.execution.planning import fit_all
from tgbench.execution.settings import Seeds, Settings, seed_list
from tgbench.results import Results
from tgbench.scoring.baselines import comparable
from tgbench.scoring.scores import scorecards
from tgbench.storage.gathering import gather
from tgbench.storage.submissions import load_submissions

log = logging.getLogger("tgbench")


def run(
    suite: SuiteArgument = None,
    models: Models | None = None,
    tasks: Tasks | None = None,
    seeds: Seeds | None = None,
    *,
    out: str | Path | None = defaults.OUT,
    jobs: int | None = None,
    timeout: float | None = defaults.TIMEOUT,
    force: bool = False,
    scheduler: str | None = None,
    reuse: bool = False,
    dev: bool = False,
) -> Results:
    """Fit models on tasks and rank them, as `tgbench run` does.

    Parameters
    ----------
    suite : str, Path or Suite, optional
        A name or a YAML file; by default `classic`. The next three replace its own.
    models : model, list or dict
        Each is what `-m` accepts, an estimator or a `Model`. A dict gives their labels.
    tasks : task or list
        Each is what `-t` accepts, a `Task` or a `TaskSpec`.
    seeds : int or list of int
        A count, which starts at 0, or the seeds themselves.
    out : str, Path or None
        The folder for records and reports. With None, nothing is written or reused.
    jobs : int, optional
        How many jobs run at once; by default one a core.
    timeout : float or None
        The seconds that one job may take; None sets no limit.
    force : bool
        Fit again even the models that are self-contained.
    scheduler : str, optional
        The address of a Dask cluster to run on.
    reuse : bool
        Reuse stored jobs even of models that are not self-contained. You vouch that no file or
        environment variable that they read has changed.
    dev : bool
        For tuning: test the trained stretches alone, on seeds from 100, and write into the
        subfolder `dev` of `out`.

    Examples
    --------
    >>> import tgbench
    >>> results = tgbench.run("core", "template-stretch", "rhythm", seeds=1, out=None, jobs=1)
    >>> board = results.leaderboard().set_index("model")
    >>> float(board.rate["template-stretch"]), bool(board.stored["lstm"])
    (1.0, True)
    """
    settings = Settings("tgbench.run() from Python", out, jobs, timeout, force, scheduler, reuse)
    if dev:
        settings = development.apart(settings)
    results = evaluate(suite, models, tasks, seeds, settings, dev)
    if settings.out is not None:
        results.save(settings.out)
    return results


def evaluate(
    suite: SuiteArgument,
    models: Models | None,
    tasks: Tasks | None,
    seeds: Seeds | None,
    settings: Settings,
    dev: bool = False,
) -> Results:
    """`run`, short of writing the reports."""
    chosen = arguments.find_suite(suite)
    header = arguments.suite_header(chosen)
    listed = arguments.tasks_of(chosen) if tasks is None else arguments.find_tasks(tasks)
    if dev:
        listed = [development.SeenOnly(task) for task in listed]
        numbers = development.seeds(seeds, chosen.seeds)
        header = replace(header, name=f"{header.name} (dev)", baselines=None)
    else:
        numbers = seed_list(chosen.seeds if seeds is None else seeds)
    if models is None:
        models = list(chosen.models or arguments.find_suite(None).models)
    stored = load_submissions(Path(header.baselines)) if header.baselines else []
    found = fit_all(arguments.model_specs(models), listed, numbers, settings, header)
    return _among_baselines(found, header, stored)


def load_results(
    *folders: str | Path,
    suite: SuiteArgument = None,
    seeds: Seeds | None = None,
    reuse: bool = False,
) -> Results:
    """Rebuild results from stored records, without fitting, as `tgbench report` does.

    Parameters
    ----------
    *folders : str or Path
        Output folders of runs or probes; by default `results`.
    suite : str, Path or Suite, optional
        Only this suite's tasks, among its baselines. By default all tasks, among the baselines of
        the suites that they were run as.
    seeds : int or list of int, optional
        Only these seeds, such as those that a stopped run finished.
    reuse : bool
        Join a model's runs in different folders into one row, even if it is not self-contained.

    Examples
    --------
    >>> import tgbench
    >>> _ = tgbench.run(models="dtw", tasks="numeric", seeds=2, out="mine", jobs=1)
    >>> tgbench.load_results("mine", seeds=1).scores.seed.unique().tolist()
    [0]
    """
    paths = [Path(folder) for folder in folders or [defaults.OUT]]
    numbers = None if seeds is None else seed_list(seeds)
    if suite is None:
        found, suites = gather(paths, None, numbers, reuse)
    else:
        suites = [arguments.suite_header(arguments.find_suite(suite))]
        found, _ = gather(paths, suites[0].tasks, numbers, reuse)
        if not found.records:
            raise InputError(f"These records hold no task of the suite {suites[0].name}.")
    if len(names := dict.fromkeys(each.name for each in suites)) > 1:
        log.warning("These are runs of the suites %s; --suite ranks one.", " and ".join(names))
    # Stored rows must not stand under the name of another suite than theirs.
    named = min(suites, key=lambda each: each.baselines is None, default=None)
    return _among_baselines(found, named, _baselines(suites))


def _baselines(suites: Sequence[SuiteHeader]) -> list[Scorecard]:
    """Those that the suites had when they were run. Records may come from another machine, where
    an installed suite's scores lay in another place."""
    paths = []
    for suite in suites:
        if suite.baselines is None:
            continue
        installed = registry.suites().get(suite.name)
        if Path(suite.baselines).exists():
            paths.append(Path(suite.baselines))
        elif installed and installed.baselines:
            paths.append(Path(installed.baselines).resolve())
        else:
            log.warning("The stored scores %s are gone, and are left out.", suite.baselines)
    return [each for path in dict.fromkeys(paths) for each in load_submissions(path)]


def _among_baselines(
    found: RecordSet, suite: SuiteHeader | None, stored: Sequence[Scorecard]
) -> Results:
    fresh = scorecards(found)
    kept, notes = comparable(stored, fresh, found.tasks, registry.models())
    return Results(found.tasks, fresh + kept, found.records, suite, notes)
