from pathlib import Path
from typing import Annotated

import typer

from tgbench.cli import options


def command(
    which: Annotated[
        str | None, typer.Argument(metavar="[PAPER | CLAIM]", help="See `tgbench list claims`.")
    ] = None,
    seeds: options.Seeds = 10,
    readings: Annotated[
        bool, typer.Option("--readings", help="Try every reading that the text allows.")
    ] = False,
    jobs: options.Jobs = None,
    timeout: options.Timeout = options.DEFAULT_TIMEOUT,
    out: options.Out = Path("results/replicate"),
    format: options.Formats = options.Format.table,
    force: options.Force = False,
    scheduler: options.Scheduler = None,
) -> None:
    """Test the papers' claims over many seeds, and redraw their figures."""
    from tgbench.replication import evaluate_claims
    from tgbench.running.execution import Settings

    settings = Settings(out, jobs, timeout, force, scheduler)
    options.finish(
        evaluate_claims(which, seeds or 0, readings, settings, options.typed()), format, out
    )
