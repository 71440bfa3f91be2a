import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.ndimage import gaussian_filter1d

import tgbench

durations = st.lists(st.floats(4, 30), min_size=2, max_size=8)
seeds = st.integers(0, 2**32 - 1)


@given(durations, st.floats(0.26, 8))
def test_a_stretch_keeps_order_and_ratios(before, factor):
    frames = tgbench.render(np.eye(len(before)), tgbench.stretch(before, factor))
    symbols, counts = tgbench.runs(frames.argmax(axis=1))
    assert symbols.tolist() == list(range(len(before)))
    assert np.abs(counts.cumsum() - factor * np.cumsum(before)).max() <= 0.5 + 1e-9


@given(durations, st.floats(1.5, 8), seeds)
def test_a_warp_keeps_order_and_total_length(before, factor, seed):
    before = 8 * np.array(before)
    after = tgbench.warp(before, factor, np.random.default_rng(seed))
    frames = tgbench.render(np.eye(len(before)), after)
    assert tgbench.runs(frames.argmax(axis=1))[0].tolist() == list(range(len(before)))
    assert after.sum() == pytest.approx(before.sum())
    assert (after / before).max() / (after / before).min() == pytest.approx(factor)


@given(st.integers(1, 200), st.floats(1, 8), seeds)
def test_warped_frames_keep_order_and_length(length, factor, seed):
    warped = tgbench.warp_frames(
        np.arange(length)[:, None] * 1.0, factor, np.random.default_rng(seed)
    )
    assert len(warped) == length
    assert (np.diff(warped[:, 0]) >= -1e-9).all()


@given(st.integers(1, 50), st.floats(0.1, 8))
def test_edges_are_not_pulled_to_zero(length, factor):
    assert tgbench.stretch_frames(np.full((length, 2), 7.0), factor) == pytest.approx(7)


def test_speeding_up_removes_what_would_alias():
    time = np.arange(900)[:, None]
    slow, quick = (np.cos(2 * np.pi * cycles * time) for cycles in (0.01, 1 / 3))
    assert np.abs(tgbench.stretch_frames(slow, 1 / 3)).max() > 0.98
    assert np.abs(tgbench.stretch_frames(quick, 1 / 3))[3:-3].max() < 0.05


def test_a_stretch_that_drops_a_component_is_refused():
    with pytest.raises(tgbench.InputError, match="drop a component"):
        tgbench.load_task("rhythm").test(tgbench.Condition("tiny", "stretch", 0.1))


def test_a_stretch_that_makes_classes_equal_is_refused():
    class Close(tgbench.GeneratedTask):
        name, cue, classes = "close", "timing", (9.5, 10.5)

        def item(self, label, tempo, rng):
            return tgbench.render([[0], [1]], tempo.apply([label, 20 - label], rng))

    with pytest.raises(tgbench.InputError, match="equal"):
        Close().test(tgbench.Condition("tiny", "stretch", 0.2))


@pytest.mark.parametrize(
    "change",
    [
        lambda x: tgbench.resample(x, 7),
        lambda x: tgbench.resample(x, 900),
        lambda x: tgbench.stretch_frames(x, 0.5),
        lambda x: tgbench.warp_frames(x, 2, np.random.default_rng(0)),
        lambda x: tgbench.sample_at(x, np.array([0.5, 3.25])),
        lambda x: tgbench.pad(x, 900),
        lambda x: tgbench.stretch_sound(x, 2, 8000),
        lambda x: tgbench.warp_sound(x, 2, np.random.default_rng(0), 8000),
    ],
)
def test_a_signal_without_an_axis_of_channels_is_one_channel(change):
    signal = np.random.default_rng(0).normal(size=800)
    np.testing.assert_allclose(change(signal), change(signal[:, None])[:, 0], atol=1e-12)


@pytest.mark.parametrize("length", [1, 3, 31, 32, 100])
def test_resampling_filters_alike_however_many_frames_it_drops(length):
    frames, step = np.random.default_rng(0).normal(size=(1001, 2)), 1001 / length
    blurred = gaussian_filter1d(frames, np.sqrt(step**2 - 1) / 2, axis=0, mode="nearest")
    expected = tgbench.sample_at(blurred, (np.arange(length) + 0.5) * step - 0.5)
    np.testing.assert_allclose(tgbench.resample(frames, length), expected, atol=1e-12)


def test_small_integers_do_not_wrap_round():
    assert tgbench.resample(np.array([200, 100], np.uint8), 4).tolist() == [200, 175, 125, 100]
