from pathlib import Path
from typing import Annotated

import typer


def command(
    name: Annotated[
        Path, typer.Argument(metavar="NAME", help="A new folder, named for the plugin.")
    ],
) -> None:
    """Write a small plugin with a model, a task and their tests."""
    from tgbench.scaffold import write_plugin

    write_plugin(name)
    print(f"Wrote {name}/. Its README.md has the next steps, from: pip install -e ./{name}")
