"""What a probe's records say of its data, so that its findings can be rebuilt without them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

# What labels depend on: which things happen in turn, their relative durations, or their speed.
LabelCue = Literal["order", "rhythm", "tempo"]

# In a trained model's `predicted`, in place of a class's number.
OUTSIDE = -1
REFUSED = -2

WINDOW_KEPT = ", window kept"  # ends the name of such a condition


@dataclass(frozen=True)
class Study:
    """`found` is the cue that the scores of the `references` show, if they show one, and `given`
    the user's word. `window` is the length of every item, if they have one. `remarks` say what was
    done about the data. `twin` marks the records of the timing twin."""

    trained: bool
    found: LabelCue | None
    given: LabelCue | None
    references: Mapping[str, float]
    sample_rate: float | None
    window: int | None
    remarks: tuple[str, ...]
    twin: bool = False

    @property
    def cue(self) -> LabelCue | None:
        return self.given or self.found
