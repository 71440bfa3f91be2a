from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from tgbench import defaults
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
    seeds: options.Seeds = defaults.PROBE_SEEDS,
    jobs: options.Jobs = None,
    timeout: options.Timeout = defaults.TIMEOUT,
    out: options.Out = Path(defaults.PROBE_OUT),
    format: options.Formats = options.Format.table,
    force: options.Force = False,
    reuse: options.Reuse = False,
    scheduler: options.Scheduler = None,
) -> None:
    """Test classifiers on your own sequences, under changes of tempo and rhythm."""
    from tgbench.api.probes import evaluate_data
    from tgbench.execution.settings import Settings
    from tgbench.formats.files import read_data

    if not models:
        raise InputError("Name a model with -m, for example -m dtw. See `tgbench list models`.")
    settings = Settings(options.typed(), out, jobs, timeout, force, scheduler, reuse)
    read = partial(
        read_data,
        id=id,
        label=label,
        time=time,
        channels=channels or (),
        group=group,
        decimal=decimal,
        channels_first=channels_first,
    )
    items = read(data)
    held_out = read(test) if test else None
    name = data.resolve().stem.removesuffix("_TRAIN")
    results = evaluate_data(models, items, held_out, name, seeds, settings)
    options.finish(results, format, out)
