import numpy as np
import pytest

import tgbench
from support import small
from tgbench import registry

CORE, FRONTIER = (registry.suites()[name].tasks for name in ("core", "frontier"))
# Each dial, turned far from its default.
DIALS = {
    "faint": {"noise": 0.2},
    "faint-order": {"noise": 0.2},
    "duet": {"context": 24},
    "duet-order": {"context": 24},
    "echo": {"notes": 14},
    "echo-order": {"notes": 14},
    "on-beat": {"silence": 8},
    "ratio": {"difference": 0.02},
}


@pytest.mark.parametrize("name", [*CORE, *FRONTIER])
def test_far_stretches(name):
    task = tgbench.load_task(name)
    far = [each for each in task.conditions if each.stretch >= 16]
    wanted = [16, 32] if task.cue == "timing" or name in FRONTIER else []
    assert [each.stretch for each in far] == wanted
    assert [len(task.test(each)[0]) for each in far] == [60] * len(far)


@pytest.mark.parametrize("name", [*CORE, *FRONTIER])
def test_a_training_items_stretch_is_known(name):
    task = small(name, train_items=120, train_stretches=[1, 16])
    lengths = np.array([len(frames) for frames in task.train()[0]])
    stretches = np.array(task.training_stretches())
    assert lengths[stretches == 1].max() < lengths[stretches == 16].min()


@pytest.mark.parametrize("name", DIALS)
def test_the_solver_follows_the_dial(name):
    task = small(name, test_items=36, **DIALS[name])
    for condition in (task.condition("stretch 1.41"), task.conditions[-1]):
        X, y = task.test(condition)
        assert task.solver().predict(X) == y.tolist()


def test_no_single_duration_tells_the_wider_ratio():
    X, y = small("ratio", train_items=200, train_stretches=[1]).train()
    halves = []
    for frames in X:
        track = frames[:, 0]
        starts = np.flatnonzero(np.diff(track > 0, prepend=False) & (track > 0))
        halves.append(np.sort(np.add.reduceat(track, starts).reshape(2, -1))[:, [0, -1]])
    short, long = np.moveaxis(halves, -1, 0)
    wider = np.where(y == "first", 0, 1)
    ratios = long / short
    assert ratios.max(axis=1) / ratios.min(axis=1) == pytest.approx(1.2, abs=1e-3)
    assert np.mean(long.argmax(axis=1) == wider) < 0.75
    assert np.mean(short.argmin(axis=1) == wider) < 0.85


def test_a_continuation_repeats_what_was_heard_and_the_blind_predictor_stops():
    task = small("continuation")
    condition = task.condition("stretch 2")
    bar = 2 * task.beat * 2 * task.notes
    X, y = task.test(condition)
    for frames, wave, blind, solved in zip(
        X, y, task.blind(condition), task.solver().predict(X), strict=True
    ):
        assert 3 * bar <= len(wave) <= 4 * bar
        np.testing.assert_allclose(wave[bar:], wave[:-bar], atol=2e-5)
        np.testing.assert_allclose(solved, wave, atol=2e-5)
        assert not frames[-bar:].any() and not blind[-bar:].any()
        np.testing.assert_array_equal(blind[:-bar], wave[:-bar])


@pytest.mark.slow
@pytest.mark.parametrize("name", FRONTIER)
def test_the_audit_holds_on_a_smaller_draw(name):
    """`make bench ARGS=audit` runs it at the task's own size."""
    task = small(name, train_items=300, test_items=60, test_stretches=[1.41])
    findings = tgbench.audit.calibrate(task, seeds=1, jobs=1)
    assert [each for each in findings if each.standing is None] == []
    scores = {
        each.model: np.mean([own.score for own in each.standing.conditions.values()])
        for each in findings
    }
    assert scores.pop("solver") >= 0.95
    assert max(scores.values()) <= 0.3
