"""What a run returns."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from tgbench.contracts.headers import SuiteHeader, TaskHeader
from tgbench.contracts.record import FitRecord
from tgbench.contracts.scorecard import Scorecard
from tgbench.errors import unknown
from tgbench.files import digest, write_atomically
from tgbench.formats.spreadsheet import csv_text
from tgbench.probing import controls, findings
from tgbench.probing.outcome import Outcome
from tgbench.probing.revising import revised
from tgbench.reporting import data, earlier, items, markup, recognition, tables
from tgbench.reporting.paper_table import paper_table
from tgbench.reporting.report import TEMPO_LEGEND, Report, Scope
from tgbench.reporting.tabular import Table
from tgbench.scoring.boards import rank
from tgbench.scoring.verdicts import TaskStanding
from tgbench.storage.submissions import save_submissions

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class Results:
    """Scores, boards and verdicts, as `run`, `probe` and `load_results` return them.

    Printing it shows the boards; a notebook shows them as tables.

    Parameters
    ----------
    tasks : sequence of TaskHeader
        The tasks, in the order in which they are shown.
    scorecards : sequence of Scorecard
        Each model's scores.
    records : sequence of FitRecord
        The predictions behind them, from which the page draws items and paths.
    suite : SuiteHeader, optional
        The suite that the tasks were run as.
    notes : sequence of str
        Shown below the boards.

    Examples
    --------
    >>> import tgbench
    >>> results = tgbench.run(models="dtw", tasks=["rhythm", "order"], seeds=1, out=None, jobs=1)
    >>> results.leaderboard()[["model", "verdict", "suite"]]
      model   verdict                  suite
    0   dtw  interval  classic, 2 of 7 tasks
    >>> results.scores.shape
    (18, 9)
    >>> results.items.query("task == 'order'").correct.mean().round(1).item()
    1.0
    >>> results.confusion("dtw", "rhythm", "stretch 4").columns.tolist()
    ['long-short', 'short-long']
    >>> results.recognition.empty  # dtw is not online
    True
    >>> results.to_latex(caption="Ours.").splitlines()[8][:33]
    'Model & Rate & Interval & Verdict'
    """

    def __init__(
        self,
        tasks: Sequence[TaskHeader],
        scorecards: Sequence[Scorecard],
        records: Sequence[FitRecord] = (),
        suite: SuiteHeader | None = None,
        notes: Sequence[str] = (),
    ) -> None:
        self.scorecards = sorted(scorecards, key=lambda each: each.model.label)
        self.records = sorted(records, key=lambda each: (each.subject, each.topic, each.seed))
        self._suite = suite
        self._probe = probe = Outcome(self.records)
        length_alone = controls.length_alone(tasks, scorecards)

        def doubt(task: TaskHeader, judged: TaskStanding) -> str | None:
            probed = task.label in probe.studies
            return None if probed else controls.doubt(length_alone, task, judged)

        self.standings = revised(rank(tasks, scorecards, doubt), probe.assessments)
        others = [task for task in self.standings.tasks if task.label not in probe.studies]
        unprobed = replace(self.standings, tasks=others)
        self._report = Report(
            standings=self.standings,
            scorecards=self.scorecards,
            scope=Scope.of(suite, tasks) if suite else None,
            notes=notes,
            findings=probe.sentences(self.standings) + findings.sentences(unprobed, length_alone),
            control_tables=findings.control_tables(unprobed),
            length_alone=length_alone | probe.length_alone,
            probed=probe.answers(self.standings),
        )

    @property
    def scores(self) -> "pd.DataFrame":
        """A row for each model, task, seed and condition."""
        return _frame(data.score_sheet(self._report))

    @property
    def items(self) -> "pd.DataFrame":
        """A row for each model, task, seed, condition and test item.

        Stored scores and failed jobs have no predictions, and so no rows. The columns are those
        of `scores` that name the job and the condition, and:

        - `item`, its place in `task.test(condition, seed)`, and `frames`, its length;
        - for labels: `truth`, `predicted`, `correct`, and for a sample of an online model's
          items `settled`, the share of the item from which its answer leads to the end;
        - for trajectories: the mean squared `error`, and the blind predictor's `blind_error`;
        - for a probe: `source`, the item's place in your data, and the number of its `group`.
        """
        return items.item_frame(self.standings, self.records)

    def confusion(self, model: str, task: str, condition: str) -> "pd.DataFrame":
        """How often each class, a row, got each answer, a column. The seeds are summed.

        Parameters
        ----------
        model, task : str
            Their labels, as on the boards. The model was fitted here, and the task has classes.
        condition : str
            The name of one of the task's conditions.
        """
        return items.confusion_frame(self.standings, self.records, model, task, condition)

    @property
    def recognition(self) -> "pd.DataFrame":
        """A row for each online model, task, seed and condition, with its recognition `point`.

        That is the least share of an item by which so many answers have settled on the right
        class that they alone would pass. It is NaN where the model does not pass.
        """
        return _frame(recognition.sheet(self.records))

    @property
    def failures(self) -> list[data.Failure]:
        """The `model`, `task`, `seed` and `error` of each failed or missing job."""
        return data.failures(self.standings)

    def leaderboard(self) -> "pd.DataFrame":
        """A row for each model, best first, with its verdict and each board's score."""
        return _frame(data.leaderboard_sheet(self._report))

    def findings(self) -> list[str]:
        """For tasks over recordings, each model's result in words."""
        return list(self._report.findings)

    def to_dict(self) -> data.Json:
        """The content of leaderboard.json."""
        content = data.leaderboard_json(self._report)
        self._probe.add_to(content)
        return content

    def to_text(self, format: str = "table") -> str:
        """The boards as "table", "json", "csv", "markdown" or "latex"."""
        if format not in markup.FORMATS:
            raise unknown("format", format, markup.FORMATS)
        if format == "json":
            return json.dumps(self.to_dict(), indent=2) + "\n"
        if format == "csv":
            return _csv(data.leaderboard_sheet(self._report))
        return markup.document(self._blocks(), format)

    def to_latex(
        self, rows: Sequence[str] | None = None, top: int | None = None, caption: str | None = None
    ) -> str:
        """One booktabs table for a paper: a row a model, a column a board, and the best in bold.

        Parameters
        ----------
        rows : list of str, optional
            The labels of the models to show. Without it or `top`, all are shown.
        top : int, optional
            Show the best so many too.
        caption : str, optional
            Plain text that opens the caption. The suite and the meaning of the marks follow it.
        """
        return markup.document([paper_table(self._report, rows, top, caption)], "latex")

    def figures(self) -> dict[str, "Figure"]:
        """The page's matplotlib figures: "map", and for example "rhythm/stretch"."""
        from tgbench.reporting import run_page

        return self._probe.figures(self.standings) | run_page.figures(self._report, self.records)

    def save_figures(self, folder: str | Path, format: str = "svg") -> None:
        """Write each figure into `folder`, as "svg", "pdf" or "png"."""
        from tgbench.reporting import style

        style.save_figures(self.figures(), Path(folder), format)

    def report(self, path: str | Path = earlier.PAGE) -> Path:
        """Write the self-contained page, to a file or into a folder, and return its path."""
        from tgbench.reporting import run_page

        path = Path(path, earlier.PAGE) if Path(path).is_dir() else Path(path)
        drawn = self.figures()
        html = run_page.html(self._report, self.records, drawn, self._stamp(), self._subject())
        write_atomically(path, html.encode())
        return path

    def save(self, folder: str | Path) -> None:
        """Write leaderboard.json, scores.csv and report.html into `folder`.

        Reports on other models, tasks or seeds that are there go to its subfolder earlier/.
        """
        folder = Path(folder)
        files = {
            "leaderboard.json": self.to_text("json"),
            "scores.csv": _csv(data.score_sheet(self._report)),
        }
        earlier.keep_earlier(folder, self._subject(), list(files))
        for name, text in files.items():
            write_atomically(folder / name, text.encode())
        page = folder / earlier.PAGE
        if not page.is_file() or self._stamp().encode() not in page.read_bytes():
            self.report(page)

    def save_scores(self, path: str | Path) -> None:
        """Write the scores of the models that were fitted as submissions, for a suite's
        `baselines`: a file each in the folder `path`, or a line each if `path` has a suffix."""
        fitted = [each for each in self.scorecards if not each.stored]
        save_submissions(fitted, self._suite, Path(path))

    def _blocks(self) -> list[Table | str]:
        """A probe's answers and the evidence for them come before its boards."""
        report, studies = self._report, self._probe.studies
        answers: list[Table | str] = [*report.findings, *(each.table for each in report.probed)]
        if report.probed:
            answers.append(TEMPO_LEGEND)
        trained = {task for task, study in studies.items() if study.trained}
        if trained and not self.failures and trained >= {t.label for t in self.standings.tasks}:
            return answers  # the boards are about learning, and would only muddle these
        if not report.probed:
            return tables.blocks(report)
        return [*answers, *tables.blocks(replace(report, findings=()))]

    def _subject(self) -> str:
        scope, tasks = self._report.scope, self.standings.tasks
        jobs = [
            (each.model.label, sorted((cell.task, cell.seed) for cell in each.cells))
            for each in self.scorecards
        ]
        versions = sorted((task.label, task.spec.version) for task in tasks)
        return earlier.subject_of(scope.suite if scope else tasks[0].label, jobs, versions)

    def _stamp(self) -> str:
        """Stands for all that decides the page, which takes longer to draw than a stored run."""
        folder = Path(tables.__file__).parent
        files = sorted([*folder.glob("*.py"), *folder.glob("templates/*")])
        files.append(Path(findings.__file__).with_name("safe_range.py"))
        code = [file.read_bytes() for file in files]
        keys = [record.key for record in self.records]
        return digest(self.scorecards, self.to_text(), keys, code)

    def __repr__(self) -> str:
        return self.to_text()

    def _repr_html_(self) -> str:
        from tgbench.reporting import page

        return page.render("notebook.html", blocks=self._blocks())


def _frame(sheet: data.Sheet) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame(sheet.rows, columns=sheet.columns)


def _csv(sheet: data.Sheet) -> str:
    return csv_text([sheet.columns, *sheet.rows])
