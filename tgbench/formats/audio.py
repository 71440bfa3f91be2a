"""Sound as log-mel frames. Needs the extra `audio`."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import numpy as np

from tgbench.errors import InputError

if TYPE_CHECKING:
    from soundfile import SoundFile

# Everything is brought to one rate, so that a file's own rate leaves no trace in its frames.
RATE = 8000
WINDOW = 200
HOP = 80
FFT_SIZE = 256
BANDS = 20
LOWEST_HZ = 100
HIGHEST_HZ = 3400
RANGE_DB = 50
LEAST_POWER = 1e-6
# The resampling filter grows with the parts of the two rates that they do not share.
MAX_RESAMPLING = 200_000
# A recorder that writes to a pipe cannot know the size, and puts about 2**31 or 2**32 instead.
UNKNOWN_SIZE = 0x7FFF0000


class BadSound(InputError):
    def __init__(self, file: object, problem: str) -> None:
        super().__init__(f"{file}: {problem}.")
        self.file, self.problem = str(file), problem

    def __reduce__(self) -> tuple[type, tuple[str, str]]:
        return BadSound, (self.file, self.problem)


def log_mel(file: str | Path | BinaryIO) -> np.ndarray:
    """Turn a sound file into frames, as `tgbench probe` does with a folder of WAV files.

    The sound is mixed to mono and resampled to 8 kHz. Needs the extra `audio`.

    Parameters
    ----------
    file : str, Path or binary file
        In any format that `soundfile` reads.

    Returns
    -------
    array of shape (time, 20)
        Every 10 ms, the decimal logarithm of the power in 20 mel bands from 100 to 3,400 Hz,
        with a floor 50 dB below the peak.

    Examples
    --------
    >>> import numpy as np
    >>> import soundfile
    >>> import tgbench
    >>> seconds = np.arange(8000) / 16_000
    >>> soundfile.write("tone.wav", 0.5 * np.sin(2 * np.pi * 1000 * seconds), 16_000)
    >>> frames = tgbench.log_mel("tone.wav")
    >>> frames.shape, int(frames[25].argmax())
    ((51, 20), 9)
    """
    samples = np.pad(waveform(file, RATE), WINDOW // 2)
    windows = np.lib.stride_tricks.sliding_window_view(samples, WINDOW)[::HOP]
    spectra = np.abs(np.fft.rfft(windows * np.hanning(WINDOW), FFT_SIZE)) ** 2
    power = spectra @ _mel_filters()
    # The floor lies above the noise of 16 bits, so that a file's sample format does not show.
    floor = max(power.max() * 10 ** (-RANGE_DB / 10), LEAST_POWER)
    return np.log10(power + floor).round(3)


def waveform(file: str | Path | BinaryIO, rate: int) -> np.ndarray:
    """A file's sound in mono at `rate`: (samples,)."""
    with open_sound(file) as opened:
        sound = opened.read(always_2d=True)
        recorded = opened.samplerate
        if len(sound) < opened.frames or _promises_more(opened):
            raise BadSound(file, "it is cut off, and holds less sound than its header says")
    if not len(sound) or not np.isfinite(sound).all():
        raise BadSound(file, "it holds no sound, or invalid samples")
    if max(rate, recorded) // math.gcd(rate, recorded) > MAX_RESAMPLING:
        raise BadSound(file, f"a sample rate of {recorded:,} Hz cannot be resampled")
    return resampled(mono(sound), recorded, rate)


def resampled(sound: np.ndarray, recorded: int, rate: int) -> np.ndarray:
    if recorded == rate:
        return sound
    from scipy.signal import resample_poly  # slow to import

    return resample_poly(sound, rate, recorded)


def mono(sound: np.ndarray) -> np.ndarray:
    """The mean of (samples, channels), after turning over those that would cancel the loudest."""
    if sound.shape[1] == 1:
        return sound[:, 0]
    if not sound.size:
        return sound.reshape(0)
    loudest = sound[:, np.square(sound).sum(axis=0).argmax()]
    return np.where(loudest @ sound < 0, -sound, sound).mean(axis=1)


@contextmanager
def open_sound(file: str | Path | BinaryIO) -> Iterator["SoundFile"]:
    try:
        import soundfile
    except ImportError:
        raise InputError("Reading sound needs tgbench[audio]: install it.") from None
    try:
        with soundfile.SoundFile(file) as opened:
            yield opened
    except RuntimeError as error:
        problem = getattr(error, "error_string", str(error)).strip(" .")
        raise BadSound(file, f"it is not a readable sound file: {problem}") from None


def _promises_more(opened: "SoundFile") -> bool:
    """libsndfile reads what is left of a WAV file, and only notes the difference in its log."""
    sizes = re.search(r"^data *: *(\d+) \(should be (\d+)\)", opened.extra_info, re.MULTILINE)
    return bool(sizes and int(sizes[2]) + 1 < int(sizes[1]) < UNKNOWN_SIZE)


@cache
def _mel_filters() -> np.ndarray:
    """Triangles, evenly spaced in the logarithm of 700 + Hz: (frequencies, bands)."""
    edges = np.geomspace(700 + LOWEST_HZ, 700 + HIGHEST_HZ, BANDS + 2) - 700
    frequencies = np.fft.rfftfreq(FFT_SIZE, 1 / RATE)
    filters = [np.interp(frequencies, edges[band : band + 3], [0, 1, 0]) for band in range(BANDS)]
    return np.array(filters).T
