"""The numbers that the criteria of claims.yaml speak of."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tgbench import Arrays
from tgbench_papers.abu_bakar.held_out import NAMED
from tgbench_papers.abu_bakar.network import LEAD, winners
from tgbench_papers.identification import Curves
from tgbench_tasks.syllables import Glide

Measured = dict[str, float]


class Token(NamedTuple):
    """`activations` has one more step than `frames`, and a column for each of `outputs`."""

    label: str
    cue: int
    final_frames: int
    heard: str
    frames: np.ndarray
    activations: np.ndarray
    outputs: list[str]

    @classmethod
    def of(cls, run: Arrays, name: str) -> "Token":
        index = run["tokens"].tolist().index(name)
        start = run["lengths"][:index].sum()
        end = start + run["lengths"][index]
        label = name.partition("-")[0]
        return cls(
            label=label,
            cue=int(run["cues"][index]),
            final_frames=int(run["final frames"]) if label.endswith("d") else 0,
            heard=str(run["heard"][index]),
            frames=run["frames"][start:end],
            # Each token before this one has one step more, too.
            activations=run["activations"][start + index : end + index + 1],
            outputs=run["outputs"].tolist(),
        )

    @property
    def right(self) -> bool:
        return self.heard == self.label

    def track(self, output: str) -> np.ndarray:
        return self.activations[:, self.outputs.index(output)]

    @property
    def vowel(self) -> slice:
        """The steady state of a /ba/-/wa/ token."""
        end = len(self.frames) - self.final_frames
        return slice(Glide.PREVOICING_FRAMES + self.cue, end)

    @property
    def after_vowel(self) -> slice:
        return slice(self.vowel.stop, self.vowel.stop + 2)


def curves(run: Arrays, continuum: str) -> Curves:
    return Curves(
        run[f"{continuum} durations"], run[f"{continuum} cues"], run[f"{continuum} responses"]
    )


def table_row(run: Arrays) -> Measured:
    return {"correct": int(run["correct"]), "on time": int(run["on time"])}


def nets_that_fit(*runs: Arrays) -> Measured:
    fitted = [run for run in runs if run["fitted"]]
    return {
        "nets that fit": len(fitted),
        "without Adam": sum(not run["used Adam"] for run in fitted),
    }


def first_fitted(first: Arrays, *others: Arrays) -> bool:
    return bool(first["fitted"])


def lead_of_first(first: Arrays, *others: Arrays) -> Measured:
    return {"lead": int(first["correct"]) - max(int(run["correct"]) for run in others)}


def larger_against_smaller(*runs: Arrays) -> Measured:
    """The runs are each net with 30 hidden units, then with 36."""
    smaller, larger = _total("correct", runs[0::2]), _total("correct", runs[1::2])
    return {"with 30": smaller, "with 36": larger, "lead": larger - smaller}


def lag_of_b(*runs: Arrays) -> Measured:
    """How far net B's totals lie below the worse of the others'. The runs go A, B, C, A, ..."""
    lags: Measured = {}
    for count in ("correct", "on time"):
        a, b, c = (_total(count, runs[first::3]) for first in range(3))
        lags[f"fewer {count}"] = min(a, c) - b
    return lags


def _total(count: str, runs: Sequence[Arrays]) -> int:
    return sum(int(run[count]) for run in runs)


def harder_second(*runs: Arrays) -> Measured:
    """The runs are each net on version X, then on version Y."""
    correct = np.array([run["correct"] for run in runs])
    on_x, on_y = correct[0::2], correct[1::2]
    return {"nets worse on Y": (on_y < on_x).sum()}


def revocation(run: Arrays) -> Measured:
    steps = run["113322 winners"].tolist()
    return {
        "113 at step 3": steps[2] == "113",
        "revoked at step 4": steps[3] != "113",
        "132 from step 5": set(steps[4:]) == {"132"},
    }


def errors(run: Arrays) -> Measured:
    wrong, held_out = ~run["right"], run["held out"]
    return {"training errors": wrong[~held_out].sum(), "test errors": wrong[held_out].sum()}


def overlap_errors(run: Arrays) -> Measured:
    """The chapter does not say when it read these nets, so the last blank frame is shown too."""
    wrong_later = ~run["right later"] & run["held out"]
    return errors(run) | {"at the last blank": wrong_later.sum()}


def sizes_without_error(*runs: Arrays) -> Measured:
    return {"sizes without an error": sum(bool(run["right"].all()) for run in runs)}


def sizes_failing_pi_2(*runs: Arrays) -> Measured:
    """Of those that have learned the training tokens. A net may fail by naming no class."""
    tokens = [Token.of(run, "pi-2") for run in runs if not errors(run)["training errors"]]
    return {
        "sizes that fail it": sum(not token.right for token in tokens),
        "by calling it /bi/": sum(token.heard == "bi" for token in tokens),
    }


def glide_errors(run: Arrays) -> Measured:
    named = [Token.of(run, f"{label}-{rate}") for label, rate in NAMED.items()]
    return errors(run) | {"among the 4 named": sum(not token.right for token in named)}


def errors_by_size(sixty: Arrays, thirty: Arrays, thirty_with_adam: Arrays) -> Measured:
    runs = {"with 60": sixty, "with 30": thirty, "with 30 and Adam": thirty_with_adam}
    return {f"training errors {name}": errors(run)["training errors"] for name, run in runs.items()}


def tokens_right(names: Sequence[str], run: Arrays) -> Measured:
    return {"right": sum(Token.of(run, name).right for name in names)}


def decided_by_cue(names: Sequence[str], run: Arrays) -> Measured:
    """Over the named tokens, or all: the right class wins from two frames after the cue on."""
    decided = []
    for name in names or run["tokens"].tolist():
        token = Token.of(run, name)
        after_cue = winners(token.activations)[token.cue + 1 :]
        decided.append((after_cue == token.outputs.index(token.label)).all())
    return {"share decided by the cue": float(np.mean(decided))}


def reversals(run: Arrays) -> Measured:
    token = Token.of(run, "pi-2")
    lead = token.track("pi") - token.track("bi")
    return {
        "pi first": lead[token.cue - 1] > 0,
        "then bi": lead[token.cue : -1].min() < 0,
        "pi wins": token.right,
    }


def late_detector(run: Arrays) -> Measured:
    tokens = [Token.of(run, name) for name in ("wa-2", "wad-4")]
    return {
        "mean /w/ in the vowel": max(token.track("w")[token.vowel].mean() for token in tokens),
        "/w/ after it": min(token.track("w")[token.after_vowel].max() for token in tokens),
    }


def overlap_pattern(run: Arrays) -> Measured:
    """Over all tokens whose transition lies in the range that /b/ and /w/ share."""
    tokens = [Token.of(run, name) for name in run["tokens"].tolist()]
    longest_b = max(token.cue for token in tokens if token.label.startswith("b"))
    shortest_w = min(token.cue for token in tokens if token.label.startswith("w"))
    overlapping = [token for token in tokens if shortest_w <= token.cue <= longest_b]
    undecided = [token for token in overlapping if not _known_after_vowel(token)]
    early = [
        token for token in overlapping if token.label.startswith("w") and not _shoots_up(token)
    ]
    off_pattern = {(token.label, token.cue) for token in undecided + early}
    return {
        "tokens": len(overlapping),
        "off the pattern": len(off_pattern),
        "unknown after the vowel": len(undecided),
        "/w/ without a rise": len(early),
    }


def _known_after_vowel(token: Token) -> bool:
    return token.track(token.label[0])[token.after_vowel].max() > 0.5


def _shoots_up(token: Token) -> bool:
    detector = token.track("w")
    return detector[token.after_vowel].max() - detector[token.vowel].mean() >= LEAD


def early_detector(run: Arrays) -> Measured:
    ba, bad = Token.of(run, "ba-2"), Token.of(run, "bad-2")
    return {
        "mean /b/ in the vowel": min(token.track("b")[token.vowel].mean() for token in (ba, bad)),
        "mean /ba/ in the vowel": ba.track("ba")[ba.vowel].mean(),
        "right": ba.right + bad.right,
    }


def boundary_slope(continuum: str, run: Arrays) -> Measured:
    """The rise is in frames, from the shortest syllable to the longest."""
    found = curves(run, continuum)
    return {"slope": found.slope, "rise": found.slope * np.ptp(found.durations)}


def boundary_shifts(run: Arrays) -> Measured:
    """In frames, averaged over the durations at which both boundaries exist."""
    plain, closed = curves(run, "transition"), curves(run, "transition+d")
    without_d, with_d = plain.boundaries, closed.boundaries
    same_cv = np.interp(closed.durations - run["final frames"], plain.durations, without_d, np.nan)
    total = _finite_mean(with_d - without_d)
    cv = _finite_mean(with_d - same_cv)
    share = abs(cv / total) if total else np.inf
    return {"shift at equal total": total, "shift at equal CV": cv, "share left at equal CV": share}


def _finite_mean(values: np.ndarray) -> float:
    known = values[np.isfinite(values)]
    return float(known.mean()) if len(known) else np.nan
