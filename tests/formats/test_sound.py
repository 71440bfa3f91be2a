import io
from pathlib import Path

import numpy as np
import pytest
import soundfile

import tgbench
from tgbench.formats.arrays import from_arrays


def mel(hz):
    return 2595 * np.log10(1 + hz / 700)


BAND_EDGES_HZ = 700 * (10 ** (np.linspace(mel(100), mel(3400), 22) / 2595) - 1)


def frames_of(sound, rate=8000):
    soundfile.write("sound.wav", sound, rate, "DOUBLE")
    return tgbench.log_mel("sound.wav")


def tone(hz, amplitude=0.5, rate=8000):
    return amplitude * np.sin(2 * np.pi * hz * np.arange(rate // 2) / rate)


@pytest.mark.parametrize("band", range(20))
def test_a_tone_at_a_bands_centre_peaks_in_that_band(band):
    assert frames_of(tone(BAND_EDGES_HZ[band + 1]))[25].argmax() == band


@pytest.mark.parametrize(("hz", "amplitude", "rate"), [(500, 0.5, 8000), (2000, 0.05, 44_100)])
def test_the_bands_hold_the_power_that_parseval_gives(hz, amplitude, rate):
    # Neighbouring triangles add up to 1, and the square of a Hann window to 3/8 of its span.
    energy = amplitude**2 / 2 * (3 / 8 * 199)
    power = 10 ** frames_of(tone(hz, amplitude, rate), rate)[25]
    assert power.sum() == pytest.approx(energy * 256 / 2, rel=0.01)


def test_the_floor_is_50_db_below_the_peak():
    frames = frames_of(np.concatenate([tone(1000), np.zeros(4000)]))
    assert frames[-1] == pytest.approx(frames.max() - 5, abs=0.002)


def test_a_click_shows_in_the_frames_whose_window_covers_it():
    sound = np.zeros(8000)
    sound[2400] = 1
    frames = frames_of(sound)
    assert len(frames) == 101
    assert np.flatnonzero(frames[:, 10] > frames.min()).tolist() == [29, 30, 31]


def test_channels_in_opposite_phase_do_not_cancel():
    assert np.array_equal(frames_of(np.column_stack([tone(500), -tone(500)])), frames_of(tone(500)))


def write_chirp(path, rate=16_000, subtype="PCM_16", channels=1):
    time = np.arange(rate // 2) / rate
    sound = 0.5 * np.sin(2 * np.pi * (300 + 2000 * time) * time) * np.sin(2 * np.pi * time) ** 2
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(path, np.column_stack([sound] * channels), rate, subtype)


def test_a_sounds_format_leaves_no_trace():
    write_chirp("sounds/a/0_ann.wav")
    write_chirp("sounds/a/1_ann.WAV", subtype="PCM_24")
    write_chirp("sounds/b/2_bob.wav", subtype="FLOAT", channels=2)
    write_chirp("sounds/b/3_bob.wav", rate=44_100)
    write_chirp("sounds/b/4_bob.flac", rate=8000)
    write_chirp("sounds/.hidden/5_bob.wav")
    data = tgbench.read_data("sounds", group=r"_(\w+)")
    assert data.y.tolist() == ["a", "a", "b", "b", "b"]
    assert data.groups.tolist() == ["ann", "ann", "bob", "bob", "bob"]
    assert np.ptp(data.X[0]) > 4
    for frames in data.X[1:]:
        np.testing.assert_allclose(frames, data.X[0], atol=0.005)


@pytest.mark.parametrize("suffix", ["wav", "flac"])
def test_a_damaged_sound_is_left_out_and_named(suffix, caplog):
    for name in ["up_0", "up_1", "down_2", "down_3", "down_4"]:
        write_chirp(f"sounds/{name}.{suffix}")
    cut = Path(f"sounds/down_3.{suffix}")
    cut.write_bytes(cut.read_bytes()[:2500])
    Path(f"sounds/down_4.{suffix}").write_text("not a sound")
    data = tgbench.read_data("sounds", label="^([a-z]+)_")
    assert data.y.tolist() == ["down", "up", "up"]
    assert f"down_3.{suffix}: it is " in caplog.text
    assert f"down_4.{suffix}: it is not a readable sound file" in caplog.text
    with pytest.raises(tgbench.InputError, match="down_3"):
        tgbench.log_mel(cut)


def test_a_sound_that_was_written_to_a_pipe_is_not_cut_off():
    write_chirp("sound.wav")
    whole, content = tgbench.log_mel("sound.wav"), bytearray(Path("sound.wav").read_bytes())
    content[4:8] = content[40:44] = b"\xff" * 4
    assert np.array_equal(tgbench.log_mel(io.BytesIO(content)), whole)


def test_waveforms_come_in_mono_at_the_commonest_rate():
    write_chirp("sounds/a/0.wav")
    write_chirp("sounds/a/1.wav", channels=2)
    write_chirp("sounds/b/2.wav", rate=44_100)
    data = tgbench.read_data("sounds", waveforms=True)
    assert (data.rate, data.waveforms) == (16_000, True)
    for wave in data.X:
        assert (wave.shape, wave.dtype) == ((8000, 1), np.float32)
        np.testing.assert_allclose(wave, data.X[0], atol=0.002)
    assert len(tgbench.read_data("sounds", waveforms=True, rate=8000).X[2]) == 4000
    assert tgbench.read_data("sounds").rate == 100


def test_waveforms_from_python():
    long = np.tile(tone(500), 10)
    data = from_arrays([long, np.column_stack([long, -long])], ["a", "b"], sample_rate=8000)
    assert (data.rate, data.waveforms) == (8000, True)
    assert np.array_equal(data.X, [long.astype(np.float32)[:, None]] * 2)
    with pytest.raises(tgbench.InputError, match="floats from -1 to 1"):
        from_arrays([np.ones(99, np.int16)], ["a"], sample_rate=8000)
    with pytest.raises(tgbench.InputError, match="a number above 0"):
        from_arrays([long], ["a"], sample_rate=0)
