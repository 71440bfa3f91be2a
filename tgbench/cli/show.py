from pathlib import Path
from typing import Annotated

import typer

from tgbench.cli import options


def command(
    task: options.OneTask,
    seed: options.Seed = 0,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A .png, .svg or .pdf; TASK.png if not given."),
    ] = None,
) -> None:
    """Plot a task's stimuli under each condition."""
    from tgbench import load_task
    from tgbench.files import file_name, write_atomically
    from tgbench.reporting import stimuli, style

    path = out or Path(f"{file_name(task)}.png")
    figure = stimuli.of_task(load_task(task), seed)
    write_atomically(path, style.encode(figure, path.suffix.removeprefix(".").lower()))
    print(path)
