"""What is too large is refused before it takes the memory. Each case has a process of its own."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import polars as pl
import pytest
import soundfile

import tgbench

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")

# Not getrusage, whose peak a child inherits from the test process.
PROGRAM = """
import re
import numpy as np
import tgbench
from tgbench.formats.arrays import from_arrays
try:
    {call}
except tgbench.InputError as error:
    print(error)
print(re.search(r"VmHWM:\\s*(\\d+) kB", open("/proc/self/status").read())[1])
"""
slow = pytest.mark.slow


def assert_prints(call, message, megabytes=120):
    command = [sys.executable, "-c", PROGRAM.format(call=call)]
    *printed, peak = subprocess.check_output(command, text=True).splitlines()
    assert message in " ".join(printed)
    assert int(peak) / 1000 < megabytes


def zeros(shape, dtype):
    return np.broadcast_to(np.zeros((), dtype), shape)


TWO_ITEMS = {"X": np.ones((2, 8)), "y": [0, 1]}
ARCHIVES = {
    "empty items": ({"X": zeros((10**9, 0), float), "y": [0]}, "1,000,000 items"),
    "empty frames": ({"X": zeros((1, 10**9, 0), float), "y": [0]}, "60,000,000 values"),
    "tiny items": ({"X": zeros((10**7, 1), bool), "y": zeros(10**7, bool)}, "1,000,000 items"),
    "many labels": (TWO_ITEMS | {"y": zeros(30_000_000, bool)}, "labels have shape"),
}
LARGE_ARCHIVES = {
    "narrow": ({"X": zeros((7000, 10_000), "int8"), "y": zeros(7000, int)}, "60,000,000 values"),
    "with lengths": (
        {"X": zeros((7000, 10_000), "int8"), "y": zeros(7000, int), "lengths": [9000] * 7000},
        "60,000,000 values",
    ),
    "half floats": ({"X": zeros((6100, 10_000), "f2"), "y": zeros(6100, int)}, "60,000,000 values"),
    "600 MB of bytes": ({"X": zeros((60_000, 10_000), "int8"), "y": zeros(60_000, int)}, "values"),
    "600 MB of floats": ({"X": zeros((7500, 10_000), float), "y": zeros(7500, int)}, "values"),
    "long labels": (TWO_ITEMS | {"y": zeros(2, "U30000000")}, "10,000,000 characters"),
    "long strings": ({"X": zeros((2, 1), "S90000000"), "y": [0, 1]}, "array of numbers"),
    "many lengths": (TWO_ITEMS | {"lengths": zeros(200_000_000, "int8")}, "`lengths` must"),
}


@slow
@pytest.mark.parametrize("case", [*ARCHIVES, *LARGE_ARCHIVES])
def test_a_small_npz_that_hides_a_huge_array(case):
    arrays, message = (ARCHIVES | LARGE_ARCHIVES)[case]
    np.savez_compressed("data.npz", **arrays)
    assert Path("data.npz").stat().st_size < 1_000_000
    assert_prints("tgbench.read_data('data.npz')", message)


@slow
def test_padding_does_not_count_as_values():
    X = np.full((6100, 10_000), np.nan, dtype=np.float16)
    X[:, :3] = [1, 2, 3]
    np.savez_compressed("data.npz", X=X, y=np.arange(6100))
    assert np.array_equal(tgbench.read_data("data.npz").X, X[:, :3, None])


@pytest.mark.parametrize(
    ("arguments", "message", "megabytes"),
    [
        pytest.param("np.zeros((30_000, 10_000), 'int8'), [0] * 30_000", "values", 650, marks=slow),
        ("[[[0] * 10_000] * 30_000], [0]", "60,000,000 values", 120),
        ("np.zeros((10**7, 0)), [0]", "1,000,000 items", 120),
        ("np.ones((2, 8)), range(30_000_000)", "labels have shape", 120),
        ("np.ones((3000, 8)), ['a' * 100_000] + ['b'] * 2999", "6,666 characters", 120),
    ],
)
def test_arrays_from_python(arguments, message, megabytes):
    assert_prints(f"from_arrays({arguments})", message, megabytes)


TS_HEADER = "@classLabel true a\n@data\n"
LONG_LABEL = "a" * 100_000


@slow
@pytest.mark.parametrize(
    ("name", "start", "repeated", "times", "end", "message"),
    [
        ("frames.ts", TS_HEADER, "1,", 3_000_000, "1:a", "10,000 frames"),
        ("channels.ts", TS_HEADER, "1:", 3_000_000, "a", "100,000 channels"),
        ("frames.tsv", "a", "\t1", 3_000_000, "", "200,000 cells"),
        ("label.tsv", "", "b\t1\n", 3000, f"{LONG_LABEL}\t1", "characters"),
        ("cells.csv", "id,label,x\n", "10,", 3_000_000, "", "200,000 cells"),
    ],
    ids=["ts frames", "ts channels", "ucr frames", "ucr label", "table cells"],
)
def test_text_is_counted_before_it_is_built(name, start, repeated, times, end, message):
    Path(name).write_text(start + repeated * times + end)
    assert_prints(f"tgbench.read_data({name!r})", message)


@slow
def test_very_many_tiny_lines():
    Path("data.tsv").write_text("a\t1\n" * 5_000_000)
    assert_prints("tgbench.read_data('data.tsv')", "1,000,000 items", megabytes=400)


@slow
def test_a_small_parquet_file_that_hides_too_many_rows():
    pl.select(label=pl.repeat(True, 20_000_001), x=pl.repeat(False, 20_000_001)).write_parquet(
        "d.parquet"
    )
    assert_prints("tgbench.read_data('d.parquet')", "at most 20,000,000 rows", megabytes=200)


@slow
def test_ten_million_rows_fit_in_2_gb():
    rows = pl.int_range(10_000_000)
    signals = {name: (rows * seed).sin().round(5) for seed, name in enumerate("xyz", 1)}
    about = {"id": rows // 100, "label": rows // 100 % 2, "time": rows % 100 / 50}
    pl.select(**about, **signals).write_csv("data.csv")
    assert_prints("print(len(tgbench.read_data('data.csv').X))", "100000", megabytes=2000)
    Path("data.csv").unlink()


def test_a_sample_rate_that_would_need_a_huge_filter():
    Path("sounds/a").mkdir(parents=True)
    soundfile.write("sounds/a/0.wav", np.zeros(100), 1_000_003)
    assert_prints("tgbench.read_data('sounds')", "cannot be resampled")


@slow
def test_compressed_silence_in_many_channels():
    Path("sounds/a").mkdir(parents=True)
    with soundfile.SoundFile("sounds/a/0.wav", "w", 192_000, 8, format="FLAC") as sound:
        for _ in range(40):
            sound.write(np.zeros((192_000, 8), np.int16))
    assert_prints("tgbench.read_data('sounds')", "50,000,000 samples")
