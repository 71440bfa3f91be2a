"""What the formats share in making items: their padding, their time steps and their labels."""

from collections.abc import Sequence

import numpy as np

from tgbench.formats.limits import check_label_length


def without_padding(frames: np.ndarray) -> np.ndarray:
    """The frames before the NaN that fill a short item up. A copy, so the padding can be freed."""
    filled = np.flatnonzero(~np.isnan(frames).all(axis=1))
    length = filled[-1] + 1 if len(filled) else 0
    return frames[:length].copy(order="K")


def uneven_step(times: np.ndarray, usual: float) -> int | None:
    """The first frame that does not follow the one before by about the usual step."""
    even = np.abs(np.diff(times) - usual) < usual / 2
    if even.all():
        return None
    return int(even.argmin()) + 1


def label_array(place: str, labels: Sequence[object]) -> np.ndarray:
    """Labels or groups as an array, unless a long one would make that too large."""
    lengths = [len(label) for label in labels if isinstance(label, str | bytes)]
    check_label_length(place, len(labels), max(lengths, default=0))
    return np.array(labels)
