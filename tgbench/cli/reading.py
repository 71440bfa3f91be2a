"""The flags that say how to read a user's data. Each is a field of `Layout`."""

from pathlib import Path
from typing import Annotated

import typer

_COLUMN_OR_PATTERN = "a column, an array, or a pattern in the paths of a folder's files"

Data = Annotated[
    Path,
    typer.Argument(
        metavar="DATA",
        help=".csv, .tsv, .txt, .xlsx, .parquet, .arff, .ts, .npz or .mat, or a folder of "
        "tables or of sound files.",
    ),
]
Test = Annotated[
    Path | None, typer.Option(metavar="DATA", help="Test items; otherwise DATA is split.")
]
Files = Annotated[
    str | None,
    typer.Option(
        metavar="PATTERN",
        help="Of a folder, read only the paths that match this regular expression.",
    ),
]
Id = Annotated[
    str,
    typer.Option(
        metavar="COLUMN", help="What tells items apart. A column is a name, or a number from 1."
    ),
]
Label = Annotated[str, typer.Option(metavar="COLUMN", help=f"The labels: {_COLUMN_OR_PATTERN}.")]
Group = Annotated[
    str | None,
    typer.Option(metavar="COLUMN", help=f"Keep groups on one side: {_COLUMN_OR_PATTERN}."),
]
SkipLabels = Annotated[
    list[str] | None,
    typer.Option("--skip-label", metavar="LABEL", help="Leave a class out. Repeatable."),
]
Channels = Annotated[
    list[str] | None,
    typer.Option("--channel", metavar="COLUMN", help="Repeatable; otherwise every signal."),
]
Time = Annotated[
    str | None, typer.Option(metavar="COLUMN", help="The clock, if it is not evident, or 'none'.")
]
TimeUnit = Annotated[
    str | None,
    typer.Option(metavar="UNIT", help="If it is not evident: ns, us, ms, s, min, h or d."),
]
Rate = Annotated[
    float | None,
    typer.Option(metavar="HZ", help="Put every item on this rate; otherwise on the commonest."),
]
Window = Annotated[
    float | None, typer.Option(metavar="SECONDS", help="Cut the recordings into windows.")
]
Wide = Annotated[
    bool | None, typer.Option("--wide/--long", help="Whether a row is an item or a frame.")
]
Events = Annotated[
    bool, typer.Option("--events", help="A row is an event, such as a key press or a note.")
]
Kind = Annotated[str | None, typer.Option(metavar="COLUMN", help="The events' kinds.")]
Length = Annotated[str | None, typer.Option(metavar="COLUMN", help="The events' lengths.")]
Sheet = Annotated[str | None, typer.Option(metavar="NAME", help="The sheet of an .xlsx.")]
Decimal = Annotated[str | None, typer.Option(metavar=".|,", help="The decimal mark.")]
ChannelsFirst = Annotated[
    bool | None, typer.Option("--channels-first/--time-first", help="The axes of an array.")
]
