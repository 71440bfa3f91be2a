"""The tasks that a probe makes of a user's data."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from numbers import Real

import joblib
import numpy as np

from tgbench.contracts.study import LabelCue, Study
from tgbench.contracts.task import Cue
from tgbench.errors import InputError
from tgbench.probing.playback import Fill, Playback, fill_for
from tgbench.probing.recorded import RESTS, RecordedTask, TimingTwin
from tgbench.probing.references import reference_scores
from tgbench.probing.splitting import Pool
from tgbench.time.sound import stretcher_class

# Labels that depend on the tempo itself belong on neither board. Where the references cannot
# tell, warps are tried, but count against no model.
BOARD_CUES: dict[LabelCue | None, Cue | None] = {
    "order": "order",
    "rhythm": "timing",
    "tempo": None,
    None: "order",
}
TONE_SAMPLES = 8  # in a period
MAX_FURTHER, STRETCH_DECIMALS = 8, 2

log = logging.getLogger("tgbench")


@dataclass(kw_only=True)
class Labels(RecordedTask):
    """The user's labels."""

    sample_rate: float | None
    fill: Fill | None

    def playback(self) -> Playback:
        return Playback(self.stretches, self.warps, sample_rate=self.sample_rate, fill=self.fill)


@dataclass(kw_only=True)
class Twin(TimingTwin):
    """In sound a rest is a tone, since a silence would merge with those of the recording."""

    sample_rate: float | None

    def playback(self) -> Playback:
        return Playback(self.stretches, sample_rate=self.sample_rate)

    def _rest(self, X: Sequence[np.ndarray]) -> np.ndarray:
        if not self.sample_rate:
            return super()._rest(X)
        peak = max(np.abs(wave).max() for wave in X) or 1
        return peak * np.sin(2 * np.pi * np.arange(TONE_SAMPLES) / TONE_SAMPLES)[:, None]


def study_of(pool: Pool, trained: bool, cue: LabelCue | None) -> Study:
    items = pool.items
    sample_rate = items.rate if items.waveforms else None
    if sample_rate:
        stretcher_class()  # which may not be installed
    X, y, groups, clusters = items.X, items.y, pool.groups, pool.clusters
    if pool.training is not None:
        own = Pool.of(pool.training, None)
        X, y = [*own.items.X, *X], np.concatenate([own.items.y, y])
        groups = np.concatenate([own.groups, groups + own.groups.max() + 1])
        clusters = np.concatenate([own.clusters, clusters + own.clusters.max() + 1])
    fill = fill_for(X, items.waveforms)
    references, found = reference_scores(X, y, groups, clusters, fill, sample_rate)
    window = len(X[0]) if fill else None
    return Study(trained, found, cue, references, sample_rate, window, pool.remarks)


def further_stretches(asked: Iterable[float] | None) -> list[float]:
    """Those that a user asked for and that are not tested anyway, checked and in order."""
    if asked is None:
        return []
    least, most = min(RecordedTask.stretches), max(RecordedTask.stretches)
    listed = list(asked) if isinstance(asked, Iterable) else [asked]
    for each in listed:
        if not (isinstance(each, Real) and least <= float(each) <= most):
            raise InputError(f"A stretch must be a number from {least} to {most}, not {each!r}.")
    rounded = {round(float(each), STRETCH_DECIMALS) for each in listed}
    further = sorted(rounded - {1, *RecordedTask.stretches})
    if len(further) > MAX_FURTHER:
        raise InputError(f"At most {MAX_FURTHER} stretches can be added, not {len(further)}.")
    return further


def probe_tasks(
    pool: Pool, study: Study, name: str, further: Sequence[float]
) -> tuple[Labels, Twin]:
    sets = [each for each in (pool.training, pool.items) if each is not None]
    stretches = _fair_stretches(sets[0].X, sorted([*RecordedTask.stretches, *further]))
    # Other data under the same name are another version, and so are never mixed with these. So is
    # another word on the cue, since a record keeps the study that it was made in.
    contents: list[object] = [(each.X, each.y, each.groups) for each in sets]
    if further:
        contents.append(further)
    version = int(joblib.hash([contents, study.trained, study.sample_rate, study.given])[:7], 16)
    cue = BOARD_CUES[study.cue]
    labels = Labels(
        name=name,
        description=f"Your labels, under stretches{' and warps' if cue == 'order' else ''}.",
        split=pool.split,
        stretches=stretches,
        warps=RecordedTask.warps if cue == "order" else (),
        version=version,
        sample_rate=study.sample_rate,
        fill=fill_for(pool.items.X, pool.items.waveforms) if study.window else None,
    )
    # Easy tempos would lift a board's mean, so with further ones the labels stand on no board.
    labels.cue = None if further else cue
    twin = Twin(
        name=f"{name}-timing",
        description="Which of two inserted rests is longer.",
        split=pool.split,
        stretches=[each for each in stretches if each not in further],
        version=version,
        sample_rate=study.sample_rate,
    )
    return labels, twin


def _fair_stretches(X: Sequence[np.ndarray], wanted: Sequence[float]) -> list[float]:
    """Not one that would leave the usual item's short rest less than a frame."""
    usual = float(np.median([len(frames) for frames in X]))
    short_rest = max(1, round(RESTS[0] * usual))
    stretches = [each for each in wanted if each * short_rest >= 1]
    if len(stretches) < len(wanted):
        log.info("Items of %g frames are too short for stretches below %g.", usual, stretches[0])
    return stretches
