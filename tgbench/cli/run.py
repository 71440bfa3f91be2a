from pathlib import Path
from typing import Annotated

import typer

from tgbench import defaults
from tgbench.cli import options


def command(
    suite: Annotated[
        str | None, typer.Argument(metavar="[SUITE | FILE.yaml]", help="See `tgbench list`.")
    ] = None,
    models: options.Models = None,
    tasks: Annotated[
        list[str] | None, typer.Option("--task", "-t", help=f"{options.TASK_HELP} Repeatable.")
    ] = None,
    seeds: options.OptionalSeeds = None,
    jobs: options.Jobs = None,
    timeout: options.Timeout = defaults.TIMEOUT,
    out: options.Out = Path(defaults.OUT),
    format: options.Formats = options.Format.table,
    force: options.Force = False,
    reuse: options.Reuse = False,
    scheduler: options.Scheduler = None,
    dev: Annotated[
        bool,
        typer.Option(
            "--dev",
            help="For tuning: only the trained stretches, on seeds from 100, in DIR/dev.",
        ),
    ] = False,
) -> None:
    """Fit models on a suite's tasks, and print the leaderboards."""
    from tgbench.api.runs import evaluate
    from tgbench.execution.development import apart
    from tgbench.execution.settings import Settings

    settings = Settings(options.typed(), out, jobs, timeout, force, scheduler, reuse)
    if dev:
        settings = apart(settings)
    results = evaluate(suite, models or None, tasks or None, seeds, settings, dev)
    options.finish(results, format, Path(settings.out or out))
