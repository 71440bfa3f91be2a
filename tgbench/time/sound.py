"""Stretches and warps of waveforms, of shape (samples, channels) or (samples,).

They keep the pitch. The work is done by Signalsmith Stretch (MIT), through python-stretch.
"""

import numpy as np

from tgbench.errors import InputError
from tgbench.time.components import stretch, warp

# Half the library's preset, which is for music. It keeps a word's spectrum better, and its pitch.
BLOCK_SECONDS = 0.06
FADE_SECONDS = 0.01


def stretch_sound(wave: np.ndarray, factor: float, sample_rate: float) -> np.ndarray:
    """Change a sound's tempo, and keep its pitch. It needs the extra `audio`.

    Parameters
    ----------
    wave : array of shape (samples, channels) or (samples,)
        The sound.
    factor : float
        Positive; 2 is twice as long.
    sample_rate : float
        Samples a second.

    Returns
    -------
    array of shape (round(samples * factor), channels)
        At least one sample. It has no axis of channels if `wave` has none.

    Examples
    --------
    >>> import numpy as np, tgbench
    >>> tone = np.sin(2 * np.pi * 440 * np.arange(8000) / 8000)[:, None]
    >>> slow = tgbench.stretch_sound(tone, 2, 8000)
    >>> slow.shape, round(np.abs(np.fft.rfft(slow[:, 0])).argmax() / 2, -1).item()
    ((16000, 1), 440.0)
    """
    length = max(1, round(float(stretch(len(wave), factor))))
    return resize_sound(wave, length, sample_rate)


def warp_sound(
    wave: np.ndarray, factor: float, rng: np.random.Generator, sample_rate: float, segments: int = 4
) -> np.ndarray:
    """Change a sound's rhythm, and keep its pitch, order and length. It needs the extra `audio`.

    Parameters
    ----------
    wave, sample_rate
        As for `stretch_sound`.
    factor, rng, segments
        As for `warp_frames`.

    Returns
    -------
    array of shape (samples, channels)

    Examples
    --------
    >>> import numpy as np, tgbench
    >>> tone = np.sin(2 * np.pi * 440 * np.arange(8000) / 8000)[:, None]
    >>> tgbench.warp_sound(tone, 2, np.random.default_rng(0), 8000).shape
    (8000, 1)
    """
    wave = np.asarray(wave)
    if wave.ndim == 1:
        return warp_sound(wave[:, None], factor, rng, sample_rate, segments)[:, 0]
    before = len(wave) / segments
    after = warp(np.full(segments, before), factor, rng)
    # A segment is cut from the whole sound at its tempo, so that it has no edges of its own.
    whole = {each: stretch_sound(wave, each / before, sample_rate) for each in set(after.tolist())}
    times, starts = np.arange(len(wave)), after.cumsum() - after
    fade = FADE_SECONDS * sample_rate
    begun = [np.clip((times - start) / fade + 0.5, 0, 1) for start in starts[1:]]
    shares = -np.diff([np.ones(len(wave)), *begun, np.zeros(len(wave))], axis=0)
    warped = np.zeros(wave.shape, dtype=np.float32)
    for number, length in enumerate(after.tolist()):
        positions = times + round(number * length - starts[number])
        warped += shares[number][:, None] * whole[length].take(positions, axis=0, mode="clip")
    return warped


def resize_sound(wave: np.ndarray, length: int, sample_rate: float) -> np.ndarray:
    """Play a sound in a given number of samples."""
    wave = np.asarray(wave)
    if wave.ndim == 1:
        return resize_sound(wave[:, None], length, sample_rate)[:, 0]
    factor, block = length / len(wave), max(16, round(BLOCK_SECONDS * sample_rate))
    # The library treats both ends roughly, so those are silence, which is cut off again.
    margin = round(2 * block / min(factor, 1))
    padded = np.pad(wave, ((margin, margin), (0, 0)))
    stretcher = stretcher_class()(0)  # seeded, since slow tempos get random phases
    stretcher.configure(wave.shape[1], block, block // 4)
    stretcher.setTimeFactor(1 / factor)
    # It reads the memory as it lies, whatever the strides.
    played = stretcher.process(np.ascontiguousarray(padded.T, dtype=np.float32))
    start = round(margin * factor)
    return np.array(played[:, start : start + length].T, order="C")


def stretcher_class() -> type:
    try:
        from python_stretch import Signalsmith
    except ImportError:
        raise InputError("Stretching sound needs python-stretch: install tgbench[audio].") from None
    return Signalsmith.Stretch
