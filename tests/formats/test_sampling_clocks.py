"""Every item ends on one clock, and no clock ends as a channel."""

from datetime import datetime, timedelta
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import tgbench
from support import by_model, cli_json
from tgbench.formats.pairs import read_pair

HERTZ = {"walk": 1, "jog": 2}
MIDNIGHT = datetime(2024, 2, 2)


def gait(rates, noise=0.0):
    """An item at each rate. The classes differ in tempo alone."""
    items = []
    for id, rate in enumerate(rates):
        label, time = list(HERTZ)[id % 2], np.arange(rate) / rate
        x = np.sin(2 * np.pi * HERTZ[label] * time + id % 6 / 5)
        x += np.random.default_rng([id, rate]).normal(0, noise, rate)
        items.append(pd.DataFrame({"id": id, "label": label, "time": time, "x": x}))
    return pd.concat(items, ignore_index=True)


def read(table, **layout):
    table.to_csv("data.csv", index=False)
    return tgbench.read_data("data.csv", **layout)


def values(table):
    return [item[["x"]].to_numpy() for _, item in table.groupby("id")]


def dated(format):
    start = MIDNIGHT - timedelta(seconds=0.5)
    return lambda time: [(start + timedelta(seconds=each)).strftime(format) for each in time]


CLOCKS = {
    "seconds": ("Time (s)", lambda time: time + 5),
    "named ms": ("elapsed_ms", lambda time: (1000 * time).round().astype(int)),
    "named minutes": ("Time (min)", lambda time: time / 60),
    "days of Excel": ("when", lambda time: 45413.5 + time / 86_400),
    "epoch s": ("when", lambda time: 1.7e9 + time),
    "epoch ms": ("timestamp", lambda time: 1_700_000_000_000 + (1e3 * time).round().astype(int)),
    "epoch ns": ("q", lambda time: 1_700_000_000 * 10**9 + (1e9 * time).round().astype(int)),
    "iso": ("when", dated("%Y-%m-%dT%H:%M:%S.%f")),
    "zoned": ("when", dated("%Y-%m-%d %H:%M:%S.%f+02:00")),
    "day first": ("when", dated("%d.%m.%Y %H:%M:%S,%f")),
    "month first": ("when", dated("%m/%d/%y %I:%M:%S.%f %p")),
    "named month": ("when", dated("%d-%b-%Y %H:%M:%S.%f")),
    "time of day": ("when", dated("%H:%M:%S.%f")),
    "stopwatch": ("when", lambda time: [f"01:{30 + each:05.2f}" for each in time]),
    "timedelta": ("when", lambda time: pd.to_timedelta(time, "s")),
}


@pytest.mark.parametrize("clock", CLOCKS)
def test_a_clock_gives_its_rate_and_is_no_channel(clock):
    name, spell = CLOCKS[clock]
    table = gait([50] * 4)
    data = read(table.assign(**{name: spell(table.time)}).drop(columns="time"))
    assert (data.rate, data.channels) == (50, ["x"])
    assert np.array_equal(data.X, values(table))


def test_a_rate_that_is_exact_is_not_rounded():
    assert read(gait([512] * 2)).rate == 512


def test_jitter_leaves_the_values_as_they_are():
    table = gait([50] * 20)
    jitter = np.random.default_rng(0).uniform(-0.003, 0.003, len(table))
    data = read(table.assign(time=table.time + jitter))
    assert data.rate == 50
    assert np.array_equal(data.X, values(table))


def test_a_clock_that_slows_down_within_an_item_is_no_jitter():
    table = gait([50] * 4)
    bent = table.time + 0.04 * np.sin(2 * np.pi * table.time / 0.98) * (table.id == 0)
    data = read(table.assign(time=bent, x=table.x.where(table.id > 0, np.sin(2 * np.pi * bent))))
    np.testing.assert_allclose(data.X[0], values(table)[0], atol=0.01)


