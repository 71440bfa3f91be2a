"""Ways to call the command line, and small things to run it on."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

import tgbench
from tgbench.contracts.record import ModelInfo, Plan, TaskInfo
from tgbench.scoring.scores import Cell

ROOT = Path(__file__).parents[1]
MODELS = Path(__file__).with_name("estimators")
FAULTS = MODELS / "faults.py"
COMMAND = [sys.executable, "-m", "tgbench"]


def cli(*arguments, env=None, code=0, **options):
    """Run the real command, and check its exit code and that it shows no traceback."""
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        capture_output=True,
        text=True,
        env=os.environ | (env or {}),
        **options,
    )
    assert done.returncode == code, done.stderr
    assert "Traceback" not in done.stderr
    return done


def cli_json(*arguments, **options):
    return json.loads(cli(*arguments, "--format", "json", **options).stdout)


def start(*arguments, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([*COMMAND, *map(str, arguments)], **pipes, **options)


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)


def records(folder="results"):
    return sorted(Path(folder).glob("records/*/*.npz"))


def by_model(leaderboard):
    return {row["model"]: row for row in leaderboard["models"]}


TIMING = TaskInfo("t", 1, "timing", "classification", "", tgbench.Condition.series([1], [0.5, 2]))
ORDER = TaskInfo("o", 1, "order", "classification", "", tgbench.Condition.series([1], [2], [4]))


def invented(scores, tasks=(TIMING, ORDER), seeds=5):
    """Results whose scores are `scores[model](task, condition, seed)`; None is a failed job."""
    plans, cells = [], []
    for label, score in scores.items():
        model = ModelInfo(label, label, {"classification": {}}, {})
        plans.append(Plan(model, tuple(tasks), tuple(range(seeds)), {"command": "a test"}))
        for task in tasks:
            for seed in range(seeds):
                values = {c.name: score(task, c, seed) for c in task.conditions}
                error = "it broke" if None in values.values() else None
                cells.append(Cell(label, task.name, seed, {} if error else values, error=error))
    return tgbench.Results(plans, [], cells)


def waves(items=120, frames=(50, 70), seed=0):
    """Noisy bumps that go up then down, or down then up."""
    rng = np.random.default_rng(seed)
    y = np.resize(["down", "up"], items)
    X = [
        np.sin(np.linspace(0, 2 * np.pi, rng.integers(*frames))) * (1 if c == "up" else -1)
        for c in y
    ]
    return [(x + rng.normal(0, 0.05, len(x))).round(3)[:, None] for x in X], y
