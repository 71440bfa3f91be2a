"""What a run returns."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tgbench.contracts.record import Plan, Record
from tgbench.errors import unknown
from tgbench.reporting import data, findings, markup, tables
from tgbench.running.program import digest
from tgbench.running.store import file_name, write_atomically
from tgbench.scoring.boards import rank
from tgbench.scoring.scores import Cell, score

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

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
        return data.leaderboard_json(self.standings) | {"findings": self.findings()}

    def to_text(self, format: str = "table") -> str:
        """The boards as "table", "json", "csv", "markdown" or "latex"."""
        if format not in FORMATS:
            raise unknown("format", format, FORMATS)
        if format == "json":
            return json.dumps(self.to_dict(), indent=2) + "\n"
        if format == "csv":
            rows = data.leaderboard_rows(self.standings)
            return markup.csv_text([data.LEADERBOARD_COLUMNS, *rows])
        blocks: list[markup.Table | str] = [
            *self.findings(),
            *tables.summary(self.standings),
            tables.LEGEND,
        ]
        return markup.document([*blocks, *tables.notes(self.standings)], format)

    def findings(self) -> list[str]:
        """For tasks over recordings, each model's result in words."""
        return findings.sentences(self.standings)

    def figures(self) -> dict[str, "Figure"]:
        """The page's matplotlib figures: "map", and for example "rhythm/stretch"."""
        from tgbench.reporting import run_page

        return run_page.figures(self.standings, self.records)

    def save_figures(self, folder: str | Path, format: str = "svg") -> None:
        """Write each figure as "svg", "pdf" or "png"."""
        save_figures(self.figures(), Path(folder), format)

    def report(self, path: str | Path = "report.html") -> Path:
        """Write the self-contained page, to a file or into a folder."""
        from tgbench.reporting import run_page

        path = Path(path, "report.html") if Path(path).is_dir() else Path(path)
        parts = (self.standings, self.plans, self.records, self.findings(), self._stamp())
        write_atomically(path, run_page.html(*parts).encode())
        return path

    def save(self, folder: str | Path) -> None:
        """Write leaderboard.json, scores.csv and report.html."""
        rows = [data.SCORE_COLUMNS, *data.score_rows(self.standings.tasks, self.cells)]
        write_atomically(Path(folder, "leaderboard.json"), self.to_text("json").encode())
        write_atomically(Path(folder, "scores.csv"), markup.csv_text(rows).encode())
        page = Path(folder, "report.html")
        if not (page.is_file() and self._stamp().encode() in page.read_bytes()):
            self.report(page)

    def _stamp(self) -> str:
        """Stands for all that decides the page, which takes longer to draw than a stored run."""
        folder = Path(tables.__file__).parent
        code = sorted(f.read_bytes() for f in [*folder.glob("*.py"), *folder.glob("templates/*")])
        keys = [record.key for record in self.records]
        return digest(self.plans, self.cells, keys, self.findings(), code)

    def __repr__(self) -> str:
        return self.to_text()

    def _repr_html_(self) -> str:
        from tgbench.reporting import page

        summary = tables.summary(self.standings)
        return page.render("notebook.html", findings=self.findings(), tables=summary)


def save_figures(figures: Mapping[str, "Figure"], folder: Path, format: str) -> None:
    from tgbench.reporting.style import encode

    for name, figure in figures.items():
        write_atomically(
            folder / f"{file_name(name.replace('/', '-'))}.{format}", encode(figure, format)
        )
