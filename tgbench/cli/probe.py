from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from tgbench import defaults
from tgbench.cli import options, reading
from tgbench.errors import InputError


class Cue(StrEnum):
    order = "order"
    rhythm = "rhythm"
    tempo = "tempo"


def command(
    data: reading.Data,
    models: Annotated[
        list[str] | None,
        typer.Option(
            "--model",
            "-m",
            help=f"{options.MODEL_HELP} If trained, also file.py:function or hf:NAME. Repeatable.",
        ),
    ] = None,
    trained: Annotated[
        bool | None,
        typer.Option(
            "--trained/--refit", help="Test the models as they are, or fit copies of fitted ones."
        ),
    ] = None,
    cue: Annotated[
        Cue | None, typer.Option(help="What the labels depend on; otherwise it is measured.")
    ] = None,
    stretches: Annotated[
        list[float] | None,
        typer.Option(
            "--stretch",
            metavar="FACTOR",
            help="A further tempo to test, from 0.25 to 4; 1.25 is a quarter slower. Repeatable.",
        ),
    ] = None,
    test: reading.Test = None,
    files: reading.Files = None,
    id: reading.Id = "id",
    label: reading.Label = "label",
    group: reading.Group = None,
    skip_labels: reading.SkipLabels = None,
    channels: reading.Channels = None,
    time: reading.Time = None,
    time_unit: reading.TimeUnit = None,
    rate: reading.Rate = None,
    window: reading.Window = None,
    wide: reading.Wide = None,
    events: reading.Events = False,
    kind: reading.Kind = None,
    length: reading.Length = None,
    sheet: reading.Sheet = None,
    decimal: reading.Decimal = None,
    channels_first: reading.ChannelsFirst = None,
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
    from tgbench.api.probes import evaluate_data, takes_waveforms
    from tgbench.contracts.reader import Layout
    from tgbench.execution.settings import Settings
    from tgbench.formats.pairs import read_pair

    if not models:
        raise InputError("Name a model with -m, for example -m dtw. See `tgbench list models`.")
    settings = Settings(options.typed(), out, jobs, timeout, force, scheduler, reuse)
    layout = Layout(
        files=files,
        id=id,
        label=label,
        group=group,
        skip_labels=skip_labels or (),
        channels=channels or (),
        time=time,
        time_unit=time_unit,
        rate=rate,
        window=window,
        wide=wide,
        events=events,
        kind=kind,
        length=length,
        sheet=sheet,
        decimal=decimal,
        channels_first=channels_first,
        waveforms=data.is_dir() and takes_waveforms(models, trained),
    )
    items, held_out = read_pair(data, test, layout)
    name = data.resolve().stem.removesuffix("_TRAIN")
    results = evaluate_data(
        models,
        items,
        held_out,
        name,
        seeds,
        settings,
        trained=trained,
        cue=cue,
        stretches=stretches,
    )
    options.finish(results, format, out)
