import hashlib
import json
from pathlib import Path

import numpy as np
import pytest

import tgbench

PINS = json.loads((Path(__file__).parents[1] / "data" / "task_pins.json").read_text())


def pin(task):
    content = hashlib.sha256()
    for X, y in [task.train(0), *(task.test(condition, 0) for condition in task.conditions)]:
        targets = np.concatenate(y).round(6) + 0 if task.kind == "trajectory" else np.asarray(y)
        for array in (np.concatenate(X).round(6) + 0, np.array(list(map(len, X))), targets):
            content.update(array.tobytes())
    return {"version": task.version, "sha256": content.hexdigest()[:16]}


@pytest.mark.parametrize("name", PINS)
def test_data_change_only_with_the_version(name):
    assert pin(tgbench.load_task(name)) == PINS[name]


def spelled(frames):
    return "".join(str(column + 1) for column in frames.argmax(axis=1))


def test_strings_u_and_v():
    task = tgbench.load_task("vot-overlap")
    assert spelled(task.token("bi", 3)) == "21113333344444444444"
    assert spelled(task.token("pi", 1)) == "21113333344444"


def test_the_bi_of_experiment_3():
    assert spelled(tgbench.load_task("vot-separate").token("bi", 2)) == "21113333333333444444"


def test_four_test_syllables_share_a_transition():
    task = tgbench.load_task("ba-wa")
    for label, rate in {"wa": 2, "wad": 4, "ba": 7, "bad": 9}.items():
        frames = task.token(label, rate)
        first_steady = np.flatnonzero(frames.sum(axis=1) == 12 + 14)[0]
        assert (first_steady - 2, frames.shape[1]) == (10, 31)
        assert rate in task.held_out[label]
    assert len(task.train()[0]) == 32


def test_with_a_d_of_six_frames_the_transition_follows_the_consonant_and_vowel():
    task = tgbench.load_task("ba-wa", final_frames=6)
    for label in ("ba", "wa"):
        assert np.array_equal(task.token(f"{label}d", 5)[:-6], task.token(label, 3))


@pytest.mark.parametrize("frames", [0, 15])
def test_a_final_d_must_exist_and_leave_a_vowel(frames):
    with pytest.raises(tgbench.InputError):
        tgbench.load_task("ba-wa", final_frames=frames).train()


def test_numeric_keeps_the_types_that_order_identifies():
    X, y = tgbench.load_task("numeric").train()
    assert len(set(y)) == len({spelled(tgbench.runs(x)[0]) for x in X}) == 15


def degree(points):
    """The longest run of earlier points that any point needs, to be predicted without doubt."""
    for length in range(1, len(points)):
        following = {}
        for end in range(length, len(points)):
            following.setdefault(tuple(points[end - length : end]), set()).add(points[end])
        if all(len(options) == 1 for options in following.values()):
            return length


@pytest.mark.parametrize(("stretch", "length", "expected"), [(1, 17, 4), (2, 33, 6), (3, 49, 8)])
def test_lengths_and_degrees_of_the_complex_path(stretch, length, expected):
    task = tgbench.load_task("diamond-hexagon")
    (x,), (y,) = task.test(task.condition(f"stretch {stretch}"))
    assert len(x) == length
    assert degree([tuple(point) for point in np.hstack([x, y]).round(9).tolist()]) == expected


def test_the_context_does_not_stretch_with_the_item():
    task = tgbench.load_task("morse")
    lead_ins = [
        np.mean([x[:, 2:].sum() for x in task.test(task.condition(name))[0]])
        for name in ("stretch 0.25", "stretch 8")
    ]
    assert lead_ins[0] == pytest.approx(lead_ins[1], rel=0.2)
