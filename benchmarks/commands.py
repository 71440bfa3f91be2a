"""The other commands, in seconds, with the peak memory of the main process."""

import io
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import tgbench
from benchmarks.timing import best_seconds, command


def write_table(path: Path, items: int) -> None:
    """Random walks of 100 frames and 3 channels."""
    walks = np.random.default_rng(0).normal(size=(items, 100, 3)).cumsum(axis=1).reshape(-1, 3)
    ids, text = np.arange(items).repeat(100), io.StringIO()
    table = np.column_stack([ids, ids % 2, np.tile(np.arange(100), items), walks])
    np.savetxt(text, table, "%.6g", ",", header="id,label,time,x,y,z", comments="")
    path.write_text(text.getvalue())


def rows() -> Iterator[dict[str, str]]:
    aeon = Path(find_spec("aeon").origin).parent
    gestures = aeon / "datasets/data/PickupGestureWiimoteZ/PickupGestureWiimoteZ"
    commands = [
        "--help",
        "list",
        "show rhythm",
        "show embedded-route",
        "export rhythm",
        "export embedded-route",
        "export rhythm --format csv",
        "export embedded-route --format csv",
        "check dtw",
        "check -t rhythm",
        "run core -m template-stretch",
        "report results",
        "replicate wang-fig5",
        "probe GESTURES_TRAIN.ts --test GESTURES_TEST.ts -m dtw -m template-stretch",
        "probe 200-items.csv -m template-stretch",
        "probe 2000-items.csv -m template-stretch",
    ]
    with TemporaryDirectory() as folder:
        tables = [Path(folder, f"{items}-items.csv") for items in (200, 2000)]
        for table, items in zip(tables, (200, 2000), strict=True):
            write_table(table, items)
        for line in commands:
            words = [word.replace("GESTURES", str(gestures)) for word in line.split()]
            run = command(*words, folder=folder)
            yield {"command": f"`{line}`", "s": f"{run.seconds:.2f}", "MB": f"{run.parent_mb:.0f}"}
        for table in tables:
            seconds = best_seconds(lambda table=table: tgbench.read_data(table), repeats=2)
            yield {"command": f"`read_data('{table.name}')`", "s": f"{seconds:.2f}", "MB": ""}
