"""Generated data whose labels depend on a known thing, and ways to probe them."""

import numpy as np
from scipy.ndimage import gaussian_filter1d

import tgbench
from support import by_model

RATE = 16_000


def probe(models, X, y, **options):
    return tgbench.probe(models, X, y, **{"out": None, "jobs": 1, "seeds": 1} | options)


def row(results, model=None, task="data"):
    """A model's entry for a task in the JSON; by default, that of the only model."""
    rows = by_model(results.to_dict())
    (only,) = [rows[model]] if model else rows.values()
    return only["tasks"][task]


def smooth_noise(rng, frames):
    return gaussian_filter1d(rng.normal(0, 4, frames), 2).round(2)[:, None]


def noise(items=93, seed=0):
    rng = np.random.default_rng(seed)
    return [smooth_noise(rng, 40) for _ in range(items)], np.resize(["a", "b"], items)


def gaits(items=90, slower=1):
    """Windows of one length, whose classes differ in tempo alone."""
    rng, y = np.random.default_rng(0), np.resize(["walk", "jog"], items)
    X = []
    for label in y:
        period = slower * rng.uniform(0.95, 1.05) * (32 if label == "walk" else 16)
        wave = np.sin(2 * np.pi * (np.arange(64) / period + rng.random()))
        X.append((wave + rng.normal(0, 0.05, 64)).round(2)[:, None])
    return X, y


def typists(items=90):
    """Five key presses, whose spacing is the label."""
    rng, y = np.random.default_rng(0), np.resize(["ann", "bob"], items)
    X = []
    for label in y:
        gaps = np.array([10, 30, 10, 30] if label == "ann" else [30, 10, 30, 10])
        presses = 3 + np.cumsum([0, *gaps * rng.uniform(0.8, 1.5) * rng.uniform(0.9, 1.1, 4)])
        X.append(np.bincount(presses.astype(int), minlength=int(presses[-1]) + 4)[:, None] * 1.0)
    return X, y


def routes(items=90):
    """Three levels in one of two orders, each held for any time."""
    rng, y = np.random.default_rng(0), np.resize(["high first", "low first"], items)
    X = []
    for label in y:
        levels = [0, 1, -1, 0] if label == "high first" else [0, -1, 1, 0]
        frames = np.repeat(levels, rng.integers(10, 30, 4))
        X.append((frames + rng.normal(0, 0.05, len(frames)))[:, None])
    return X, y


def overlapping(recordings=20, hop=2):
    """Six windows of each recording, whose label means nothing."""
    rng = np.random.default_rng(0)
    streams = [smooth_noise(rng, 40 + 5 * hop) for _ in range(recordings)]
    X = [stream[start : start + 40] for stream in streams for start in range(0, 6 * hop, hop)]
    return X, np.repeat(np.resize(["a", "b"], recordings), 6)


def notes(items=60, seconds=(0.3, 0.5)):
    """Two tones, the second a fifth above or below the first."""
    rng, y = np.random.default_rng(0), np.resize(["rise", "fall"], items)
    X = []
    for label in y:
        times = np.arange(round(RATE * rng.uniform(*seconds) / 2)) / RATE
        pitches = np.array([600, 900] if label == "rise" else [900, 600]) * rng.uniform(0.97, 1.03)
        X.append(0.5 * np.sin(2 * np.pi * np.outer(pitches, times)).ravel())
    return X, y
