"""Options and endings that several commands share."""

import logging
import shlex
import sys
from collections.abc import Mapping, Sequence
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
TASK_HELP = "A name from `tgbench list`, or 'name(param=value)'."

Models = Annotated[
    list[str] | None, typer.Option("--model", "-m", help=f"{MODEL_HELP} Repeatable.")
]
OneTask = Annotated[str, typer.Argument(metavar="TASK", help=TASK_HELP)]
Seed = Annotated[int, typer.Option(min=0, help="The seed of the data.")]
_SEEDS = typer.Option(metavar="N", help="Use the seeds 0 to N-1.")
Seeds = Annotated[int, _SEEDS]
OptionalSeeds = Annotated[int | None, _SEEDS]
Jobs = Annotated[
    int | None, typer.Option(metavar="N", help="Jobs to run at once; one a core if not given.")
]
Timeout = Annotated[float, typer.Option(metavar="S", help="Seconds that one job may take.")]
Out = Annotated[Path, typer.Option(metavar="DIR", help="The folder for records and reports.")]
Force = Annotated[bool, typer.Option("--force", help="Fit again what is already stored.")]
Reuse = Annotated[
    bool,
    typer.Option(
        "--reuse",
        help="Reuse the stored jobs of your own models too. You vouch that no file or environment "
        "variable that they read has changed.",
    ),
]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")]
Formats = Annotated[Format, typer.Option("--format", help="The format of standard output.")]


class Printable(Protocol):
    @property
    def failures(self) -> Sequence[Mapping[str, object]]: ...
    def to_text(self, format: str) -> str: ...
    def save(self, folder: Path) -> None: ...


def typed() -> str:
    return shlex.join(["tgbench", *sys.argv[1:]])


def finish(results: Printable, format: Format, out: Path | None) -> None:
    """Print first: the page takes longer than the tables."""
    log = logging.getLogger("tgbench")
    print(results.to_text(format.value), end="", flush=True)
    if out is not None:
        results.save(out)
        log.info("The report is %s", out / "report.html")
    if failures := results.failures:
        log.warning(
            "%d jobs failed or are missing. The first: %s", len(failures), failures[0]["error"]
        )
        raise typer.Exit(1)
