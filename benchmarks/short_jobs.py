"""500 fits of `template-stretch` on 2 workers, each stored, against benchopt. In seconds."""

import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from benchmarks.timing import command

JOBS = 500


def with_benchopt(task: str, folder: str) -> tuple[float, pd.DataFrame]:
    """Its time, without a report, and its table of results."""
    benchmark = shutil.copytree(Path(__file__).parent / "for_benchopt", Path(folder, "benchopt"))
    data = f"task[task={task},draw={list(range(JOBS))}]"
    options = ["--dataset", data, "--n-jobs", "2", "--no-plot", "--output", "scores"]
    start = time.perf_counter()
    program = Path(sys.executable).with_name("benchopt")
    subprocess.run([program, "run", benchmark, *options], check=True, capture_output=True)
    return time.perf_counter() - start, pd.read_parquet(benchmark / "outputs/scores.parquet")


def row(task: str) -> dict[str, str]:
    with TemporaryDirectory() as folder:
        arguments = ["-m", "template-stretch", "-t", task, "--seeds", JOBS, "--jobs", 2]
        mine = command("run", *arguments, folder=folder)
        theirs, their_scores = with_benchopt(task, folder)
        scores = pd.read_csv(Path(folder, "results/scores.csv"))
    assert len(their_scores) == JOBS
    for condition, score in scores.groupby("condition").score.mean().items():
        np.testing.assert_allclose(their_scores[f"objective_{condition}"].mean(), score, atol=0.01)
    return {
        "task": f"`{task}`",
        "tgbench": f"{mine.first_output:.1f}",
        "with its page": f"{mine.seconds:.1f}",
        "benchopt": f"{theirs:.1f}",
        "against benchopt": f"{theirs / mine.first_output:.1f}×",
    }


def rows() -> Iterator[dict[str, str]]:
    return (row(task) for task in ("numeric", "order"))
