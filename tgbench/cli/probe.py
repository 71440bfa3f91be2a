from pathlib import Path
from typing import Annotated, Any

import typer

from tgbench.cli import options
from tgbench.errors import InputError

Column = Annotated[str, typer.Option(metavar="COLUMN", help="Its name in a table.")]


def command(
    data: Annotated[
        Path, typer.Argument(metavar="DATA", help=".ts, .tsv, .csv, .npz or a folder of WAV files.")
    ],
    models: options.Models = None,
    test: Annotated[
        Path | None, typer.Option(metavar="DATA", help="Test items; otherwise DATA is split.")
    ] = None,
    group: Annotated[
        str | None,
        typer.Option(
            help="Keep groups on one side: a column, an array, or a pattern in WAV paths."
        ),
    ] = None,
    id: Column = "id",
    label: Column = "label",
    time: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="Its name, if that is not 'time'.")
    ] = None,
    channels: Annotated[
        list[str] | None,
        typer.Option("--channel", metavar="COLUMN", help="Repeatable; otherwise all that remain."),
    ] = None,
    decimal: Annotated[str | None, typer.Option(metavar=".|,", help="The decimal mark.")] = None,
    channels_first: Annotated[
        bool | None, typer.Option("--channels-first/--time-first", help="The axes of an .npz.")
    ] = None,
    seeds: options.Seeds = 3,
    jobs: options.Jobs = None,
    timeout: options.Timeout = options.DEFAULT_TIMEOUT,
    out: options.Out = Path("results/probe"),
    format: options.Formats = options.Format.table,
    force: options.Force = False,
    scheduler: options.Scheduler = None,
) -> None:
    """Test classifiers on your own sequences, under changes of tempo and rhythm."""
    from tgbench.formats.files import read_data
    from tgbench.probing.api import evaluate_data
    from tgbench.running.execution import Settings

    if not models:
        raise InputError("Name a model with -m, for example -m dtw. See `tgbench list models`.")
    settings = Settings(out, jobs, timeout, force, scheduler)
    layout: dict[str, Any] = {"id": id, "label": label, "time": time, "channels": channels or ()}
    layout |= {"group": group, "decimal": decimal, "channels_first": channels_first}
    items, held_out = read_data(data, **layout), read_data(test, **layout) if test else None
    name = data.resolve().stem.removesuffix("_TRAIN")
    results = evaluate_data(models, items, held_out, name, seeds or 0, settings, options.typed())
    options.finish(results, format, out)
