"""What a replication's tables and JSON say."""

from collections import Counter
from collections.abc import Sequence
from typing import TypedDict

from tgbench.replication.weighing import PARTLY, REPLICATED, Verdict
from tgbench.reporting.data import Json
from tgbench.reporting.markup import Table

LEGEND = (
    f"A claim is replicated if at least {REPLICATED:.0%} of the seeds meet its criterion, and "
    f"partly if at least {PARTLY:.0%} do. Measured values are medians over seeds."
)


class Failure(TypedDict):
    experiment: str
    seed: int
    error: str


def overview(verdicts: Sequence[Verdict]) -> Table:
    rows = []
    for verdict in verdicts:
        claim, chosen = verdict.claim, verdict.chosen
        seeds = f"{chosen.passing} of {chosen.seeds}"
        rows.append([claim.id, claim.paper_value, chosen.text, seeds, verdict.status])
    return Table("Claims", ["claim", "paper", "measured", "seeds", "status"], rows)


def failure_table(failures: Sequence[Failure]) -> Table:
    rows = [[each["experiment"], str(each["seed"]), each["error"]] for each in failures]
    return Table("Failed jobs", ["experiment", "seed", "reason"], rows)


def tally(verdicts: Sequence[Verdict]) -> str:
    counts = Counter(verdict.status for verdict in verdicts)
    parts = [f"{counts[status]} {status}" for status in ("replicated", "partly", "not replicated")]
    return f"Claims: {', '.join(parts)}."


def readings_table(verdicts: Sequence[Verdict]) -> Table:
    rows = []
    for verdict in verdicts:
        if len(verdict.readings) == 1:
            continue
        for each in verdict.readings:
            name = f"{each.name} (chosen)" if each is verdict.chosen else each.name
            error, seeds = f"{each.training_error:.3g}", f"{each.passing} of {each.seeds}"
            rows.append([verdict.claim.id, name, error, each.text, seeds])
    return Table("Readings", ["claim", "reading", "training error", "measured", "seeds"], rows)


def as_json(verdict: Verdict) -> Json:
    claim, chosen = verdict.claim, verdict.chosen
    return {
        "id": claim.id,
        "paper": claim.paper,
        "where": claim.where,
        "statement": claim.statement,
        "paper_value": claim.paper_value,
        "criterion": claim.criterion_text,
        "measured": chosen.measured,
        "seeds_passing": chosen.passing,
        "seeds": chosen.seeds,
        "status": verdict.status,
        "reading": chosen.name,
        "readings": [
            {
                "reading": each.name,
                "training_error": each.training_error if each.runs else None,
                "measured": each.measured,
                "seeds_passing": each.passing,
            }
            for each in verdict.readings
        ],
    }
