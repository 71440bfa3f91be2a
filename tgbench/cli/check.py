import textwrap
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from tgbench import defaults
from tgbench.cli import options
from tgbench.errors import InputError


def command(
    models: Annotated[
        list[str] | None, typer.Argument(metavar="[MODEL]...", help=options.MODEL_HELP)
    ] = None,
    tasks: Annotated[
        list[str] | None, typer.Option("--task", "-t", help="A task to audit. Repeatable.")
    ] = None,
    online: Annotated[bool, typer.Option("--online", help="Check for look-ahead too.")] = False,
    seeds: options.Seeds = defaults.AUDIT_SEEDS,
) -> None:
    """Check that models keep the contract, or audit tasks for shortcuts."""
    if not models and not tasks:
        raise InputError("Name a model, or a task with -t.")
    passed = [_check_model(model, online) for model in models or ()]
    passed += [_audit_task(task, seeds) for task in tasks or ()]
    raise typer.Exit(0 if all(passed) else 1)


def _check_model(model: str, online: bool) -> bool:
    from hypothesis.configuration import set_hypothesis_home_dir

    with TemporaryDirectory() as scratch:
        set_hypothesis_home_dir(scratch)  # or it leaves a folder in the user's
        from tgbench.testing import run_checks

        results = run_checks(model, online)
    for label, role in dict.fromkeys((result.model, result.role) for result in results):
        own = [result for result in results if (result.model, result.role) == (label, role)]
        failed = [result for result in own if result.problem]
        print(f"{label} ({role}): {len(own) - len(failed)} checks passed, {len(failed)} failed")
        for result in failed:
            print(f"  FAILED {result.check}")
            for line in (result.problem or "").splitlines():
                print(textwrap.indent(textwrap.fill(line, 96), "    "))
    return not any(result.problem for result in results)


def _audit_task(task: str, seeds: int) -> bool:
    from tgbench.audit import calibrate
    from tgbench.reporting.markup import Table, document

    findings = calibrate(task, seeds)
    words = {True: "ok", False: "FAILED", None: ""}
    rows = [[each.model, each.measured, each.limit, words[each.passed]] for each in findings]
    print(document([Table(f"Audit of {task}", ["model", "measured", "must be", "result"], rows)]))
    return all(each.passed is not False for each in findings)
