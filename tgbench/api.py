"""The calls behind `tgbench run` and `tgbench report`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from tgbench import baselines, registry
from tgbench.contracts.record import Plan, Record, TaskInfo
from tgbench.contracts.suite import Choice, Suite
from tgbench.contracts.task import Task
from tgbench.errors import InputError
from tgbench.results import Results
from tgbench.running.entrants import enter
from tgbench.running.execution import Settings
from tgbench.running.gathering import gather
from tgbench.running.planning import run_all, seed_list


def run(
    suite: str | Path | Suite | None = None,
    models: Any = None,
    tasks: str | Task | Iterable[str | Task] | None = None,
    seeds: int | Iterable[int] | None = None,
    *,
    out: str | Path | None = Settings.out,
    jobs: int | None = None,
    timeout: float = Settings.timeout,
    force: bool = False,
    scheduler: str | None = None,
) -> Results:
    """Fit models on tasks and rank them.

    `suite` is a name or a YAML file; `models`, `tasks` and `seeds` replace its own. `models` is a
    list of what `-m` accepts, of estimators or of `Model`s, or a dict of those by label. Records
    and reports go to the folder `out`; with None, nothing is written or reused.
    """
    settings = Settings(out, jobs, timeout, force, scheduler)
    results = evaluate(suite, models, tasks, seeds, settings, command="tgbench.run() from Python")
    if out is not None:
        results.save(out)
    return results


def load_results(
    *folders: str | Path,
    suite: str | Path | Suite | None = None,
    seeds: int | Iterable[int] | None = None,
) -> Results:
    """Rebuild results from output folders: all, or a suite's tasks, or some seeds."""
    plans, records = gather([Path(folder) for folder in folders or [Settings.out or ""]])
    if seeds is not None:
        numbers = seed_list(seeds)
        plans = [replace(plan, seeds=numbers) for plan in plans]
        records = [record for record in records if record.seed in numbers]
    if suite is None:
        return Results(plans, records)
    chosen = _suite(suite)
    wanted = {task.name: TaskInfo.of(task) for task in _tasks(chosen.tasks)}
    found = {task.name: task for plan in plans for task in plan.tasks}
    tasks = tuple(found.get(name, task) for name, task in wanted.items())
    plans = [replace(plan, tasks=tasks) for plan in plans]
    return _among_baselines(chosen, plans, [each for each in records if each.task in wanted])


def evaluate(
    suite: str | Path | Suite | None,
    models: Any,
    tasks: str | Task | Iterable[str | Task] | None,
    seeds: int | Iterable[int] | None,
    settings: Settings,
    command: str,
) -> Results:
    """`run`, short of writing the reports."""
    chosen = _suite(suite)
    if tasks is not None:
        listed = _tasks([tasks] if isinstance(tasks, str | Task) else list(tasks))
    else:
        listed = _tasks(chosen.tasks or _suite(None).tasks)
    seed_numbers = seed_list(chosen.seeds if seeds is None else seeds)
    if models is None:
        models = list(chosen.models or _suite(None).models)
    entrants = enter(choices(models))
    return _among_baselines(chosen, *run_all(entrants, listed, seed_numbers, settings, command))


def _among_baselines(suite: Suite, plans: list[Plan], records: list[Record]) -> Results:
    stored, cells = baselines.load(suite.baselines, plans) if suite.baselines else ([], [])
    return Results([*plans, *stored], records, cells)


def choices(models: Any) -> list[Choice]:
    if isinstance(models, Mapping):
        listed = [Choice(model, label=label) for label, model in models.items()]
    else:
        several = models if isinstance(models, list | tuple) else [models]
        listed = [model if isinstance(model, Choice) else Choice(model) for model in several]
    if not listed:
        raise InputError("There is no model to run.")
    return listed


def _suite(suite: str | Path | Suite | None) -> Suite:
    if isinstance(suite, Suite):
        return suite
    if suite is None:
        if defaults := [each for each in registry.suites().values() if each.default]:
            return defaults[0]
        raise InputError("No installed plugin has a default suite. Name one.")
    if isinstance(suite, str) and Path(suite).suffix.lower() not in (".yaml", ".yml"):
        return registry.suites()[suite]
    from tgbench.contracts.suite_file import load_suite

    loaded = load_suite(suite)
    for index, name in enumerate(loaded.tasks):
        try:
            registry.load_task(name)
        except InputError as error:
            raise InputError(f"{suite}: tasks[{index}]: {error}") from None
    return loaded


def _tasks(given: Sequence[str | Task]) -> list[Task]:
    tasks: dict[str, Task] = {}
    for each in given:
        task = each if isinstance(each, Task) else registry.load_task(each)
        if tasks.setdefault(task.name, task) is not task:
            raise InputError(f"Two different tasks are named {task.name!r}.")
    if not tasks:
        raise InputError("There is no task to run.")
    return list(tasks.values())