@pytest.mark.parametrize(("rate", "expected"), [(None, 50), (25, 25)])
def test_items_are_put_on_the_commonest_rate_or_the_one_asked_for(rate, expected):
    data = read(gait([50, 200, 50, 60, 50, 100]), rate=rate)
    assert data.rate == expected
    np.testing.assert_allclose(data.X, values(gait([expected] * 6)), atol=0.01)


@pytest.mark.parametrize("suffix", [".csv", ".npz"])
def test_a_hum_does_not_turn_into_a_slow_wave_at_a_lower_rate(suffix):
    table = gait([50, 50, 500])
    table["x"] += np.sin(2 * np.pi * 48 * table.time) * (table.id == 2)
    table.to_csv("data.csv", index=False)
    np.savez("data.npz", X=values(table)[2:], y=["walk"], rate=500)
    data = tgbench.read_data(f"data{suffix}", rate=50 if suffix == ".npz" else None)
    # The last frames have too little after them to be filtered as well.
    np.testing.assert_allclose(data.X[-1][:-2], values(gait([50] * 3))[2][:-2], atol=0.05)


ROWS = np.arange(200)
BOOKKEEPING = {
    "a row number": ROWS,
    "a counter that wraps": ROWS % 16,
    "a second clock": 20 * ROWS + np.random.default_rng(0).integers(0, 6, 200),
    "a coarse clock": 1_700_000_000 + ROWS // 30,
    "a countdown": 500 - ROWS,
    "a battery": 100 - ROWS // 8,
    "a subject": ROWS // 50 % 3,
}


@pytest.mark.parametrize("timed", [True, False])
@pytest.mark.parametrize("column", BOOKKEEPING)
def test_bookkeeping_is_no_channel_whatever_its_name(column, timed):
    table = gait([50] * 4).assign(q=BOOKKEEPING[column])
    assert read(table if timed else table.drop(columns="time")).channels == ["x"]
    assert read(table, channels=["x", "q"]).channels == ["x", "q"]


def test_a_signal_that_only_rises_is_a_channel():
    table = gait([50] * 4)
    table = table.assign(note=(table.time * 5).astype(int), way=(table.x**4).cumsum())
    assert read(table).channels == ["x", "note", "way"]
    with pytest.raises(tgbench.InputError, match=r"--time 'way'.*--time none"):
        read(table.drop(columns="time"))
    assert read(table.drop(columns="time"), time="none").channels == ["x", "note", "way"]


def test_a_ramp_whose_slope_varies_is_no_clock():
    table = gait([50] * 12)
    assert read(table.assign(reach=table.time * (1 + table.id / 6))).channels == ["x", "reach"]


def test_short_gaps_are_filled_and_hopeless_items_left_out(caplog):
    table = gait([50] * 6)
    data = read(table.drop(index=[20, 70, 71, *range(110, 125)]))
    whole = values(table)
    np.testing.assert_allclose(data.X, whole[:2] + whole[3:], atol=0.07)
    assert np.array_equal(data.X[0][:20], whole[0][:20])
    assert "Short gaps that are filled: 2, with 3 frames" in caplog.text
    assert "1 of 6 items are left out" in caplog.text


def test_gaps_in_arrays_are_filled_too(caplog):
    X = np.tile([0.0, 2, 4, 3], (3, 1))
    X[0, 1] = X[1] = np.nan
    np.savez("data.npz", X=X, y=[1, 2, 3])
    data = tgbench.read_data("data.npz")
    assert (np.ravel(data.X).tolist(), data.y.tolist()) == ([0, 2, 4, 3] * 2, [1, 3])
    assert "X[1]: it has no values" in caplog.text


def test_a_unit_is_asked_for_where_it_matters():
    table = gait([50] * 4)
    table["time"] = (table.time * 1000).round()
    assert (read(table).rate, read(table).step) == (None, 20)
    with pytest.raises(tgbench.InputError, match=r"--time-unit s \(0.05 Hz\), ms \(50 Hz\)"):
        read(table, window=0.5)
    assert read(table, time_unit="ms").rate == 50
    assert len(read(table, rate=25).X[0]) == 25


