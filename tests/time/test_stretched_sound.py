import numpy as np
import pytest

import tgbench

RATE = 16_000
TIMES = np.arange(RATE) / RATE
# A quarter of a second each.
PITCHES = np.array([300, 500, 800, 1300])
SCALE = np.sin(2 * np.pi * np.repeat(PITCHES, RATE // 4) * TIMES)[:, None]


def pitch_at(wave, moment):
    excerpt = wave[max(0, round(moment) - 400) : round(moment) + 400, 0]
    return np.abs(np.fft.rfft(excerpt, RATE)).argmax()


@pytest.mark.parametrize("factor", [0.25, 0.71, 1.41, 4])
def test_a_stretch_keeps_the_pitch_and_moves_each_note_to_its_place(factor):
    played = tgbench.stretch_sound(SCALE, factor, RATE)
    assert played.shape == (round(factor * RATE), 1)
    heard = [pitch_at(played, (note + 0.5) * len(played) / 4) for note in range(4)]
    assert heard == pytest.approx(PITCHES, rel=0.04)
    assert np.array_equal(played, tgbench.stretch_sound(SCALE, factor, RATE))


@pytest.mark.parametrize("seed", range(3))
def test_a_warp_keeps_the_pitch_and_gives_each_note_its_new_duration(seed):
    played = tgbench.warp_sound(SCALE, 4, np.random.default_rng(seed), RATE)
    durations = tgbench.warp([RATE / 4] * 4, 4, np.random.default_rng(seed))
    assert played.shape == SCALE.shape
    for share in (0.3, 0.7):
        heard = [pitch_at(played, moment) for moment in durations.cumsum() - share * durations]
        assert heard == pytest.approx(PITCHES, rel=0.04)


@pytest.mark.parametrize("samples", [1, 6, 100])
@pytest.mark.parametrize("factor", [0.25, 4])
def test_a_sound_may_be_shorter_than_the_stretchers_block(samples, factor):
    played = tgbench.stretch_sound(SCALE[:samples], factor, RATE)
    assert len(played) == max(1, round(samples * factor))
    assert np.isfinite(played).all()
