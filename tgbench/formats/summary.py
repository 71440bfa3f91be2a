"""Says what was made of a user's data, so that a misreading shows before anything is fitted."""

from collections.abc import Sequence

import numpy as np

from tgbench.contracts.reader import Labelled

MOST_NAMES = 12
LONGEST_NAME = 40


def understood(data: Labelled) -> str:
    """Six lines: the items, classes, channels, rate, lengths and groups."""
    facts = {
        "items": f"{len(data.X):,}",
        "classes": _classes(data),
        "channels": _channels(data),
        "rate": _rate(data),
        "lengths": _lengths(data),
        "groups": _groups(data),
    }
    return "\n".join(f"  {what:<9}{fact}" for what, fact in facts.items())


def shown(name: object) -> str:
    """A user's text, short and without the characters that would steer a terminal."""
    text = str(name)
    if len(text) > LONGEST_NAME:
        text = text[: LONGEST_NAME - 3] + "..."
    return text if text.isprintable() else repr(text)


def listed(names: Sequence[object] | np.ndarray) -> str:
    first = ", ".join(shown(name) for name in names[:MOST_NAMES])
    return first if len(names) <= MOST_NAMES else f"{first} and {len(names) - MOST_NAMES:,} more"


def _classes(data: Labelled) -> str:
    labels, counts = np.unique(data.y, return_counts=True)
    sizes = [f"{label} ({count:,})" for label, count in zip(labels, counts, strict=True)]
    return f"{len(labels):,}: {listed(sizes)}"


def _channels(data: Labelled) -> str:
    if data.waveforms:
        return "1: sound"
    if data.channels:
        return f"{len(data.channels):,}: {listed(data.channels)}"
    return listed(sorted({frames.shape[1] for frames in data.X})) or "none"


def _rate(data: Labelled) -> str:
    if data.rate:
        return f"{data.rate:,.6g} Hz"
    if data.step:
        return f"not known: times go up by {data.step:.6g}, in a unit that is not named"
    return "not known"


def _lengths(data: Labelled) -> str:
    if not data.X:
        return "none"
    lengths = [len(frames) for frames in data.X]
    ends = sorted({min(lengths), max(lengths)})
    text = " to ".join(f"{end:,}" for end in ends) + (" samples" if data.waveforms else " frames")
    if data.rate:
        text += f" ({' to '.join(f'{end / data.rate:.3g}' for end in ends)} s)"
    return text


def _groups(data: Labelled) -> str:
    if data.groups is None:
        return "none"
    names = np.unique(data.groups)
    return f"{len(names):,}: {listed(names)}"
