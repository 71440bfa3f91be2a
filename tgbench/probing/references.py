"""What labels depend on, from simple reference models that each get to see less of an item.

Each is a nearest neighbour, which names an item by those of other groups.
"""

import math
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from tgbench.contracts.study import LabelCue
from tgbench.probing.evidence import Tally, too_few_groups
from tgbench.probing.playback import Fill, Playback
from tgbench.time.frames import pad, resample, sample_at

AS_RECORDED = "as recorded"
AT_ONE_LENGTH = "at one length"
ORDER_ALONE = "order alone"
CUT = "window cut"
CUT_AND_STRETCHED = "window cut, tempo scrambled"
LENGTH_ALONE = "length alone"

MOST_ITEMS = 240
MOST_CHANNELS = 12
POINTS = 48
SURVIVES = 0.75  # of the score
BANDS = 20


def reference_scores(
    X: Sequence[np.ndarray],
    y: np.ndarray,
    groups: np.ndarray,
    clusters: np.ndarray,
    fill: Fill | None,
    sample_rate: float | None,
) -> tuple[dict[str, float], LabelCue | None]:
    """The scores by name, and the cue that they show."""
    rng = np.random.default_rng(0)
    chosen = _sample(y, rng)
    lengths = np.array([[len(X[number])] for number in chosen], dtype=float)
    items = [_spectra(X[number], sample_rate) if sample_rate else X[number] for number in chosen]
    items = _few_channels(items)
    truth, groups = np.unique(y[chosen], return_inverse=True)[1], groups[chosen]
    units = clusters[chosen] if too_few_groups(groups, truth) else groups
    if len(np.unique(groups)) == 1:
        groups = np.arange(len(groups))

    def tally(distances: np.ndarray) -> Tally:
        """Ties are broken by chance, since items often come sorted by class."""
        apart = np.where(groups[:, None] == groups, np.inf, distances)
        nearest = apart <= apart.min(axis=1, keepdims=True)
        answers = truth[(nearest * rng.random(nearest.shape)).argmax(axis=1)]
        return Tally.of(answers == truth, truth, units, crossed=True)

    def best(played: Sequence[np.ndarray]) -> Tally:
        cube = _cube(played)
        return max(tally(_rigid(cube)), tally(_elastic(cube)), key=lambda each: each.score)

    def each_at(play: Callable[[np.ndarray, float], np.ndarray]) -> list[np.ndarray]:
        return [play(item, stretch) for item, stretch in zip(items, stretches, strict=True)]

    longest = max(map(len, items))
    by_length = tally(np.abs(lengths - lengths.T))
    tallies = {
        AS_RECORDED: tally(_rigid(_cube([pad(item, longest) for item in items]))),
        AT_ONE_LENGTH: best(items),
        ORDER_ALONE: best([_path(item) for item in items]),
        LENGTH_ALONE: by_length,
    }
    if fill:
        stretches = 2 ** rng.uniform(0, 2, len(items))
        window = Playback((), fill="edge" if fill == "constant" else fill)
        tallies[CUT] = best(each_at(window.cut_as_for))
        tallies[CUT_AND_STRETCHED] = best(each_at(window.in_window))
    return {name: round(each.score, 12) for name, each in tallies.items()}, _cue(tallies)


def _cue(tallies: Mapping[str, Tally]) -> LabelCue | None:
    """The least that an item must keep for its label to survive."""
    top = max(tallies.values(), key=lambda each: each.score)
    if not top.beats_chance or top.score < 0.4:  # too little to tell a loss from luck
        return None
    score = {name: each.score for name, each in tallies.items()}
    outlives_the_cut = score.get(CUT, 0) >= SURVIVES * top.score
    if outlives_the_cut and score[CUT_AND_STRETCHED] < SURVIVES * score[CUT]:
        return "tempo"
    if score[ORDER_ALONE] >= SURVIVES * top.score:
        return "order"
    return "rhythm" if score[AT_ONE_LENGTH] >= SURVIVES * top.score else "tempo"


