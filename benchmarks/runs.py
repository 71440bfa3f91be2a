"""The default `tgbench run`, with its report."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import command


def rows() -> Iterator[dict[str, str]]:
    with TemporaryDirectory() as folder:
        shared = {"folder": folder, "env": {"NUMBA_CACHE_DIR": f"{folder}/kernels"}}
        runs = {
            "first use, 2 jobs": command("run", "--jobs", 2, "--out", "first", **shared),
            "kernels cached, 2 jobs": command("run", "--jobs", 2, "--out", "two", **shared),
            "kernels cached, 1 job": command("run", "--jobs", 1, "--out", "one", **shared),
            "fully stored": command("run", "--jobs", 2, "--out", "two", **shared),
        }
        assert len({Path(folder, out, "scores.csv").read_text() for out in ("one", "two")}) == 1
        size = Path(folder, "two/report.html").stat().st_size
    for name, run in runs.items():
        yield {
            "run": name,
            "boards printed (s)": f"{run.first_output:.1f}",
            "ended (s)": f"{run.seconds:.1f}",
            "largest worker (MB)": f"{run.worker_mb:.0f}",
            "page (MB)": f"{size / 1e6:.1f}",
        }
