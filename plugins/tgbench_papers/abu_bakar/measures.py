"""The numbers that the criteria of claims.yaml speak of."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tgbench import Arrays
from tgbench_papers.abu_bakar.network import winners
from tgbench_papers.identification import Curves
from tgbench_tasks.syllables import Glide

Measured = dict[str, float]

TRAINING_STRINGS = 54


class Token(NamedTuple):
    """`activations` has one more step than `frames`, and a column for each of `outputs`."""

    label: str
    cue: int
    right: bool
    frames: np.ndarray
    activations: np.ndarray
    outputs: list[str]

    @classmethod
    def of(cls, run: Arrays, name: str) -> "Token":
        index = run["tokens"].tolist().index(name)
        start = run["lengths"][:index].sum()
        end = start + run["lengths"][index]
        return cls(
            label=name.partition("-")[0],
            cue=int(run["cues"][index]),
            right=bool(run["right"][index]),
            frames=run["frames"][start:end],
            # Each token before this one has one step more, too.
            activations=run["activations"][start + index : end + index + 1],
            outputs=run["outputs"].tolist(),
        )

    def track(self, output: str) -> np.ndarray:
        return self.activations[:, self.outputs.index(output)]

    @property
    def vowel(self) -> slice:
        """The steady state of a /ba/-/wa/ token."""
        end = len(self.frames) - Glide.final_frames(self.label)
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
    return {"nets that fit": sum(int(run["training correct"]) == TRAINING_STRINGS for run in runs)}


def lead_of_first(first: Arrays, *others: Arrays) -> Measured:
    return {"lead": int(first["correct"]) - max(int(run["correct"]) for run in others)}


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


def errors_of_c(c: Arrays, a: Arrays, b: Arrays) -> Measured:
    return errors(c) | {"net A's": errors(a)["test errors"], "net B's": errors(b)["test errors"]}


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


def early_detector(run: Arrays) -> Measured:
    ba, bad = Token.of(run, "ba-2"), Token.of(run, "bad-2")
    return {
        "mean /b/ in the vowel": min(token.track("b")[token.vowel].mean() for token in (ba, bad)),
        "mean /ba/ in the vowel": ba.track("ba")[ba.vowel].mean(),
        "right": ba.right + bad.right,
    }


def boundary_slope(continuum: str, run: Arrays) -> Measured:
    return {"slope": curves(run, continuum).slope}


def boundary_shifts(run: Arrays) -> Measured:
    """In frames, averaged over the durations at which both boundaries exist."""
    plain, closed = curves(run, "transition"), curves(run, "transition+d")
    without_d, with_d = plain.boundaries, closed.boundaries
    same_cv = np.interp(closed.durations - Glide.FINAL_FRAMES, plain.durations, without_d, np.nan)
    total = _finite_mean(with_d - without_d)
    cv = _finite_mean(with_d - same_cv)
    share = abs(cv / total) if total else np.inf
    return {"shift at equal total": total, "shift at equal CV": cv, "share left at equal CV": share}


def _finite_mean(values: np.ndarray) -> float:
    known = values[np.isfinite(values)]
    return float(known.mean()) if len(known) else np.nan
