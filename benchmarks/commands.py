"""Each command on an input of the usual size, and on one of ten times that, in seconds."""

import shlex
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import samples
from benchmarks.timing import command

TRAINED = """
import numpy as np

def drift(X):
    return [int((x[-1] - x[0]).mean() > 25) for x in X]

def pitch(X):
    return ["high" if np.mean(np.diff(x > 0)) > 0.075 else "low" for x in X]
"""
DECLARATION = "--author me --install tgbench --copies none --test-unseen"
WITHOUT_SIZE = ("--help", "list", "new my-plugin", "check dtw")


def lines(scale: int) -> dict[str, str]:
    """By what the table calls them. Some read what an earlier one wrote."""
    laps = f"'laps(train_items={192 * scale}, test_items={240 * scale})'"
    rhythm = f"'rhythm(train_items={96 * scale}, test_items={240 * scale})'"
    many = f"run -m template-stretch -m dtw -t numeric --seeds {50 * scale} --out many"
    return {
        "`show laps`": f"show {laps} --out laps.png",
        "`export laps`": f"export {laps} --out arrays",
        "`export laps --format csv`": f"export {laps} --out tables --format csv",
        "`check -t rhythm`, 1 seed": f"check -t {rhythm} --seeds 1",
        "`run -m esn -t laps`, 2 seeds": f"run -m esn -t {laps} --seeds 2",
        "the same with `--dev`": f"run -m esn -t {laps} --seeds 2 --dev",
        "`run`, 100 short jobs": many,
        "the same, stored": many,
        "`report` on those": "report many",
        "`report --figures pdf --latex`": "report many --figures pdf --latex table.tex",
        "`run`, a suite of 2 tasks": "run suite.yaml --out own",
        "`submit` on that": f"submit own -o own.json --suite suite.yaml {DECLARATION}",
        "`verify` on that": "verify own.json --suite suite.yaml --first-seed 1000000",
        "`replicate wang-fig5`, 10 seeds": f"replicate wang-fig5 --seeds {10 * scale}",
        "`probe`, a table of 200 items, `template-stretch`": "probe walks.csv -m template-stretch",
        "`probe`, 200 sensor files, `dtw`": "probe sensors -m dtw",
        "`probe`, the table, a trained function": "probe walks.csv -m trained.py:drift",
        "`probe`, 40 sounds, a trained function": "probe sounds -m trained.py:pitch",
    }


def write_inputs(folder: Path, scale: int) -> None:
    samples.long_table(200 * scale).to_csv(folder / "walks.csv", index=False)
    samples.write_sensor_files(folder / "sensors", 200 * scale)
    samples.write_sounds(folder / "sounds", 40 * scale)
    (folder / "trained.py").write_text(TRAINED)
    jitters = [level / 100 for level in range(2 * scale)]
    tasks = f"[{{name: order, grid: {{jitter: {jitters}}}}}]"
    (folder / "suite.yaml").write_text(f"tasks: {tasks}\nmodels: [template-stretch]\nseeds: 3\n")


def row(name: str, usual: float, larger: str, memory: float) -> dict[str, str]:
    return {"command": name, "usual": f"{usual:.2f}", "ten times": larger, "MB": f"{memory:,.0f}"}


def rows() -> Iterator[dict[str, str]]:
    with TemporaryDirectory() as small, TemporaryDirectory() as large:
        write_inputs(Path(small), 1)
        write_inputs(Path(large), 10)
        for line in WITHOUT_SIZE:
            run = command(*line.split(), folder=small)
            yield row(f"`{line}`", run.seconds, "", run.largest_mb)
        for name, line in lines(1).items():
            usual = command(*shlex.split(line), folder=small)
            larger = command(*shlex.split(lines(10)[name]), folder=large)
            yield row(name, usual.seconds, f"{larger.seconds:.2f}", larger.largest_mb)
