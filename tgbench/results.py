"""What a run returns."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tgbench.contracts.record import Plan, Record
from tgbench.errors import unknown
from tgbench.reporting import data, markup, tables
from tgbench.running.store import write_atomically
from tgbench.scoring.boards import rank
from tgbench.scoring.scores import Cell, score

if TYPE_CHECKING:
    import pandas as pd

FORMATS = ("table", "json", "csv", "markdown", "latex")


class Results:
    """Scores, boards and verdicts, with the records that they came from."""

    def __init__(
        self, plans: Sequence[Plan], records: Sequence[Record], stored: Sequence[Cell] = ()
    ) -> None:
        tasks = {task.name: task for plan in plans for task in plan.tasks}
        self.plans = plans
        self.records = sorted(records, key=lambda record: (record.model, record.task, record.seed))
        self.cells = [*(score(record, tasks[record.task]) for record in self.records), *stored]
        self.standings = rank(plans, self.cells)

    @property
    def scores(self) -> "pd.DataFrame":
        """A row for each model, task, seed and condition."""
        import pandas as pd

        rows = data.score_rows(self.standings.tasks, self.cells)
        return pd.DataFrame(rows, columns=list(data.SCORE_COLUMNS))

    @property
    def failures(self) -> list[dict[str, Any]]:
        """The model, task, seed and error of each failed or missing job."""
        return self.to_dict()["failures"]

    def leaderboard(self) -> "pd.DataFrame":
        """A row for each model, best first, with its verdict and each board's score."""
        import pandas as pd

        rows = data.leaderboard_rows(self.standings)
        return pd.DataFrame(rows, columns=list(data.LEADERBOARD_COLUMNS))

    def to_dict(self) -> dict[str, Any]:
        """The content of leaderboard.json."""
        return data.leaderboard_json(self.standings)

    def to_text(self, format: str = "table") -> str:
        """The boards as "table", "json", "csv", "markdown" or "latex"."""
        if format not in FORMATS:
            raise unknown("format", format, FORMATS)
        if format == "json":
            return json.dumps(self.to_dict(), indent=2) + "\n"
        if format == "csv":
            rows = data.leaderboard_rows(self.standings)
            return markup.csv_text([data.LEADERBOARD_COLUMNS, *rows])
        paragraphs = [tables.LEGEND, *tables.notes(self.standings)]
        return markup.document(tables.summary(self.standings), paragraphs, format)

    def save(self, folder: str | Path) -> None:
        """Write leaderboard.json and scores.csv."""
        rows = [data.SCORE_COLUMNS, *data.score_rows(self.standings.tasks, self.cells)]
        write_atomically(Path(folder, "leaderboard.json"), self.to_text("json").encode())
        write_atomically(Path(folder, "scores.csv"), markup.csv_text(rows).encode())

    def __repr__(self) -> str:
        return self.to_text()
