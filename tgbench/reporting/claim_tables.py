"""What a replication's tables and JSON say."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from tgbench.reporting.markup import Table
from tgbench.scoring.claims import PARTLY, REPLICATED, Verdict

LEGEND = (
    f"A claim is replicated if at least {REPLICATED:.0%} of the seeds meet its criterion, and "
    f"partly if at least {PARTLY:.0%} do. Measured values are medians over seeds."
)


def overview(verdicts: Sequence[Verdict]) -> Table:
    rows = [
        [
            v.claim.id,
            v.claim.paper_value,
            v.chosen.text,
            f"{v.chosen.passing} of {v.chosen.seeds}",
            v.status,
        ]
        for v in verdicts
    ]
    return Table("Claims", ["claim", "paper", "measured", "seeds", "status"], rows)


def failure_table(failures: Sequence[Mapping[str, Any]]) -> Table:
    rows = [list(map(str, failure.values())) for failure in failures]
    return Table("Failed jobs", ["experiment", "seed", "reason"], rows)


def tally(verdicts: Sequence[Verdict]) -> str:
    counts = Counter(verdict.status for verdict in verdicts)
    parts = (f"{counts[status]} {status}" for status in ("replicated", "partly", "not replicated"))
    return f"Claims: {', '.join(parts)}."


def readings_table(verdicts: Sequence[Verdict]) -> Table:
    rows = [
        [
            v.claim.id,
            r.name + " (chosen)" * (r is v.chosen),
            f"{r.training_error:.3g}",
            r.text,
            f"{r.passing} of {r.seeds}",
        ]
        for v in verdicts
        for r in v.readings
        if len(v.readings) > 1
    ]
    return Table("Readings", ["claim", "reading", "training error", "measured", "seeds"], rows)


def as_json(verdict: Verdict) -> dict[str, Any]:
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
