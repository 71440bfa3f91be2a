"""Sequences that come as arrays or lists, from Python or from a reader."""

import math
from collections.abc import Iterable, Iterator, Sequence, Sized
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from tgbench.contracts.reader import Labelled
from tgbench.errors import InputError
from tgbench.formats.audio import mono
from tgbench.formats.items import without_padding
from tgbench.formats.labels import label_array
from tgbench.formats.limits import (
    Budget,
    check_items,
    check_label_length,
    check_sound,
    check_values,
)


def from_arrays(
    X: Iterable[ArrayLike],
    y: ArrayLike,
    groups: ArrayLike | None = None,
    channels_first: bool | None = None,
    name: str = "X",
    *,
    sample_rate: float | None = None,
) -> Labelled:
    """Check and copy a user's items, each (time,) or (time, channels), padded with NaN or not.

    Errors call them `name`. Items are converted one at a time and counted as they come, so what
    is too large is refused before it takes more memory than what is allowed. With `sample_rate`
    they are sound, and become mono waveforms.
    """
    is_sound = sample_rate is not None
    if is_sound:
        check_positive("The sample rate", sample_rate)
    items, places = [], []
    budget = Budget()
    all_wide = True
    for index, given in enumerate(_each_item(X, name)):
        place = f"{name}[{index}]"
        values = _samples(given, place, name) if is_sound else _numbers(given, place, name)
        if index == 0:
            first_shape = values.shape
        all_wide = all_wide and values.ndim == 2 and values.shape[1] > values.shape[0]
        if values.ndim == 1:
            values = values[:, None]
        elif channels_first:
            values = values.T
        frames = without_padding(values)
        if is_sound:
            frames = mono(frames)[:, None]
            budget.add_waveform(place, len(frames))
        else:
            budget.add_item(place, frames.shape[0], frames.shape[1])
        items.append(frames)
        places.append(place)
    if channels_first is None and items and all_wide:
        raise InputError(
            f"{places[0]} has shape {first_shape}: more channels than frames. Say which axis "
            "is time: --channels-first or --time-first, in Python channels_first=True or False."
        )
    labels = _one_for_each(y, len(items), name, "labels")
    members = None if groups is None else _one_for_each(groups, len(items), name, "groups")
    return Labelled(items, labels, places, members, rate=sample_rate, waveforms=is_sound)


def check_positive(what: str, value: object) -> None:
    if not isinstance(value, Real) or isinstance(value, bool) or not 0 < float(value) < math.inf:
        raise InputError(f"{what} must be a number above 0, not {value!r}.")


def check_labels(shape: tuple[int, ...], dtype: np.dtype, items: int, name: str, what: str) -> None:
    """Refuse labels or groups by their shape and type alone."""
    if shape != (items,):
        raise InputError(f"{name} has {items} items, but the {what} have shape {shape}.")
    if dtype.kind == "V":
        raise InputError(f"{name}: its {what} must be numbers or text.")
    if dtype.kind == "S":
        check_label_length(name, items, dtype.itemsize)
    if dtype.kind == "U":
        check_label_length(name, items, dtype.itemsize // np.dtype("U1").itemsize)


def not_numbers(name: str) -> InputError:
    return InputError(f"{name} must hold one array of numbers for each item.")


def _each_item(X: Iterable[ArrayLike], name: str) -> Iterator[ArrayLike]:
    try:
        if isinstance(X, Sized):
            check_items(name, len(X))
        # A DataFrame would give its columns' names.
        return iter(X.to_numpy() if hasattr(X, "to_numpy") else X)
    except TypeError:
        raise not_numbers(name) from None


def _numbers(item: ArrayLike, place: str, name: str) -> np.ndarray:
    check_values(place, _size(item))
    return _converted(item, np.float64, place, name)


def _samples(item: ArrayLike, place: str, name: str) -> np.ndarray:
    check_sound(place, _size(item))
    # Scaling them here could scale them twice, in a model that expects whole numbers.
    if isinstance(item, np.ndarray) and item.dtype.kind in "iu":
        raise InputError(f"{place} holds {item.dtype}. Scale the sound to floats from -1 to 1.")
    return _converted(item, np.float32, place, name)


def _size(item: ArrayLike) -> int:
    """An axis of length 0 must not hide a long one."""
    return math.prod(max(1, length) for length in _shape(item))


def _converted(item: ArrayLike, dtype: type, place: str, name: str) -> np.ndarray:
    try:
        values: np.ndarray = np.asarray(item, dtype=dtype)
    except (TypeError, ValueError, OverflowError):
        raise not_numbers(name) from None
    if values.ndim not in (1, 2):
        raise InputError(f"{place} has shape {values.shape}, not (time,) or (time, channels).")
    return values


def _shape(given: Any, depth: int = 0) -> tuple[int, ...]:
    """Like `np.shape`, but nested lists are measured by their first entries, and never built."""
    too_deep = depth > 64  # for numpy too; a list may hold itself
    if too_deep or isinstance(given, str | bytes | int | float):
        return ()
    if not isinstance(given, Sequence):
        return tuple(np.shape(given))
    if not given:
        return (0,)
    return (len(given), *_shape(given[0], depth + 1))


def _one_for_each(given: ArrayLike, items: int, name: str, what: str) -> np.ndarray:
    dtype = given.dtype if isinstance(given, np.ndarray) else np.dtype(object)
    check_labels(_shape(given), dtype, items, name, what)
    values = np.asarray(given, dtype=object).tolist()
    if any(_shape(value) != () for value in values):
        raise InputError(f"{name}: its {what} must be numbers or text.")
    labels = label_array(name, values)
    if labels.dtype.hasobject or any(_is_nan(value) for value in values):
        raise InputError(f"{name}: some of its {what} are missing.")
    if labels.dtype.kind == "S":
        return np.char.decode(labels, "utf-8", "replace")
    return labels


def _is_nan(value: object) -> bool:
    return isinstance(value, float | np.floating) and math.isnan(value)
