"""Wide tables, streams, folders of recordings, and lists of events."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import tgbench
from support import python, write
from tgbench.formats.pairs import read_pair
from tgbench.formats.summary import understood

NOISE = np.random.default_rng(0).normal(size=(1200, 8)).round(4)


def read(table, header=True, **layout):
    table.to_csv("data.csv", index=False, header=header)
    return tgbench.read_data("data.csv", **layout)


def stream(labels, frames=100):
    rows = len(labels) * frames
    columns = {"time": np.arange(rows) / 10, "x": NOISE[:rows, 0], "y": NOISE[:rows, 1]}
    return pd.DataFrame(columns | {"label": np.repeat(list(labels), frames)})


def test_a_wide_table_with_channels_and_other_columns(caplog):
    names = [f"{channel}_{frame}" for channel in "xy" for frame in (8, 9, 10, 11)]
    table = pd.DataFrame(NOISE[:4], columns=names).assign(id=[1, 2, 3, 4], label=list("abab"))
    data = read(table.assign(age=[30, 41, 25, 60]).sort_index(axis=1))
    assert np.array_equal(data.X, NOISE[:4].reshape(4, 2, 4).transpose(0, 2, 1))
    assert data.channels == ["x", "y"]
    assert "passed over: 'age'" in caplog.text


def test_a_wide_tables_header_may_be_its_clock():
    table = pd.DataFrame(NOISE[:4], columns=np.arange(8) / 50).assign(label=list("abab"))
    data = read(table)
    assert data.rate == 50
    assert np.array_equal(data.X, NOISE[:4, :, None])


@pytest.mark.parametrize(("name", "frames"), [("s{}", 8), ("{}s", 15)])
def test_in_a_wide_tables_header_a_unit_follows_the_number(name, frames):
    table = pd.DataFrame(NOISE[:4]).rename(columns=name.format).assign(label=list("abab"))
    assert np.shape(read(table, rate=2).X) == (4, frames, 1)


def test_where_a_row_may_be_an_item_or_a_frame_the_error_gives_the_flags():
    table = pd.DataFrame(NOISE[:40]).assign(label=np.repeat([1, 2], 20))
    with pytest.raises(tgbench.InputError, match=r"--wide .* --long"):
        read(table, header=False)
    assert np.shape(read(table, header=False, wide=True).X) == (40, 8, 1)
    assert np.shape(read(table, header=False, wide=False).X) == (2, 20, 8)


def test_a_wide_table_whose_ids_are_people():
    table = pd.DataFrame(NOISE[:12]).add_prefix("x").assign(id=[1] * 6 + [2] * 6, label=[1, 2] * 6)
    with pytest.raises(tgbench.InputError, match="--wide and --group 'id'"):
        read(table)
    data = read(table, wide=True, group="id")
    assert (np.shape(data.X), len(set(data.groups))) == ((12, 8, 1), 2)


def test_a_label_that_could_be_in_either_end_column_is_asked_for():
    table = pd.DataFrame(NOISE[:40] > 0).astype(int)
    with pytest.raises(tgbench.InputError, match="--label, from 1 to 8"):
        read(table, header=False)
    assert read(table, header=False, label=8).y.tolist() == table[7].astype(str).tolist()


def test_a_stream_is_cut_at_changes_of_label_long_gaps_and_resets():
    table = stream("aaabb").drop(index=range(80, 100))
    table.loc[200:, "time"] -= 15
    data = read(table)
    assert list(zip(data.y, map(len, data.X), strict=True)) == [
        ("a", 80),
        ("a", 100),
        ("a", 100),
        ("b", 200),
    ]
    assert np.array_equal(np.concatenate(data.X), table[["x", "y"]])


def test_most_of_a_stream_may_have_no_label():
    assert read(stream(["", "", "a", "", "b", ""])).y.tolist() == ["a", "b"]


def test_a_streams_numbering_of_its_parts_is_no_channel_and_a_switch_is_one():
    table = stream("aaabbb").assign(
        q=np.repeat([7, 2, 5] * 2, 100), on=np.arange(600) // 40 % 2 > 0
    )
    data = read(table)
    assert data.channels == ["x", "y", "on"]
    assert np.array_equal(np.concatenate(data.X)[:, 2], table.on)


def test_two_streams_share_no_group():
    stream("abab").to_csv("data.csv", index=False)
    train, test = read_pair(Path("data.csv"), Path("data.csv"), tgbench.Layout(window=5))
    assert len({*train.groups, *test.groups}) == 8


def test_a_stream_does_not_run_on_into_the_next_subject():
    data = read(stream("aaabbb").assign(subject=np.repeat([1, 2, 3, 1, 2, 3], 100)))
    assert (data.channels, np.shape(data.X)) == (["x", "y"], (6, 100, 2))
    assert len(set(data.groups)) == 3


@pytest.mark.parametrize("labels", ["abababab", "aaaabbbb", "aabbbbaa"])
def test_windows_of_a_stream_can_be_split_and_never_touch_across_groups(labels):
    table = stream(labels)
    data = read(table, window=2)
    assert {frames.shape for frames in data.X} == {(20, 2)}
    rows = table[["x", "y"]].to_numpy()
    firsts = [int((rows == frames[0]).all(axis=1).argmax()) for frames in data.X]
    windows = pd.DataFrame({"first": firsts, "label": data.y, "group": data.groups})
    assert windows.label.tolist() == table.label[firsts].tolist()
    assert (windows.groupby("label").group.nunique() >= 2).all()
    assert len(windows) >= 36
    for _, of_class in windows.groupby("label"):
        in_new_group = of_class.group.ne(of_class.group.shift()).to_numpy()[1:]
        assert np.array_equal(np.diff(of_class["first"]) > 20, in_new_group)


def test_windows_need_a_rate_and_must_fit():
    table = stream("abab").drop(columns="time")
    with pytest.raises(tgbench.InputError, match="--window needs --rate"):
        read(table, window=2)
    with pytest.raises(tgbench.InputError, match=r"200 frames at 10 Hz.* has 100"):
        read(table, window=20, rate=10)
    assert read(table, window=5, rate=10, skip_labels="b").y.tolist() == ["a"] * 4


def test_merged_cells_of_ids_labels_and_groups():
    table = stream("abab").assign(id=np.arange(400) // 100, who=np.repeat(["ann", "bob"], 200))
    table.loc[table.index % 100 > 0, ["id", "label", "who"]] = None
    data = read(table, group="who")
    assert (data.y.tolist(), data.groups.tolist()) == (list("abab"), ["ann", "ann", "bob", "bob"])
    assert np.array_equal(np.concatenate(data.X), table[["x", "y"]])


@pytest.mark.parametrize("cell", ["#DIV/0!", "-1.#IND"])
def test_a_failed_calculation_is_a_missing_value(cell, caplog):
    table = stream("ab")
    assert len(read(table.assign(x=table.x.astype(str).mask(table.index % 20 == 15, cell))).X) == 2
    assert "Short gaps that are filled: 10," in caplog.text


def test_a_signal_may_be_called_as_a_numbering_is():
    assert read(stream("ab").rename(columns={"x": "series"})).channels == ["series", "y"]


def test_what_may_mark_a_missing_label_is_no_class_in_silence(caplog):
    table = stream(["a", "NA", "b"])
    assert read(table, skip_labels="NA").y.tolist() == ["a", "b"]
    assert "--skip-label" not in caplog.text
    assert read(table).y.tolist() == ["a", "NA", "b"]
    assert "--skip-label NA" in caplog.text


def test_a_file_that_ends_within_a_value_says_so(caplog):
    caplog.set_level("INFO", "tgbench")
    read(stream("ab")[["label", "x"]])
    assert "cut off" not in caplog.text
    Path("data.csv").write_bytes(Path("data.csv").read_bytes()[:-4])
    tgbench.read_data("data.csv")
    assert "cut off" in caplog.text


def test_an_id_may_be_several_columns():
    table = stream("aaaa").assign(who=np.repeat(["ann", "bob"], 200), time=list(range(100)) * 4)
    table["id"] = np.repeat([1, 2, 1, 2], 100)
    with pytest.raises(tgbench.InputError, match="--id COLUMN,COLUMN"):
        read(table)
    assert np.array_equal(read(table, id="who,id").X, NOISE[:400, :2].reshape(4, 100, 2))


def test_a_folder_with_a_file_for_each_recording(caplog):
    table = stream("a").drop(columns="label")
    for name in ["walk/ann_1", "walk/bob_1", "jog/ann_1"]:
        write(f"data/{name}.csv", table.to_csv(index=False))
    write("data/jog/bob_1.csv", table[["y", "x", "time"]].to_csv(index=False, sep=";", decimal=","))
    write("data/jog/bob_2.csv", table[["time", "x"]].to_csv(index=False))
    write("data/jog/bob_3.csv", "")
    write("data/README.txt", "Four good files, and two bad ones.")
    data = tgbench.read_data("data", group=r"/(\w+)_")
    assert data.y.tolist() == ["jog", "jog", "walk", "walk"]
    assert data.groups.tolist() == ["ann", "bob", "ann", "bob"]
    assert np.array_equal(data.X, [table[["x", "y"]]] * 4)
    assert "2 of 6 items are left out" in caplog.text
    assert tgbench.read_data("data", label=r"/(\w+)_").y.tolist() == ["ann", "bob"] * 2
    with pytest.raises(tgbench.InputError, match=r"no subfolder for each class\. Give --label"):
        tgbench.read_data("data/walk")


def test_a_folder_for_each_recording_with_a_file_for_each_sensor(caplog):
    table = stream("a").drop(columns="label")
    for recording in ["walk/ann", "walk/bob", "jog/ann"]:
        write(f"data/{recording}/Accelerometer.csv", table.to_csv(index=False).rstrip())
        write(f"data/{recording}/Gyroscope.csv", table.assign(x=-table.x).to_csv(index=False))
    with pytest.raises(tgbench.InputError, match=r"several sensors.*--files"):
        tgbench.read_data("data")
    assert len(tgbench.read_data("data", files=".").X) == 6
    for recording in ["walk/ann", "walk/bob", "jog/ann"]:
        for number in range(3):
            write(f"data/{recording}/meta/device{number}.txt", "model\nphone\n")
    write("data/walk/ann/Microphone.wav", "")
    write("data/walk/ann/AccelerometerUncalibrated.csv", table.to_csv(index=False))
    with pytest.raises(tgbench.InputError, match="several sensors"):
        tgbench.read_data("data", files="Accel")
    with caplog.at_level("INFO"):
        data = tgbench.read_data("data", files="Accelerometer.csv")
    assert data.y.tolist() == ["jog", "walk", "walk"]
    assert np.array_equal(data.X, [table[["x", "y"]]] * 3)
    assert "ends within a line, as do 2 more files" in caplog.text
    with pytest.raises(tgbench.InputError, match="'Compass' is found in no file's path"):
        tgbench.read_data("data", files="Compass")


def test_the_parts_of_a_split_are_no_classes():
    for name in ["train/walk", "train/jog", "test/walk", "test/jog"]:
        write(f"data/{name}/1.csv", stream("a").drop(columns="label").to_csv(index=False))
    with pytest.raises(tgbench.InputError, match=r"data.train with --test data.test"):
        tgbench.read_data("data")


def test_a_column_of_labels_comes_before_the_subfolders_and_a_signal_does_not():
    table = stream("ab").rename(columns={"label": "target"})
    for name in ["ann", "bob"]:
        write(f"labels/{name}/1.csv", table.to_csv(index=False))
        write(f"signal/{name}/1.csv", table.assign(target=-table.x).to_csv(index=False))
    assert tgbench.read_data("labels").y.tolist() == ["a", "b"] * 2
    assert tgbench.read_data("signal").y.tolist() == ["ann", "bob"]


KEYS = pd.DataFrame(
    {
        "id": [1, 1, 1, 2, 2],
        "label": ["ann"] * 3 + ["bob"] * 2,
        "key": list("aabba"),
        "onset": [5.0, 5.3, 5.4, 0.0, 0.6],
        "duration": [0.3, 0.2, 0.3, 0.2, 0.1],
    }
)
PRESSES = KEYS.drop(columns="duration").assign(event="keydown")
RELEASES = PRESSES.assign(onset=KEYS.onset + KEYS.duration - 0.001, event="keyup")


def dates(seconds):
    return pd.Timestamp("2024-05-01 10:00") + pd.to_timedelta(seconds, "s")


@pytest.mark.parametrize(
    ("table", "layout"),
    [
        (KEYS, {}),
        (KEYS.iloc[::-1], {}),
        (pd.concat([PRESSES, RELEASES]), {}),
        (pd.concat([PRESSES, RELEASES, PRESSES.assign(onset=KEYS.onset + 0.05)]), {}),
        (PRESSES.assign(onset=dates(KEYS.onset), end=dates(RELEASES.onset)), {}),
        (KEYS.assign(release=KEYS.onset + KEYS.duration).drop(columns="duration"), {}),
        (KEYS.assign(hold_ms=KEYS.duration * 1000).drop(columns="duration"), {}),
        (KEYS.set_axis(["id", "label", *"ktl"], axis=1), {"kind": "k", "time": "t", "length": "l"}),
    ],
)
def test_events_become_a_channel_for_each_kind(table, layout):
    data = read(table, events=True, rate=10, **layout)
    assert (data.y.tolist(), data.channels) == (["ann", "bob"], ["a", "b"])
    assert data.X[0].T.tolist() == [[1, 1, 0, 1, 1, 0, 0], [0, 0, 0, 0, 1, 1, 1]]
    assert data.X[1].T.tolist() == [[0, 0, 0, 0, 0, 0, 1], [1, 1, 0, 0, 0, 0, 0]]


def test_the_space_bar_is_a_key():
    assert read(KEYS.replace({"key": {"b": " "}}), events=True).channels == ["a", "space"]


def test_a_press_without_its_release_is_counted(caplog):
    data = read(pd.concat([PRESSES, RELEASES[:-1]]), events=True, rate=10)
    assert data.X[1].T.tolist() == [[0, 0], [1, 1]]
    assert "line 6: its key never comes up" in caplog.text


def test_up_and_down_may_be_kinds():
    table = PRESSES.drop(columns="key").assign(event=["up", "up", "down", "up", "down"])
    with pytest.raises(tgbench.InputError, match="name it with --kind"):
        read(table, events=True)
    assert read(table, events=True, kind="event").channels == ["down", "up"]


def test_bare_onsets_become_pulses_on_a_clock_that_resolves_them():
    data = read(KEYS[["id", "label", "onset"]], events=True)
    assert data.rate == 100
    assert np.flatnonzero(data.X[1]).tolist() == [0, 1, 2, 3, 60, 61, 62, 63]


def test_a_test_file_of_events_gets_the_training_files_clock_and_kinds():
    keys = KEYS.assign(onset=KEYS.onset * 1000, duration=KEYS.duration * 1000)
    keys.to_csv("train.csv", index=False)
    keys[3:].replace({"key": {"a": "z"}}).to_csv("test.csv", index=False)
    train, test = read_pair(Path("train.csv"), Path("test.csv"), tgbench.Layout(events=True))
    assert np.array_equal(test.X[0], train.X[1] * [0, 1])


def test_what_was_understood_is_said_in_plain_text():
    table = stream("abab").replace({"label": {"b": "\x1b[2J"}}).assign(who="ann")
    assert understood(read(table, group="who", window=5)).splitlines() == [
        "  items    8",
        r"  classes  2: '\x1b[2J (4)', a (4)",
        "  channels 2: x, y",
        "  rate     10 Hz",
        "  lengths  50 frames (5 s)",
        "  groups   1: ann",
    ]


@pytest.mark.slow
def test_a_model_may_read_a_table_in_a_forked_job():
    stream("ab" * 6).to_csv("data.csv", index=False)
    script = """
    import tgbench

    class Reads:
        def fit(self, X, y):
            self.label = y[len(tgbench.read_data("data.csv").y) % 2]
        def predict(self, X):
            return [self.label] * len(X)

    if __name__ == "__main__":
        data = tgbench.read_data("data.csv")
        results = tgbench.probe(Reads(), data.X, data.y, seeds=2, jobs=1, timeout=30, out=None)
        print(len(results.failures))
    """
    assert python(script).strip() == "0"
