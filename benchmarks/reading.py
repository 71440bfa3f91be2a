"""Reading a million rows, in seconds, against `pandas.read_csv`, a sort and a split."""

import logging
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import polars as pl

import tgbench
from benchmarks.timing import best_seconds

ROWS = 1_000_000
FRAMES = 100
CHANNELS = ["x", "y", "z"]
# Not getrusage, whose peak a child inherits from this process.
PEAK = """
import re, sys, time, tgbench
start = time.perf_counter()
tgbench.read_data(sys.argv[1])
print(time.perf_counter() - start)
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def long_table(rows: int) -> pl.DataFrame:
    """Random walks of 100 frames and 3 channels, at 50 Hz."""
    walks = np.random.default_rng(0).normal(size=(3, rows // FRAMES, FRAMES)).cumsum(axis=2)
    ids = np.arange(rows) // FRAMES
    label = pl.Series(["walk", "jog"]).gather(ids % 2)
    about = {"id": ids, "label": label, "time": np.arange(rows) % FRAMES / 50}
    return pl.DataFrame(about | dict(zip(CHANNELS, walks.reshape(3, -1).round(5), strict=True)))


def with_pandas(path: Path, **options: object) -> list[np.ndarray]:
    table = pd.read_csv(path, **options).sort_values(["id", "time"])
    return np.split(table[CHANNELS].to_numpy(), np.flatnonzero(np.diff(table["id"])) + 1)


def on_all_cores(call: Callable[[], object]) -> float:
    times = []
    for _ in range(7):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)


def rows() -> Iterator[dict[str, str]]:
    logging.getLogger("tgbench").setLevel(logging.ERROR)
    table = long_table(ROWS)
    moment = pl.datetime(2024, 5, 1) + pl.duration(milliseconds=20 * pl.int_range(ROWS))
    cases = {
        "in order": (table, {}, {}),
        "shuffled": (table.sample(fraction=1, shuffle=True, seed=0), {}, {}),
        "semicolons and decimal commas": (
            table,
            {"separator": ";", "decimal_comma": True},
            {"sep": ";", "decimal": ","},
        ),
        "ISO dates": (table.with_columns(time=moment), {}, {"parse_dates": ["time"]}),
    }
    with TemporaryDirectory() as folder:
        path = Path(folder, "data.csv")
        for name, (content, writing, reading) in cases.items():
            content.write_csv(path, **writing)
            ours, theirs = partial(tgbench.read_data, path), partial(with_pandas, path, **reading)
            np.testing.assert_allclose(ours().X, theirs(), rtol=1e-12)
            peer, all_cores = on_all_cores(theirs), on_all_cores(ours)
            one_core = best_seconds(ours)
            yield {
                "table": name,
                "pandas": f"{peer:.3f}",
                f"tgbench, {os.cpu_count()} cores": f"{all_cores:.3f} ({peer / all_cores:.1f}×)",
                "tgbench, 1 core": f"{one_core:.3f} ({peer / one_core:.1f}×)",
            }
        long_table(10 * ROWS).write_csv(path)
        seconds, peak = subprocess.check_output([sys.executable, "-c", PEAK, path]).split()
        megabytes = round(int(peak) * 1024 / 1e6)
        yield {
            "table": f"10 million rows, {path.stat().st_size / 1e6:.0f} MB",
            f"tgbench, {os.cpu_count()} cores": f"{float(seconds):.1f}, in {megabytes:,} MB",
        }
