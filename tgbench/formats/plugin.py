"""Registers the built-in readers."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from pkgutil import resolve_name

from tgbench.contracts.hooks import hookimpl
from tgbench.contracts.reader import Labelled, Layout, Reader
from tgbench.formats.paths import TABLE_SUFFIXES, holds, holds_channel_files


@hookimpl
def tgbench_readers() -> list[Reader]:
    table = _imported("tables.layouts:read_table_file")
    sound = _imported("sound_folder:read_sound_folder")
    # A plugin may know its own kind of these better.
    general = partial(Reader, yields=True)
    return [
        Reader("ts", [".ts"], _imported("ts:read_ts"), "A data set as aeon and sktime write it."),
        Reader("ucr", [".tsv"], table, "A label and values on each line, or any other table."),
        Reader("table", [".csv", ".txt"], table, "A long or wide table, a stream, or events."),
        Reader("npz", [".npz"], _imported("npz:read_npz"), "The arrays X and y."),
        Reader("wav", [], sound, "A folder of WAV files.", partial(holds, suffixes=[".wav"])),
        general("flac", [], sound, "A folder of FLAC files.", partial(holds, suffixes=[".flac"])),
        general("dat", [".dat"], table, "A table as text."),
        general("parquet", [".parquet"], table, "A table."),
        general("xlsx", [".xlsx"], table, "A table in a sheet."),
        general("arff", [".arff"], _imported("tables.arff:read_arff"), "A table as Weka saves it."),
        general("mat", [".mat"], _imported("mat:read_mat"), "MATLAB's arrays X and y."),
        general(
            "channel-files",
            [],
            _imported("tables.channel_files:read_channel_files"),
            "A folder with a table for each channel, as in UCI HAR.",
            holds_channel_files,
        ),
        general(
            "recordings",
            [],
            _imported("tables.folder:read_table_folder"),
            "A folder with a table for each recording.",
            partial(holds, suffixes=TABLE_SUFFIXES),
        ),
    ]


def _imported(name: str) -> Callable[[Path, Layout], Labelled]:
    """Every command loads this module, and few of them read data."""
    return lambda path, layout: resolve_name(f"tgbench.formats.{name}")(path, layout)
