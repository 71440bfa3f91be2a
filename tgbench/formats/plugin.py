"""Registers the built-in readers."""

from tgbench.contracts.hooks import hookimpl
from tgbench.contracts.reader import Reader


@hookimpl
def tgbench_readers() -> list[Reader]:
    # Every command loads this module, and few of them read data.
    from tgbench.formats.long_table import read_long_table
    from tgbench.formats.npz import read_npz
    from tgbench.formats.ts import read_ts
    from tgbench.formats.ucr import read_tsv
    from tgbench.formats.wav_folder import holds_wav_files, read_wav_folder

    return [
        Reader("ts", [".ts"], read_ts, "A classification set as aeon and sktime write it."),
        Reader("ucr", [".tsv"], read_tsv, "A label and values on each line, or a long table."),
        Reader("table", [".csv", ".txt"], read_long_table, "A long table: one row a frame."),
        Reader("npz", [".npz"], read_npz, "The arrays X and y."),
        Reader(
            "wav",
            [],
            read_wav_folder,
            "A folder with one subfolder of WAV files for each class.",
            claims_folder=holds_wav_files,
        ),
    ]
