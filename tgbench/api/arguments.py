"""From the many forms in which suites, tasks and models may be given to one form each."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from tgbench import registry
from tgbench.contracts.headers import SuiteHeader, TaskHeader
from tgbench.contracts.model import ModelSource, ModelSpec
from tgbench.contracts.suite import Suite
from tgbench.contracts.task import Task, TaskSpec, spec_of
from tgbench.errors import InputError

SuiteArgument = str | Path | Suite | None
OneTask = str | Task | TaskSpec
Tasks = OneTask | Iterable[OneTask]
OneModel = ModelSource | ModelSpec
Models = OneModel | Sequence[OneModel] | Mapping[str, ModelSource]
# A probe also takes a function, or an object that has only `predict`.
ProbedModels = Models | Callable[[Any], Any] | Sequence[Any] | Mapping[str, Any]


def find_suite(suite: SuiteArgument) -> Suite:
    if isinstance(suite, Suite):
        return suite
    if suite is None:
        for each in registry.suites().values():
            if each.default:
                return each
        raise InputError("No installed plugin has a default suite. Name one.")
    if not isinstance(suite, str | Path):
        raise InputError(
            f"A suite is a name, a YAML file or a tgbench.Suite, not a {type(suite).__name__}. "
            "Give models by keyword, as in tgbench.run(models=MyModel())."
        )
    if isinstance(suite, str) and Path(suite).suffix.lower() not in (".yaml", ".yml"):
        return registry.suites()[suite]
    from tgbench.contracts.suite_file import load_suite

    return load_suite(suite)


def tasks_of(suite: Suite) -> list[Task]:
    tasks = []
    for name in suite.tasks or find_suite(None).tasks:
        try:
            tasks += find_tasks(name)
        except InputError as error:
            raise InputError(suite.origins.get(name, "") + str(error)) from None
    return find_tasks(tasks)


def find_tasks(given: Tasks) -> list[Task]:
    """A task that is given twice counts once."""
    listed = [given] if isinstance(given, str) or not isinstance(given, Iterable) else given
    tasks: dict[str, Task] = {}
    for each in listed:
        task = registry.load_task(each)
        label = _label(task)
        if _origin(tasks.setdefault(label, task)) is not _origin(task):
            raise InputError(
                f"Two different tasks are named {label!r}. To set one at another level beside it, "
                "make that with tgbench.load_task(task, parameter=value)."
            )
    if not tasks:
        raise InputError("There is no task to run.")
    return list(tasks.values())


def suite_header(suite: Suite) -> SuiteHeader:
    labels = tuple(spec_of(task).label for task in tasks_of(suite))
    baselines = None if suite.baselines is None else str(Path(suite.baselines).resolve())
    return SuiteHeader(suite.name, labels, baselines)


def model_specs(models: Any) -> list[ModelSpec]:
    if isinstance(models, Mapping):
        specs = [ModelSpec(model, label=label) for label, model in models.items()]
    else:
        listed = [models] if isinstance(models, str) or not isinstance(models, Sequence) else models
        specs = [each if isinstance(each, ModelSpec) else ModelSpec(each) for each in listed]
    if not specs:
        raise InputError("There is no model to run.")
    return specs


def _origin(task: Task) -> Task:
    """A level is built anew each time that it is named."""
    return task._tgbench_level.origin if task._tgbench_level else task


def _label(task: Task) -> str:
    try:
        return TaskHeader.of(task).label
    except AttributeError as error:
        raise InputError(f"The task {type(task).__name__} is malformed: {error}.") from None
