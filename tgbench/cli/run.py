from typing import Annotated

import typer

from tgbench.cli import options


def command(
    suite: Annotated[
        str | None, typer.Argument(metavar="[SUITE | FILE.yaml]", help="See `tgbench list`.")
    ] = None,
    models: options.Models = None,
    tasks: Annotated[
        list[str] | None, typer.Option("--task", "-t", help="A task's name. Repeatable.")
    ] = None,
    seeds: options.Seeds = None,
    jobs: options.Jobs = None,
    timeout: options.Timeout = options.DEFAULT_TIMEOUT,
    out: options.Out = options.DEFAULT_OUT,
    format: options.Formats = options.Format.table,
    force: options.Force = False,
    scheduler: options.Scheduler = None,
) -> None:
    """Fit models on a suite's tasks, and print the leaderboards."""
    from tgbench.api import evaluate
    from tgbench.running.execution import Settings

    settings = Settings(out, jobs, timeout, force, scheduler)
    results = evaluate(suite, models or None, tasks or None, seeds, settings, options.typed())
    options.finish(results, format, out)
