from enum import StrEnum
from typing import Annotated

import typer


class Section(StrEnum):
    suites = "suites"
    tasks = "tasks"
    parameters = "parameters"
    models = "models"
    claims = "claims"


def command(section: Annotated[Section | None, typer.Argument()] = None) -> None:
    """List the suites, tasks and models, and where each comes from; or one section."""
    from tgbench.reporting import catalogue, markup

    shown = [section] if section else [Section.suites, Section.tasks, Section.models]
    tables = [getattr(catalogue, each.value)() for each in shown]
    print(markup.document(tables), end="")
