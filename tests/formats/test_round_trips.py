"""Generated data are written in each format, and must come back value for value."""

import csv
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import tgbench
from tgbench.formats.arrays import from_arrays

NUMBERS = st.floats(-1e9, 1e9) | st.sampled_from([0.0, 1.234, -5e-324, 1e300])
LABELS = st.sampled_from(["a", "B", "café", "07", "-1"])
NEWLINES = st.sampled_from(["\n", "\r\n", "\r"])


@st.composite
def datasets(draw, most_channels=3, numbers=NUMBERS):
    channels = draw(st.integers(1, most_channels))
    shapes = st.tuples(st.integers(1, 6), st.just(channels))
    X = draw(st.lists(arrays(float, shapes, elements=numbers), min_size=1, max_size=12))
    return X, [draw(LABELS) for _ in X]


def padded(X):
    cube = np.full((len(X), 7, X[0].shape[1]), np.nan)
    for row, frames in zip(cube, X, strict=True):
        row[: len(frames)] = frames
    return cube


def assert_same(data, X, y):
    assert [frames.tolist() for frames in data.X] == [frames.tolist() for frames in X]
    assert data.y.tolist() == y


@pytest.mark.parametrize(
    "delimiter", [";", *(pytest.param(each, marks=pytest.mark.slow) for each in ",\t|")]
)
@given(datasets(), st.sampled_from(".,"), NEWLINES, st.randoms(), st.data())
def test_a_long_table(delimiter, dataset, decimal, newline, random, data):
    X, y = dataset
    channels = [f"x{index}" for index in range(X[0].shape[1])]
    rows = []
    for number, frames in enumerate(X):
        for time, frame in enumerate(frames.tolist()):
            cells = [repr(value).replace(".", decimal) for value in frame]
            row = {"id": f"item {number}", "label": y[number], "time": time, "who": number % 2}
            rows.append(row | dict(zip(channels, cells, strict=True)))
    random.shuffle(rows)
    columns = data.draw(st.permutations(list(rows[0])))
    quoting = data.draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
    path = Path("data.tsv" if delimiter == "\t" else "data.csv")
    with path.open("w", encoding=data.draw(st.sampled_from(["utf-8", "utf-8-sig"]))) as file:
        file.write(f"A title{newline}" * data.draw(st.integers(0, 19)))
        dialect = {"delimiter": delimiter, "lineterminator": newline, "quoting": quoting}
        writer = csv.DictWriter(file, columns, **dialect)
        writer.writeheader()
        writer.writerows(rows)
    read = tgbench.read_data(path, channels=channels, decimal=decimal, group="who")
    assert_same(read, X, y)
    assert read.groups.tolist() == [str(number % 2) for number in range(len(X))]
    assert read.channels == channels


@given(datasets(most_channels=1), st.sampled_from(["", "\tNaN", "\t"]), NEWLINES)
def test_a_ucr_file(dataset, padding, newline):
    X, y = dataset
    X, y = [np.array([[0.5]]), *X], ["a", *y]  # a first line that cannot be taken for a header
    lines = [
        "\t".join([label, *map(repr, frames[:, 0].tolist())]) + padding * (7 - len(frames))
        for frames, label in zip(X, y, strict=True)
    ]
    Path("data.tsv").write_bytes(newline.join(lines).encode())
    assert_same(tgbench.read_data("data.tsv"), X, y)


@pytest.mark.parametrize("cell", ["{value}", "({time},{value})", "(2020-01-01 10:0{time},{value})"])
@given(datasets(), st.booleans(), NEWLINES)
def test_a_ts_file(cell, dataset, with_padding, newline):
    X, y = dataset
    lines = [
        "# a comment",
        f"@timeStamps {'(' in cell}",
        f"@classLabel true {' '.join(y)}",
        "@data",
    ]
    for frames, label in zip(padded(X) if with_padding else X, y, strict=True):
        channels = [
            ",".join(cell.format(time=time, value=value) for time, value in enumerate(channel))
            for channel in frames.T.tolist()
        ]
        lines.append(":".join([*channels, label]).replace("nan", "?"))
    Path("data.ts").write_bytes(newline.join(lines).encode())
    assert_same(tgbench.read_data("data.ts"), X, y)


@pytest.mark.parametrize("dtype", ["float64", "float16", ">f4", "int8"])
@given(datasets(numbers=st.integers(-128, 127)), st.booleans(), st.sampled_from("CF"), st.data())
def test_an_npz(dtype, dataset, channels_first, order, data):
    X, y = dataset
    cube = padded(X)
    others = {"y": y, "who": np.arange(len(X))}
    if dtype == "int8" or data.draw(st.booleans()):
        cube = np.nan_to_num(cube, nan=9)
        others["lengths"] = np.array([len(frames) for frames in X], dtype=np.uint8)
    if channels_first:
        cube = cube.transpose(0, 2, 1)
    save = data.draw(st.sampled_from([np.savez, np.savez_compressed]))
    save("data.npz", X=cube.astype(dtype, order=order), **others)
    read = tgbench.read_data("data.npz", channels_first=channels_first, group="who")
    assert_same(read, X, y)
    assert read.groups.tolist() == list(range(len(X)))


@given(datasets(most_channels=1))
def test_what_python_passes(dataset):
    X, y = dataset
    assert_same(from_arrays([frames.tolist() for frames in X], y), X, y)
    assert_same(from_arrays(iter(X), np.char.encode(y, "utf-8")), X, y)
    assert_same(from_arrays(pd.DataFrame(padded(X)[:, :, 0]), pd.Categorical(y)), X, y)
    assert_same(from_arrays([frames.T for frames in X], pd.Series(y), channels_first=True), X, y)


@pytest.mark.parametrize("y", [["a", None], ["a", np.nan], [1, pd.NA], [1, [2]], "ab"])
def test_labels_that_are_not_one_value_an_item_are_refused(y):
    with pytest.raises(tgbench.InputError, match="labels"):
        from_arrays(np.ones((2, 8)), y)
