"""How the generated tasks play their durations."""

from collections.abc import Sequence

import numpy as np

import tgbench


def jittered(durations: np.ndarray, jitter: float, rng: np.random.Generator) -> np.ndarray:
    """Each is lengthened by up to `jitter` of itself."""
    return durations * (1 + jitter * rng.random(len(durations)))


def played(
    durations: np.ndarray, phrases: Sequence[int], tempo: tgbench.Tempo, rng: np.random.Generator
) -> np.ndarray:
    """The durations at `tempo`. `phrases` counts the components that a warp moves together.

    Over many single components a warp's changes cancel out, and a model with no interval
    invariance would pass.
    """
    if not tempo.warp or not phrases:
        return tempo.apply(durations, rng)
    phrase_starts = np.cumsum(phrases) - phrases
    phrase_durations = np.add.reduceat(durations, phrase_starts)
    factors = tempo.apply(phrase_durations, rng) / phrase_durations
    return durations * factors.repeat(phrases)


def quarters(components: int) -> list[int]:
    """Four phrases of about equal size."""
    return [len(part) for part in np.array_split(np.arange(components), 4)]


def own_stretch(spread: float, rng: np.random.Generator) -> float:
    """A factor from 1 / spread to spread, as likely below 1 as above."""
    return spread ** rng.uniform(-1, 1)