def _sample(y: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """As many of each class as there is room for; of very many classes, only some."""
    classes = rng.permutation(np.unique(y))[: MOST_ITEMS // 6]
    each = MOST_ITEMS // len(classes)
    return np.concatenate([rng.permutation(np.flatnonzero(y == label))[:each] for label in classes])


def _spectra(wave: np.ndarray, sample_rate: float) -> np.ndarray:
    """Every 10 ms, the logarithm of the power in bands that widen with the frequency."""
    size, hop = max(8, round(0.025 * sample_rate)), max(1, round(0.01 * sample_rate))
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(wave[:, 0], size // 2 + 1), size)
    power = np.abs(np.fft.rfft(windows[::hop] * np.hanning(size))) ** 2
    edges = np.unique((np.geomspace(8, 7 + power.shape[1], BANDS + 1) - 8).astype(int))[:-1]
    bands = np.add.reduceat(power, edges, axis=1)
    return np.log10(bands / (bands.max() or 1) + 1e-5) + 5


def _few_channels(items: Sequence[np.ndarray]) -> list[np.ndarray]:
    """At most the main components, on a scale that single precision can hold."""
    frames = np.concatenate([item[:: 1 + len(item) // 8] for item in items])
    centre, unit = frames.mean(axis=0), max(np.ptp(item, axis=0).max() for item in items)
    scaled = [(item - centre) / (max(unit, np.ptp(frames, axis=0).max()) or 1) for item in items]
    if frames.shape[1] <= MOST_CHANNELS:
        return scaled
    axes = np.linalg.svd(frames[:: 1 + len(frames) // 500] - centre, full_matrices=False)[2]
    return [item @ axes[:MOST_CHANNELS].T for item in scaled]


def _path(item: np.ndarray) -> np.ndarray:
    """Where the signal goes, at an even speed, so that no duration is left. Moves within its noise
    do not count, or a long rest would be a long way."""
    frames = resample(item, 4 * POINTS) if len(item) > 4 * POINTS else item
    if len(frames) < 3:
        return frames
    noise = np.median(np.linalg.norm(np.diff(frames, 2, axis=0), axis=1))
    least = min(2 * noise, np.linalg.norm(frames.std(axis=0)))
    kept = [frames[0].tolist()]
    for frame in frames.tolist():
        if math.dist(frame, kept[-1]) > least:
            kept.append(frame)
    steps = np.linalg.norm(np.diff(kept, axis=0), axis=1)
    way = np.concatenate([[0], steps.cumsum()])
    positions = np.interp(np.linspace(0, way[-1], 2 * POINTS), way, np.arange(len(way)))
    return sample_at(np.array(kept), positions)


def _cube(items: Sequence[np.ndarray]) -> np.ndarray:
    """(points, items, channels)."""
    return np.stack([resample(item, POINTS) for item in items], axis=1, dtype=np.float32)


def _rigid(cube: np.ndarray) -> np.ndarray:
    flat = cube.swapaxes(0, 1).reshape(cube.shape[1], -1)
    return np.array([np.square(flat - row).sum(axis=1) for row in flat])


def _elastic(cube: np.ndarray) -> np.ndarray:
    """Dynamic time warping, for all pairs of items at once."""
    points, count, _ = cube.shape
    squares = np.square(cube).sum(axis=2, keepdims=True)
    # With these two columns, one product gives the squared distances.
    left = np.concatenate([-2 * cube, squares, np.ones_like(squares)], axis=2)
    right = np.concatenate([cube, np.ones_like(squares), squares], axis=2).swapaxes(1, 2).copy()
    above = np.full((points + 1, count, count), np.inf, dtype=np.float32)
    above[0] = 0
    row = above.copy()
    for i in range(points):
        row[0] = np.inf
        for j in range(points):
            cell = np.minimum(above[j], above[j + 1], out=row[j + 1])
            np.minimum(cell, row[j], out=cell)
            cell += left[i] @ right[j]
        above, row = row, above
    return above[-1]
