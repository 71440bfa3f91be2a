"""`tgbench replicate`: runs the experiments behind claims, and reports on each claim."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tgbench import registry
from tgbench.contracts.claim import Claim
from tgbench.contracts.record import Record
from tgbench.errors import unknown
from tgbench.reporting import claim_tables, markup, page
from tgbench.results import FORMATS, save_figures
from tgbench.running.execution import Settings, execute
from tgbench.running.jobs import Call, Job
from tgbench.running.planning import provenance, seed_list
from tgbench.running.program import Program
from tgbench.running.store import write_atomically
from tgbench.scoring.claims import Verdict, weigh

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True, repr=False)
class Replication:
    verdicts: Sequence[Verdict]
    records: Sequence[Record]
    provenance: Mapping[str, str]

    @property
    def failures(self) -> list[dict[str, Any]]:
        failed = (record for record in self.records if record.error)
        return [{"experiment": r.model, "seed": r.seed, "error": r.error} for r in failed]

    def to_dict(self) -> dict[str, Any]:
        return {"claims": list(map(claim_tables.as_json, self.verdicts)), "failures": self.failures}

    def to_text(self, format: str = "table") -> str:
        if format not in FORMATS:
            raise unknown("format", format, FORMATS)
        if format == "json":
            return json.dumps(self.to_dict(), indent=2) + "\n"
        overview, readings = (
            claim_tables.overview(self.verdicts),
            claim_tables.readings_table(self.verdicts),
        )
        if format == "csv":
            return markup.csv_text([overview.header, *overview.rows])
        tables = [
            table
            for table in (overview, readings, claim_tables.failure_table(self.failures))
            if table.rows
        ]
        return markup.document(
            [*tables, claim_tables.tally(self.verdicts), claim_tables.LEGEND], format
        )

    def figures(self) -> dict[str, "Figure"]:
        from tgbench.reporting import style

        drawn = {}
        with style.styled():
            for verdict in self.verdicts:
                for name, draw in verdict.claim.figures.items() if verdict.chosen.runs else ():
                    drawn[name] = style.canvas(8, 3)
                    draw(drawn[name], verdict.chosen.runs)
        return drawn

    def save(self, folder: str | Path) -> None:
        """Write claims.json, report.html and figures/."""
        write_atomically(Path(folder, "claims.json"), self.to_text("json").encode())
        figures = self.figures()
        save_figures(figures, Path(folder, "figures"), "png")
        html = page.render(
            "claims.html",
            verdicts=self.verdicts,
            overview=claim_tables.overview(self.verdicts),
            readings_table=claim_tables.readings_table,
            tally=claim_tables.tally(self.verdicts),
            legend=claim_tables.LEGEND,
            figures=figures,
            failures=self.failures and claim_tables.failure_table(self.failures),
            provenance=self.provenance,
            libraries={k: v for r in self.records for k, v in r.about["libraries"].items()},
        )
        write_atomically(Path(folder, "report.html"), html.encode())

    def __repr__(self) -> str:
        return self.to_text()


def replicate(
    which: str | None = None,
    seeds: int | Iterable[int] = 10,
    *,
    readings: bool = False,
    **settings: Any,
) -> Replication:
    """Test one claim, a paper's, or all. With `readings`, try each reading of the text that a
    claim lists. `settings` are the keyword arguments of `tgbench.run`."""
    how = Settings(**{"out": "results/replicate", **settings})
    replication = evaluate_claims(which, seeds, readings, how, "tgbench.replicate() from Python")
    if how.out is not None:
        replication.save(how.out)
    return replication


def evaluate_claims(
    which: str | None, seeds: int | Iterable[int], readings: bool, settings: Settings, command: str
) -> Replication:
    numbers, claims = seed_list(seeds), _select(which)
    if not readings:
        claims = [replace(c, readings=dict(list(c.readings.items())[:1])) for c in claims]
    experiments = {
        each.name: (claim.paper, each)
        for claim in claims
        for reading in claim.readings.values()
        for each in reading
    }
    programs = {n: Program.of(partial(e.function, **e.params)) for n, (_, e) in experiments.items()}
    jobs = (
        Job(
            name,
            experiments[name][0],
            Call(program, seed, {}),
            about={"libraries": program.libraries},
        )
        for seed in numbers
        for name, program in programs.items()
    )
    records = execute(jobs, len(numbers) * len(programs), settings)
    arrays = {(record.model, record.seed): record.arrays for record in records}
    verdicts = [weigh(claim, arrays, numbers) for claim in claims]
    return Replication(verdicts, records, provenance(command))


def _select(which: str | None) -> list[Claim]:
    claims = registry.claims()
    chosen = [claim for claim in claims.values() if which in (None, claim.id, claim.paper)]
    if not chosen:
        raise unknown("paper or claim", which, {*claims, *(c.paper for c in claims.values())})
    return chosen
