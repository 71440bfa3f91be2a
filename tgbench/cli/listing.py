from enum import StrEnum
from typing import Annotated

import typer


class Section(StrEnum):
    suites = "suites"
    tasks = "tasks"
    models = "models"


def command(section: Annotated[Section | None, typer.Argument()] = None) -> None:
    """List the suites, tasks and models, and where each comes from."""
    from tgbench.reporting import catalogue, markup

    tables = [getattr(catalogue, each.value)() for each in ([section] if section else Section)]
    print(markup.document(tables, [], "table"), end="")
