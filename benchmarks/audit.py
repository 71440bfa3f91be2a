"""What the audit's solver and trees score on each task of `core` and `frontier`, at seed 0."""

from collections.abc import Iterator

import tgbench
from tgbench import registry

COLUMNS = {
    "solver": "solver",
    "trees on a bag of frames": "bag",
    "trees on means of thirds": "thirds",
    "trees on run histograms": "runs",
    "trees on frame pairs": "pairs",
}


def rows() -> Iterator[dict[str, str]]:
    for suite in ("core", "frontier"):
        for task in registry.suites()[suite].tasks:
            findings = tgbench.audit.calibrate(task, seeds=1)
            measured = {each.model: each.measured for each in findings}
            broken = [each.model for each in findings if each.passed is False]
            row = {column: measured.get(model, "") for model, column in COLUMNS.items()}
            yield {"task": f"`{task}`", **row, "limits broken": ", ".join(broken) or "none"}
