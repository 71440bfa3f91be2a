"""The main process's share of all processor time, which bounds the speed on a cluster."""

from collections.abc import Iterator
from tempfile import TemporaryDirectory

from benchmarks.timing import command

# The whole of `frontier` would take hours. Its two quickest networks give a larger share.
RUNS = ("run", "run frontier --seeds 1 -m tcn -m lstm")


def rows() -> Iterator[dict[str, str]]:
    for line in RUNS:
        with TemporaryDirectory() as folder:
            run = command(*line.split(), "--jobs", 2, folder=folder)
        yield {
            "command": f"`{line}`",
            "share": f"{run.parent_share:.1%}",
        }
