"""What the formats share in making items: their padding, and leaving out the hopeless ones."""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from tgbench.contracts.reader import Labelled
from tgbench.errors import InputError

MOST_REASONS = 5

log = logging.getLogger("tgbench")


class Hopeless(Exception):
    """An item cannot be used. The message says why, and ends without a full stop."""


def without_padding(frames: np.ndarray) -> np.ndarray:
    """The frames before the NaN that fill a short item up. A copy, so the padding can be freed."""
    filled = np.flatnonzero(~np.isnan(frames).all(axis=1))
    length = filled[-1] + 1 if len(filled) else 0
    return frames[:length].copy(order="K")


def report_left_out(
    problems: Mapping[int, str], places: Sequence[str], sizes: np.ndarray | None = None
) -> None:
    """Count the items that are left out, by reason.

    If they are half of the data, by number or by `sizes`, it is the reading that is wrong.
    """
    if not problems:
        return
    reasons = Counter(problems.values()).most_common(MOST_REASONS)
    examples = {reason: places[index] for index, reason in sorted(problems.items(), reverse=True)}
    sizes = np.ones(len(places)) if sizes is None else sizes
    total = f"{len(problems):,} of {len(places):,} items"
    if 2 * sizes[list(problems)].sum() >= sizes.sum():
        reason = reasons[0][0]
        raise InputError(f"{examples[reason]}: {reason}. In all, {total} cannot be used.")
    lines = [f"  {count:,} like {examples[reason]}: {reason}." for reason, count in reasons]
    log.warning("%s are left out:\n%s", total, "\n".join(lines))


def leave_out(
    data: Labelled, problems: Mapping[int, str], sizes: np.ndarray | None = None
) -> Labelled:
    if not problems:
        return data
    report_left_out(problems, data.places, sizes)
    return subset(data, [index for index in range(len(data.X)) if index not in problems])


def subset(data: Labelled, indices: Sequence[int] | np.ndarray) -> Labelled:
    """An index may come several times."""
    chosen = np.array(indices, dtype=int)
    return replace(
        data,
        X=[data.X[index] for index in indices],
        y=data.y[chosen],
        places=[data.places[index] for index in indices],
        groups=None if data.groups is None else data.groups[chosen],
    )
