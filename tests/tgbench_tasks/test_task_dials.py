"""The tasks' parameters: what they change, and which values are refused."""

import re
from typing import get_type_hints

import numpy as np
import pytest
import yaml
from pydantic import TypeAdapter

import tgbench
from support import ROOT
from tgbench.contracts.levels import parameter_names

SETTINGS = {
    name: (file.stem, settings)
    for file in sorted(ROOT.glob("tasks/tgbench_tasks/parameters/*.yaml"))
    for name, settings in yaml.safe_load(file.read_bytes()).items()
}
RECORDED = [name for name, (family, _) in SETTINGS.items() if family in ("digits", "measured_vot")]
NOT_JSON = {"split"}


def parameters(task):
    hints = get_type_hints(type(task))
    return {key: hint for key, hint in hints.items() if key in parameter_names(task) - NOT_JSON}


@pytest.mark.parametrize("name", SETTINGS)
def test_each_value_fits_its_annotation_and_survives_json(name):
    task = tgbench.load_task(name)
    restored = {}
    for key, hint in parameters(task).items():
        adapter = TypeAdapter(hint)
        value = adapter.validate_python(getattr(task, key), strict=True)
        restored[key] = adapter.validate_json(adapter.dump_json(value))
    again = tgbench.load_task(name, **restored)
    assert again.conditions == task.conditions
    if name not in RECORDED:
        assert np.array_equal(np.concatenate(again.train()[0]), np.concatenate(task.train()[0]))


def test_the_docs_list_every_parameter():
    section = (ROOT / "docs/tasks.md").read_text().partition("## Parameters")[2]
    names = {key for name in SETTINGS for key in parameters(tgbench.load_task(name))}
    assert names | set(SETTINGS) <= set(re.findall(r"`([\w-]+)`", section))


def test_levels_of_noise_share_their_items():
    clean, labels = tgbench.load_task("embedded-laps", noise=0).train()
    noisy, same_labels = tgbench.load_task("embedded-laps", noise=0.2).train()
    assert same_labels.tolist() == labels.tolist()
    assert np.std(np.concatenate(noisy) - np.concatenate(clean)) == pytest.approx(0.2, rel=0.02)


def test_without_jitter_the_durations_are_the_patterns():
    task = tgbench.load_task("rhythm", jitter=0)
    X, y = task.test(task.condition("stretch 2"))
    found = {(label, tuple(tgbench.runs(x)[1])) for x, label in zip(X, y, strict=True)}
    assert found == {("short-long", (8, 8, 24)), ("long-short", (24, 8, 8))}


def test_the_context_follows_its_three_ranges():
    ranges = {"context_components": [3, 3], "context_frames": [5, 5], "context_stretches": [2, 2]}
    X, _ = tgbench.load_task("morse", **ranges).train()
    assert {frames[:, 2:].sum() for frames in X} == {30}


ONE_CLASS = {"a": ["AB", [4, 8]]}


@pytest.mark.parametrize(
    ("name", "changes", "message"),
    [
        ("laps", {"noise": -0.1}, "The task 'laps': noise must be finite and at least 0, not -0.1"),
        ("laps", {"scatter": np.nan}, "scatter cannot be nan"),
        ("laps", {"unit": 0}, "unit must be finite and above 0"),
        ("laps", {"centre": [0, 0]}, "centre must be one finite number, or one for each channel"),
        ("laps", {"waypoints": {"H": [0]}}, "waypoints must name every letter"),
        ("laps", {"waypoints": {"H": [0], "A": [1], "B": [2], "C": [3, 3]}}, "for each channel"),
        ("route", {"phrases": [3, 3]}, "phrases must add up to the 8 components"),
        ("rhythm", {"jitter": -1}, "jitter must"),
        ("rhythm", {"train_items": 0}, "train_items must"),
        ("rhythm", {"train_stretches": []}, "train_stretches must have at least one entry"),
        ("rhythm", {"test_stretches": [0]}, "test_stretches must"),
        ("rhythm", {"alphabet": "A"}, "alphabet must hold every letter of 'ABA'"),
        ("rhythm", {"lead_in": "AX"}, "lead_in must share no letter"),
        ("rhythm", {"patterns": ONE_CLASS}, "at least two classes"),
        ("rhythm", {"patterns": ONE_CLASS | {"b": [[8, 4]]}}, "a word, then lists"),
        ("rhythm", {"patterns": ONE_CLASS | {"b": ["AB", [8]]}}, "for each component"),
        ("rhythm", {"patterns": ONE_CLASS | {"b": ["AB", [8, -4]]}}, "above 0"),
        ("rhythm", {"patterns": ONE_CLASS | {"b": ["AA", [8, 4]]}}, "twice in a row"),
        ("morse", {"context_frames": [12, 4]}, "context_frames must be [least, most]"),
        ("faint", {"words": ["SLSL", "LSLS"]}, "at least 10 notes"),
        ("faint", {"short": 12}, "short must be less than long"),
        ("duet", {"context": -1}, "context must be from 0 to 40"),
        ("duet-order", {"words": ["ABCABCABCA", "AABCABCABC"]}, "no letter twice in a row"),
        ("echo", {"notes": 3}, "notes must be from 4 to 100"),
        ("on-beat", {"silence": 0}, "silence must be from 1 to 100"),
        ("ratio", {"difference": 0}, "difference must be finite and above 0"),
        ("ratio", {"ratios": [0.5, 2]}, "ratios must be at least 1"),
        ("continuation", {"notes": 5}, "notes must be even"),
        ("folded-sine", {"steps": 4}, "steps must be at least 5"),
        ("numeric", {"unseen": [[2, 2]]}, "three durations for each tempo"),
        ("numeric", {"unseen": [[2, 3, 4]]}, "must all differ"),
        ("ba-wa", {"duration": [24, 0]}, "duration must"),
        ("ba-wa", {"rates": 5}, "held_out must list rates from 1 to 5"),
        ("ba-wa", {"duration": [5, 1]}, "would drop a component"),
        ("vot-overlap", {"held_out": {"bi": []}}, "held_out must have the classes bi, pi"),
        ("vot-overlap", {"transitions": {}}, "transitions must"),
        ("spoken-digits", {"train_takes": 46}, "train_takes must be from 1 to 45, not 46"),
        ("spoken-digits-timing", {"test_takes": 6}, "test_takes must be from 1 to 5"),
        ("spoken-digits-natural", {"train_takes": 36}, "train_takes must be from 1 to 35"),
        ("vot-measured", {"frame_ms": 0}, "frame_ms must"),
    ],
)
def test_a_value_that_makes_no_sense_is_refused(name, changes, message):
    with pytest.raises(tgbench.InputError, match=re.escape(message)):
        tgbench.load_task(name, **changes).train()
