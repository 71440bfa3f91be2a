"""Trivial jobs on one worker, with every record written: the harness's own cost."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import command

MODEL = """
class Trivial:
    def fit(self, X, y): self.label = y[0]
    def predict(self, X): return [self.label] * len(X)
"""


def rows() -> Iterator[dict[str, str]]:
    for jobs in (200, 2000):
        with TemporaryDirectory() as folder:
            Path(folder, "model.py").write_text(MODEL)
            arguments = ["-m", "model.py:Trivial", "-t", "numeric-x", "--seeds", jobs, "--jobs", 1]
            run = command("run", *arguments, folder=folder)
        yield {
            "jobs": f"{jobs:,}",
            "boards printed (s)": f"{run.first_output:.1f}",
            "ms a job, start-up included": f"{1e3 * run.first_output / jobs:.1f}",
            "memory (MB)": f"{run.parent_mb:.0f}",
        }
