"""The conditions under which recordings are tested, and how an item is played under each."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from tgbench.contracts.study import WINDOW_KEPT
from tgbench.contracts.task import Condition
from tgbench.time.frames import resample, sample_at, stretch_frames, warp_frames
from tgbench.time.sound import resize_sound, warp_sound

# What stands beside an item that no longer fills its window, as a mode of `np.pad`.
Fill = Literal["reflect", "edge", "constant"]

SPLICES = {"slow-normal": (2, 1), "normal-slow": (1, 2)}
SHIFT = Condition("half-sample shift", "control")
AT_REST = 1 / 3  # of the usual movement


def round_trip(stretch: float) -> Condition:
    return Condition(f"{stretch:g} and back", "control", stretch)


def window_kept(stretch: float) -> Condition:
    """It cuts or adds signal, so no board ranks it."""
    return Condition(f"stretch {stretch:g}{WINDOW_KEPT}", "control", stretch)


def middle_alone(stretch: float) -> Condition:
    """The control of `window_kept`: as much of the window cut, or filled, at the recorded tempo."""
    return Condition(f"middle {_share(stretch):.0%} alone", "control")


@dataclass(frozen=True)
class Playback:
    """With a `sample_rate` the items are waveforms. With a `fill` they are windows of one length,
    and are also played with that length kept."""

    stretches: Sequence[float]
    warps: Sequence[float] = ()
    splices: bool = False
    sample_rate: float | None = None
    fill: Fill | None = None

    @property
    def conditions(self) -> tuple[Condition, ...]:
        conditions = list(Condition.series([1], self.stretches, self.warps))
        if self.splices:
            conditions += [Condition(name, "warp") for name in SPLICES]
        if self.sample_rate:
            conditions += map(round_trip, self.stretches)
        else:
            # Slowing frames down loses no signal, so only speeding up needs a round trip.
            conditions += [SHIFT, *(round_trip(each) for each in self.stretches if each < 1)]
        if self.fill:
            conditions += map(window_kept, self.stretches)
            conditions += dict.fromkeys(map(middle_alone, self.stretches))
        return tuple(conditions)

    def play(
        self, X: Sequence[np.ndarray], condition: Condition, rngs: Iterable[np.random.Generator]
    ) -> list[np.ndarray]:
        """`rngs` has a generator for each item. Only warps draw on it."""
        pairs = zip(X, rngs, strict=False)
        if condition.warp and self.sample_rate:
            return [warp_sound(wave, condition.warp, rng, self.sample_rate) for wave, rng in pairs]
        if condition.warp:
            return [warp_frames(frames, condition.warp, rng) for frames, rng in pairs]
        if self.sample_rate:
            return [self._played(wave, condition) for wave in X]
        # Frames of one length are played as the channels of one item, which is far quicker.
        by_length = defaultdict(list)
        for number, frames in enumerate(X):
            by_length[len(frames)].append(number)
        played: dict[int, np.ndarray] = {}
        for numbers in by_length.values():
            joined = self._played(np.hstack([X[number] for number in numbers]), condition)
            items = joined.reshape(len(joined), len(numbers), -1).swapaxes(0, 1)
            played.update(zip(numbers, np.ascontiguousarray(items), strict=True))
        return [played[number] for number in range(len(X))]

    def in_window(self, item: np.ndarray, stretch: float) -> np.ndarray:
        """At another tempo, as seen through the same window."""
        return self._centred(self._stretched(item, stretch), len(item))

    def cut_as_for(self, item: np.ndarray, stretch: float) -> np.ndarray:
        middle = self._centred(item, max(1, round(_share(stretch) * len(item))))
        return self._centred(middle, len(item))

    def _played(self, item: np.ndarray, condition: Condition) -> np.ndarray:
        if condition.kind == "seen" and self.sample_rate:
            return item.copy()
        if condition.name in SPLICES:
            halves = zip(np.array_split(item, 2), SPLICES[condition.name], strict=True)
            return np.concatenate([stretch_frames(half, factor) for half, factor in halves])
        if condition == SHIFT:
            return sample_at(item, np.arange(len(item)) + 0.5)
        if condition.stretch is None:
            stretch = next(each for each in self.stretches if middle_alone(each) == condition)
            return self.cut_as_for(item, stretch)
        if condition == window_kept(condition.stretch):
            return self.in_window(item, condition.stretch)
        stretched = self._stretched(item, condition.stretch)
        return self._resized(stretched, len(item)) if condition.kind == "control" else stretched

    def _stretched(self, item: np.ndarray, stretch: float) -> np.ndarray:
        return self._resized(item, max(1, round(stretch * len(item))))

    def _resized(self, item: np.ndarray, length: int) -> np.ndarray:
        if self.sample_rate:
            return resize_sound(item, length, self.sample_rate)
        return resample(item, length)

    def _centred(self, item: np.ndarray, length: int) -> np.ndarray:
        before = abs(len(item) - length) // 2
        if len(item) >= length:
            return item[before : before + length]
        widths = ((before, length - len(item) - before), (0, 0))
        return np.pad(item, widths, self.fill or "edge")


def fill_for(X: Sequence[np.ndarray], waveforms: bool) -> Fill | None:
    """None unless the items have one length. Those that begin and end at rest get more rest. Any
    others are cut from something that goes on, for which their mirror image stands in."""
    if len({len(item) for item in X}) > 1:
        return None
    sample = X[:: 1 + len(X) // 200]
    if waveforms:
        movement = [resample(np.abs(item[:: 1 + len(item) // 2000]), 20) for item in sample]
    else:
        movement = [np.abs(np.diff(resample(item, 21), axis=0)) for item in sample]
    over_time = np.mean(movement, axis=(0, 2))
    if over_time[[0, 1, -2, -1]].mean() > AT_REST * over_time.mean():
        return "reflect"
    return "constant" if waveforms else "edge"


def _share(stretch: float) -> float:
    return round(min(stretch, 1 / stretch), 2)
