from pathlib import Path
from typing import Annotated

import typer

from tgbench import defaults
from tgbench.cli import options


def command(
    which: Annotated[
        str | None, typer.Argument(metavar="[PAPER | CLAIM]", help="See `tgbench list claims`.")
    ] = None,
    seeds: options.Seeds = defaults.REPLICATE_SEEDS,
    readings: Annotated[
        bool, typer.Option("--readings", help="Try every reading that the text allows.")
    ] = False,
    jobs: options.Jobs = None,
    timeout: options.Timeout = defaults.TIMEOUT,
    out: options.Out = Path(defaults.REPLICATE_OUT),
    format: options.Formats = options.Format.table,
    force: options.Force = False,
    reuse: options.Reuse = False,
    scheduler: options.Scheduler = None,
) -> None:
    """Test the papers' claims over many seeds, and redraw their figures."""
    from tgbench.execution.settings import Settings
    from tgbench.replication.api import evaluate_claims

    settings = Settings(options.typed(), out, jobs, timeout, force, scheduler, reuse)
    options.finish(evaluate_claims(which, seeds, readings, settings), format, out)
