"""What the words of the tables mean. A page explains those that its tables use."""

from collections.abc import Iterable

from tgbench.reporting.tabular import Table
from tgbench.scoring.marks import PASS_MARK

INVARIANCES = {
    "rate": ("Rate-invariant", "survives a change of tempo and still hears rhythm"),
    "interval": ("Interval-invariant", "ignores durations, where only order counts"),
}
COLUMNS = {
    "seen": "the score at the tempos that it was trained on",
    "stretch": "the score at other tempos; stretch 2 is twice as slow, and 0.5 twice as fast",
    "warp": "the score when some parts of an item are made longer, and others shorter",
    "common": "the score on the seeds that all models have, by which they are ranked",
    "95%": "the score's 95% confidence interval",
    "learned": "how many of its fits pass at the trained tempos",
    "seeds learned": "how many seeds pass at the trained tempos",
    "worst task": "its lowest score on a task, at other tempos or under warps",
    "octaves": "the range of tempos that it passes on every task; each octave is a doubling",
    "weights": "how many it trains",
    "copies": "the range of stretches at which it also trained on copies of its items",
    "online": "it is declared that its answer at a frame never depends on later frames",
    "fit (s)": "the seconds that one fit took, on whatever machine ran it, busy or not",
}
VERDICTS = {
    "both": "rate-invariant and interval-invariant",
    "rate": "it passes at trained and at other tempos: on this task, or for a model's own verdict "
    "on every timing task",
    "interval": "it passes at trained tempos, at others and under warps: on this task, or for a "
    "model's own verdict on every order task",
    "neither": "it misses the pass mark on some timing task, and on some order task",
    "stretch only": "it passes at other tempos, but not under warps",
    "none": "it learned the task, but has shown neither invariance on it",
    "not learned": f"it scores under {PASS_MARK} even at the trained tempos",
    "told the tempo": "it is given each item's stretch, so passing shows no invariance",
    "inconclusive": "the evidence cannot carry a verdict; the findings say why",
    "failed": "a job failed or is missing",
    "always above": "its score stays above the threshold at every level",
    "always below": "its score is below the threshold at every level",
    "incomplete": "it was not run on every task of the board",
}
UNSURE = "after a verdict: a 95% interval spans the pass mark, so more evidence could change it"
TIED = "after a rank: paired t tests, with Holm's correction, cannot tell it from the leader"


def terms(tables: Iterable[Table]) -> dict[str, str]:
    """The verdicts, marks and columns that these tables use, each with its meaning."""
    headings: set[str] = set()
    words: set[str] = set()
    for table in tables:
        headings.update(table.header)
        for row in table.rows:
            words.update(cell for h, cell in zip(table.header, row, strict=True) if h != "model")
    found = {word: text for word, text in VERDICTS.items() if {word, f"{word}?"} & words}
    if any(f"{word}?" in words for word in found):
        found["?"] = UNSURE
    if any(word.endswith("=") and word[:-1].isdigit() for word in words):
        found["="] = TIED
    return found | {term: text for term, text in COLUMNS.items() if term in headings | words}
