from pathlib import Path
from typing import Annotated

import typer

from tgbench.cli import options


def command(
    folders: Annotated[list[Path], typer.Argument(metavar="DIR...", help="Output folders.")],
    seeds: options.Seeds = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where the reports go; a single DIR is its own default."),
    ] = None,
    format: options.Formats = options.Format.table,
    figures: Annotated[
        str | None, typer.Option(metavar="svg|pdf|png", help="Also write each figure to figures/.")
    ] = None,
) -> None:
    """Rebuild the boards from stored records, without fitting."""
    from tgbench.api import load_results

    target = out or (folders[0] if len(folders) == 1 else None)
    results = load_results(*folders, seeds=seeds)
    if figures:
        results.save_figures((target or Path()) / "figures", figures)
    options.finish(results, format, target)
