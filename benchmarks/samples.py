"""Made-up recordings, and files of them, for timing."""

from pathlib import Path

import numpy as np
import pandas as pd
import soundfile

SAMPLE_RATE = 16000


def walks(items: int) -> tuple[np.ndarray, np.ndarray]:
    """Random walks of 100 frames and 3 channels, which drift up in one class."""
    labels = np.arange(items) % 2
    steps = np.random.default_rng(0).normal(size=(items, 100, 3)) + labels[:, None, None] / 2
    return steps.cumsum(axis=1).round(4), labels


def long_table(items: int) -> pd.DataFrame:
    X, labels = walks(items)
    table = pd.DataFrame(X.reshape(-1, 3), columns=["x", "y", "z"])
    times = np.tile(np.arange(100) / 50, items)
    return table.assign(id=np.arange(items).repeat(100), label=labels.repeat(100), time=times)


def write_sensor_files(folder: Path, items: int) -> None:
    for (item, label), rows in long_table(items).groupby(["id", "label"]):
        (folder / f"class-{label}").mkdir(parents=True, exist_ok=True)
        rows[["time", "x", "y", "z"]].to_csv(folder / f"class-{label}/{item}.csv", index=False)


def tone(seconds: float, hertz: float, seed: int = 0) -> np.ndarray:
    times = np.arange(round(seconds * SAMPLE_RATE)) / SAMPLE_RATE
    noise = np.random.default_rng(seed).normal(0, 0.02, len(times))
    return (np.sin(2 * np.pi * hertz * times) / 2 + noise).astype(np.float32)


def write_sounds(folder: Path, items: int) -> None:
    for item in range(items):
        name, hertz = ("high", 900) if item % 2 else ("low", 300)
        (folder / name).mkdir(parents=True, exist_ok=True)
        wave = tone(0.4 + item % 7 / 30, hertz, item)
        soundfile.write(folder / name / f"{item}.wav", wave, SAMPLE_RATE)
