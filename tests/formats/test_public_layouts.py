"""Made-up recordings, saved as three public data sets are. The commands are those of the docs."""

import json
import re
import shlex
from pathlib import Path

import numpy as np
import pytest

import tgbench
from support import ROOT, by_model, cli, write

DOCS = (ROOT / "docs/formats.md").read_text()


def movement(kind, seconds, channels, take):
    """The kinds differ in which channel swings."""
    swing = np.sin(2 * np.pi * seconds)[:, None] * (np.arange(channels) % 3 == kind)
    return 5 * swing + np.random.default_rng([kind, take]).normal(0, 0.2, swing.shape)


def wisdm():
    """No header, nanoseconds since the phone started, and the raw file's faults."""
    rng, lines = np.random.default_rng(0), []
    for user in (33, 17, 20, 29, 13, 15):
        for kind, activity in enumerate(["Jogging", "Walking", "Upstairs"]):
            seconds = np.arange(620) / 20
            stamps = 1e9 * (rng.uniform(600, 50_000) + seconds) + rng.uniform(0, 4e5, 620)
            for stamp, (x, y, z) in zip(stamps, movement(kind, seconds, 3, user), strict=True):
                lines.append(f"{user},{activity},{stamp:.0f},{x:.2f},{y:.2f},{z:.7f};\n")
    lines[100] = lines[101] = "33,Jogging,0,0,0,0.0;\n"
    lines[200] = lines[199]
    lines[300] = lines[300].strip()  # two rows on one line
    lines[400] = lines[400].rpartition(",")[0] + ",;\n"
    lines[500] += "\n"
    lines[700:900] = [line.replace(";", ",;") for line in lines[700:900]]
    write("WISDM_ar_v1.1_raw.txt", "".join(lines))


def uci_har():
    """A file for each channel, with numbers in fixed columns and three digits in the exponent."""
    write("UCI HAR Dataset/activity_labels.txt", "1 WALKING\n2 SITTING\n3 LAYING\n")
    write("UCI HAR Dataset/features.txt", "1 tBodyAcc-mean()-X\n")
    for part, subjects in {"train": [1, 3, 5], "test": [2, 4]}.items():
        folder, kinds = f"UCI HAR Dataset/{part}", np.tile(np.repeat([0, 1, 2], 5), len(subjects))
        write(f"{folder}/y_{part}.txt", "".join(f"{kind + 1}\n" for kind in kinds))
        write(f"{folder}/subject_{part}.txt", "".join(f"{each}\n" * 15 for each in subjects))
        write(f"{folder}/X_{part}.txt", "  2.8858451e-001\n" * len(kinds))
        seconds = np.arange(128) / 50
        cube = np.array(
            [movement(kind, seconds, 9, 100 * subjects[0] + n) for n, kind in enumerate(kinds)]
        )
        sensors = ("body_acc", "body_gyro", "total_acc")
        for index, name in enumerate(f"{sensor}_{axis}" for sensor in sensors for axis in "xyz"):
            rows = ["".join(f"{value:15.7e}" for value in row) for row in cube[:, :, index]]
            text = re.sub(r"e([+-])", r"e\g<1>0", "\r\n".join(rows) + "\r\n")
            Path(folder, "Inertial Signals").mkdir(exist_ok=True)
            Path(folder, f"Inertial Signals/{name}_{part}.txt").write_bytes(text.encode())


def daphnet():
    """A file a run: whole milliseconds at 64 Hz, nine channels, and 0 outside the experiment."""
    Path("dataset_fog_release/dataset").mkdir(parents=True)
    for take, run in enumerate(["S01R01", "S01R02", "S02R01", "S03R01", "S04R01"]):
        notes = np.repeat([0, 1, 1 if run == "S04R01" else 2, 1, 0], [300, 800, 800, 800, 99])
        seconds = np.arange(1, len(notes) + 1) / 64
        values = np.where(notes[:, None] == 1, *(movement(n, seconds, 9, take) for n in (0, 1)))
        values[:300, 3:] = 0
        rows = np.column_stack([1000 * seconds, 100 * values, notes]).astype(int)
        np.savetxt(f"dataset_fog_release/dataset/{run}.txt", rows, "%d")


def test_wisdm():
    wisdm()
    data = tgbench.read_data("WISDM_ar_v1.1_raw.txt", group=1, rate=20, window=10)
    assert np.shape(data.X) == (6 * 3 * 3, 200, 3)
    assert set(data.groups) == {"13", "15", "17", "20", "29", "33"}
    faulty = np.concatenate([x for x, who in zip(data.X, data.groups, strict=True) if who == "33"])
    expected = [movement(kind, np.arange(620) / 20, 3, 33)[:600] for kind in range(3)]
    np.testing.assert_allclose(faulty, np.concatenate(expected), atol=1)


def test_uci_har():
    uci_har()
    data = tgbench.read_data("UCI HAR Dataset", rate=50)
    assert (np.shape(data.X), np.shape(data.test.X)) == ((45, 128, 9), (30, 128, 9))
    assert (data.y[5], data.channels[3], data.test.groups[15]) == ("SITTING", "body_gyro_x", "4")
    np.testing.assert_allclose(data.X[0], movement(0, np.arange(128) / 50, 9, 100), rtol=1e-7)


def test_daphnet():
    daphnet()
    layout = {"label": 11, "skip_labels": 0, "group": r"S\d+", "time_unit": "ms", "window": 4}
    data = tgbench.read_data("dataset_fog_release/dataset", **layout)
    assert (data.rate, np.shape(data.X), set(data.y)) == (64, (45, 256, 9), {"1", "2"})
    assert set(data.groups) == {"S01", "S02", "S03", "S04"}
    assert np.array_equal(
        data.X[0], np.loadtxt("dataset_fog_release/dataset/S01R01.txt")[300:556, 1:10]
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("save", "name", "rate"), [(wisdm, "WISDM", 20), (uci_har, "UCI HAR", 50), (daphnet, "fog", 64)]
)
def test_the_documented_command(save, name, rate):
    save()
    (command,) = re.findall(rf"^tgbench (probe .*{name}.*)", DOCS, re.MULTILINE)
    done = cli(*shlex.split(command), "--seeds", 1, "--jobs", 1, "--format", "json")
    assert f"rate     {rate} Hz" in done.stderr
    (own_labels, _) = by_model(json.loads(done.stdout))["dtw"]["tasks"].values()
    assert own_labels["seen"] == 1