@pytest.mark.parametrize("units", [(1, 1), (1000, 1000), (1, 1000), (1000, 1)])
def test_the_test_file_ends_on_the_training_files_clock(units):
    for name, rate, unit in zip(["train", "test"], [50, 100], units, strict=True):
        table = gait([rate] * 4)
        table.assign(time=table.time * unit).to_csv(f"{name}.csv", index=False)
    train, test = read_pair(Path("train.csv"), Path("test.csv"), tgbench.Layout())
    np.testing.assert_allclose(test.X, train.X, atol=0.01)


def test_a_test_file_takes_the_training_files_spellings_and_loses_its_stubs(caplog):
    table = gait([50] * 6)
    table.to_csv("train.csv", index=False)
    table.assign(label=table.label.str.upper())[:-47].to_csv("test.csv", index=False)
    train, test = read_pair(Path("train.csv"), Path("test.csv"), tgbench.Layout())
    assert test.y.tolist() == train.y.tolist()[:-1]
    assert "fewer than the 6 frames" in caplog.text


def test_test_items_of_half_the_duration_draw_a_notice(caplog):
    gait([50] * 4).to_csv("train.csv", index=False)
    gait([100] * 4).query("time < 0.5").to_csv("test.csv", index=False)
    read_pair(Path("train.csv"), Path("test.csv"), tgbench.Layout(window=0.5))
    assert "as long" not in caplog.text
    read_pair(Path("train.csv"), Path("test.csv"), tgbench.Layout())
    assert "last 0.5 times as long" in caplog.text


def test_a_test_file_has_the_training_files_channels():
    table = gait([50] * 4)
    table.assign(load=-table.x).to_csv("train.csv", index=False)
    table.assign(load=table.id).to_csv("test.csv", index=False)
    _, test = read_pair(Path("train.csv"), Path("test.csv"), tgbench.Layout())
    assert (test.channels, test.X[3][0, 1]) == (["x", "load"], 3)


@pytest.mark.slow
def test_a_probe_with_a_test_file_at_twice_the_rate():
    gait([50] * 30, noise=0.02).to_csv("gait.csv", index=False)
    gait([100] * 30, noise=0.02).to_csv("test.csv", index=False)
    found = cli_json("probe", "gait.csv", "--test", "test.csv", "-m", "dtw", "--seeds", 1)
    assert by_model(found)["dtw"]["tasks"]["gait"]["seen"] == 1


@pytest.mark.parametrize("apart", [1.0, 1e10])
def test_shuffled_rows_are_put_in_order_however_far_apart_the_items_are(apart):
    rng = np.random.default_rng(0)
    X, ids = rng.normal(size=(1000, 8, 1)).round(3), np.arange(8000) // 8
    time = ids * apart + np.arange(8000) % 8
    table = pd.DataFrame({"id": ids, "label": ids % 2, "time": time, "x": X.ravel()})
    assert np.array_equal(read(table.sample(frac=1, random_state=0)).X, X)


@pytest.mark.parametrize("apart", [0.001, 0.006])
def test_rows_that_were_stamped_in_bursts_get_the_flags_that_settle_it(apart):
    table = gait([50] * 4)
    stamped = table.assign(time=table.index // 5 / 10 + table.index % 5 * apart)
    with pytest.raises(tgbench.InputError, match=r"bursts .* --time none and --rate"):
        read(stamped)
    assert np.array_equal(read(stamped, time="none", rate=50).X, values(table))


def test_a_stream_that_is_cut_between_bursts_says_so(caplog):
    table = gait([50] * 4).drop(columns="id")
    read(table.assign(time=table.index // 10 / 5 + table.index % 10 / 1000))
    assert "--time none and --rate" in caplog.text


def test_sensors_that_take_turns_are_not_mixed_in_silence(caplog):
    read(gait([50] * 4).assign(source=["acc", "gyro"] * 100))
    assert "'source' (text that takes turns" in caplog.text
