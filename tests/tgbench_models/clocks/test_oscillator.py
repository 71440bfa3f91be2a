import numpy as np
import pytest

import tgbench
from tgbench_models.clocks.oscillator import Onsets, entrain, find_onsets


def periods_after(intervals, coupling=0.5):
    """The period after each onset."""
    onsets = Onsets(np.arange(len(intervals)), np.array(intervals, dtype=float))
    return entrain(onsets, len(intervals), 10.0, coupling)


@pytest.mark.parametrize("new", [3, 8, 12, 14])
def test_it_entrains_to_a_new_tempo_step_by_step(new):
    misses = np.abs(periods_after([10] * 3 + [new] * 12)[2:] - new)
    assert (np.diff(misses) < 0).all()
    assert misses[1] > 0.1 * misses[0]
    assert misses[-1] < 0.01 * new


def test_it_follows_a_gradual_slowing_far_beyond_one_step():
    intervals = np.geomspace(10, 80, 60)
    np.testing.assert_allclose(periods_after(intervals), intervals, rtol=0.05)


def test_it_keeps_the_beat_through_long_notes():
    np.testing.assert_allclose(periods_after([6, 6, 18, 6, 12, 24, 6]), 6)


def test_it_locks_to_a_beat_on_which_only_every_other_onset_falls():
    assert periods_after([10] + [22] * 20)[-1] == pytest.approx(11, rel=0.01)


def test_it_finds_the_beat_of_a_rhythm_that_opens_with_a_long_note():
    assert periods_after([12, 4, 4, 12, 4, 4, 4, 12, 4, 4, 4])[-1] == pytest.approx(4, rel=0.05)


def test_the_period_stays_finite_under_any_coupling():
    intervals = np.random.default_rng(0).uniform(0.5, 500, 200)
    periods = periods_after(intervals, coupling=1e6)
    assert np.isfinite(periods).all() and periods.min() > 0


def test_each_jump_is_an_onset_even_in_one_direction():
    onsets = find_onsets(tgbench.render([[0], [1], [2], [1]], [4, 12, 8, 3]), 0.5)
    assert onsets.frames.tolist() == [4, 16, 24]
    assert onsets.intervals.tolist() == [4, 12, 8]


@pytest.mark.parametrize("stretch", [1, 3, 20])
def test_a_smooth_path_has_one_onset_a_leg_at_any_tempo(stretch):
    positions = tgbench.frame_positions(stretch * np.array([8, 16, 8, 24]))
    frames = tgbench.sample_at(np.array([[0.0], [2], [0], [2], [0]]), positions)
    intervals = find_onsets(frames, 0.5).intervals
    np.testing.assert_allclose(intervals / stretch, [2, 10, 14, 12], atol=0.8)


def test_noise_under_the_threshold_has_no_onsets():
    frames = np.random.default_rng(0).uniform(-0.1, 0.1, (500, 2))
    assert len(find_onsets(frames, 0.5).frames) == 0
