from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from tgbench.cli import options


class Format(StrEnum):
    npz = "npz"
    csv = "csv"


def command(
    task: options.OneTask,
    format: Annotated[Format, typer.Option("--format")] = Format.npz,
    seed: options.Seed = 0,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The folder; TASK-seed-N if not given.")
    ] = None,
) -> None:
    """Write a task's training set and each condition to a file."""
    from tgbench import load_task
    from tgbench.files import file_name
    from tgbench.formats.exports import export

    folder = out or Path(f"{file_name(task)}-seed-{seed}")
    for path in export(load_task(task), seed, folder, format.value):
        print(path)
