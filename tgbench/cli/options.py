"""Options and endings that several commands share."""

import logging
import shlex
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Protocol

import typer


class Format(StrEnum):
    table = "table"
    json = "json"
    csv = "csv"
    markdown = "markdown"
    latex = "latex"


MODEL_HELP = "A name, 'name(param=value)', package.module:Class or path/file.py:Class."
DEFAULT_OUT = Path("results")
DEFAULT_TIMEOUT = 3600.0

Models = Annotated[
    list[str] | None, typer.Option("--model", "-m", help=f"{MODEL_HELP} Repeatable.")
]
OneTask = Annotated[str, typer.Argument(metavar="TASK", help="See `tgbench list`.")]
Seed = Annotated[int, typer.Option(min=0, help="The seed of the data.")]
Seeds = Annotated[int | None, typer.Option(metavar="N", help="Use the seeds 0 to N-1.")]
Jobs = Annotated[
    int | None, typer.Option(metavar="N", help="Worker processes; one a core if not given.")
]
Timeout = Annotated[float, typer.Option(metavar="S", help="Seconds that one job may take.")]
Out = Annotated[Path, typer.Option(metavar="DIR", help="The folder for records and reports.")]
Force = Annotated[bool, typer.Option("--force", help="Fit again what is already stored.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")]
Formats = Annotated[Format, typer.Option("--format", help="The format of standard output.")]


class Outcome(Protocol):
    @property
    def failures(self) -> list[dict[str, object]]: ...
    def to_text(self, format: str) -> str: ...
    def save(self, folder: Path) -> None: ...


def typed() -> str:
    return shlex.join(["tgbench", *sys.argv[1:]])


def finish(outcome: Outcome, format: Format, out: Path | None) -> None:
    """Print first: the page takes longer than the tables."""
    log = logging.getLogger("tgbench")
    print(outcome.to_text(format.value), end="", flush=True)
    if out is not None:
        outcome.save(out)
        log.info("The report is %s", out / "report.html")
    if failures := outcome.failures:
        log.warning(
            "%d jobs failed or are missing. The first: %s", len(failures), failures[0]["error"]
        )
        raise typer.Exit(1)
