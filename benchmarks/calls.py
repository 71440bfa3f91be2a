"""Python calls on an input of the usual size, and on one of ten times that, in milliseconds."""

import copy
import logging
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import soundfile
from scipy.io import savemat

import tgbench
from benchmarks import samples
from tgbench.testing import assert_invariant
from tgbench_models import Augmented, Pad, Resample, TemplateStretchClassifier
from tgbench_papers import identification_curves

Calls = dict[str, Callable[[], object]]


def on_signals(scale: int, folder: Path) -> Calls:
    rng = np.random.default_rng(0)
    frames, durations = rng.normal(size=(10_000 * scale, 3)), rng.uniform(1, 9, 10_000 * scale)
    held = tgbench.render(frames, durations)
    wave, rate = samples.tone(5 * scale, 440), samples.SAMPLE_RATE
    soundfile.write(folder / "tone.wav", wave, rate)
    return {
        "`render`, 10,000 components": lambda: tgbench.render(frames, durations),
        "`runs` of those": lambda: tgbench.runs(held),
        "`stretch_frames` by 1/4, 10,000 frames": lambda: tgbench.stretch_frames(frames, 0.25),
        "`warp_frames` by 4": lambda: tgbench.warp_frames(frames, 4, rng),
        "`resample` to 64": lambda: tgbench.resample(frames, 64),
        "`stretch_sound` by 2, 5 s": lambda: tgbench.stretch_sound(wave, 2, rate),
        "`warp_sound` by 2": lambda: tgbench.warp_sound(wave, 2, rng, rate),
        "`log_mel`": lambda: tgbench.log_mel(folder / "tone.wav"),
    }


def on_files(scale: int, folder: Path) -> Calls:
    items = 200 * scale
    table, (X, y) = samples.long_table(items), samples.walks(items)
    table.to_csv(folder / "a.csv", index=False)
    table.to_excel(folder / "a.xlsx", index=False, engine="xlsxwriter")
    np.savez(folder / "a.npz", X=X, y=y)
    savemat(folder / "a.mat", {"X": X, "y": y})
    samples.write_sensor_files(folder / "sensors", items)
    samples.write_sounds(folder / "sounds", items)
    files = {
        "200 items in a `.csv`": "a.csv",
        "`.xlsx`": "a.xlsx",
        "`.npz`": "a.npz",
        "`.mat`": "a.mat",
        "200 `.csv` files": "sensors",
        "200 `.wav` files": "sounds",
    }
    return {
        f"`read_data`, {name}": lambda file=file: tgbench.read_data(folder / file)
        for name, file in files.items()
    }


def on_items(scale: int, _: Path) -> Calls:
    task = tgbench.load_task("laps", train_items=192 * scale)
    X, y = task.train()
    walks, labels = samples.walks(200 * scale)
    syllables, voicing = tgbench.load_task("vot-overlap").train()
    model = TemplateStretchClassifier().fit(syllables * scale, np.tile(voicing, scale))

    def drift(items: list[np.ndarray]) -> list[int]:
        return [int((x[-1] - x[0]).mean() > 25 * len(x) / 100) for x in items]

    def holds() -> None:
        assert_invariant(
            lambda Z: [int(z.mean() > 12) for z in Z], "rate", walks, labels, within=(1, 1.4)
        )

    return {
        "`task.train()`, 192 items of `laps`": task.train,
        "`Resample().fit_transform` on those": lambda: Resample().fit_transform(X),
        "`Pad().fit_transform`": lambda: Pad().fit_transform(X),
        "`Augmented(...).fit`": lambda: Augmented(TemplateStretchClassifier()).fit(X, y),
        "`identification_curves`": lambda: identification_curves(model, "vot"),
        "`probe`, 200 items, a function": lambda: tgbench.probe(drift, walks, labels),
        "`assert_invariant` on those": holds,
    }


def on_results(scale: int, folder: Path) -> Calls:
    models = [f"esn(hidden={units})" for units in (20, 30)]
    out = folder / "results"
    tgbench.run(None, models, ["numeric", "vot-overlap"], 25 * scale, out=out)
    untouched = tgbench.load_results(out)

    def fresh() -> tgbench.Results:
        """The same results, with nothing cached."""
        return copy.copy(untouched)

    return {
        "`load_results`, 100 jobs": lambda: tgbench.load_results(out),
        "`leaderboard()`": lambda: fresh().leaderboard(),
        "`scores`": lambda: fresh().scores,
        "`items`": lambda: fresh().items,
        "`confusion`": lambda: fresh().confusion(models[0], "numeric", "stretch 4"),
        "`recognition`": lambda: fresh().recognition,
        "`to_dict()`": lambda: fresh().to_dict(),
        "`to_text()`": lambda: fresh().to_text(),
        "`to_latex()`": lambda: fresh().to_latex(),
        "`save_scores`": lambda: fresh().save_scores(folder / "scores"),
        "`figures()`": lambda: fresh().figures(),
        "`report`": lambda: fresh().report(folder / "report.html"),
    }


GROUPS = (on_signals, on_files, on_items, on_results)


def milliseconds(call: Callable[[], object]) -> str:
    start = time.perf_counter()
    call()
    spent = 1000 * (time.perf_counter() - start)
    return f"{spent:,.0f}" if spent >= 10 else f"{spent:.1f}"


def rows() -> Iterator[dict[str, str]]:
    logging.getLogger("tgbench").setLevel(logging.ERROR)
    for group in GROUPS:
        with TemporaryDirectory() as small, TemporaryDirectory() as large:
            usual, larger = group(1, Path(small)), group(10, Path(large))
            for name, call in usual.items():
                call()  # for its imports
                times = {"usual": milliseconds(call), "ten times": milliseconds(larger[name])}
                yield {"call": name, **times}
