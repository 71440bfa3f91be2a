from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest

import tgbench

AEON = Path(find_spec("aeon").origin).parent / "datasets/data"
ARCHIVE = sorted([*AEON.rglob("*.ts"), *AEON.rglob("*.tsv")])
CLEAN = """\
id,label,time,x,y
1,café,0,0.5,-1
1,café,1,1.25,2e-3
2,Thé,0,3,4
2,Thé,1,5,6
2,Thé,2,7,8
"""
HEADER, *ROWS = CLEAN.splitlines()
TS = "@classLabel true a b\n@data\n1,2,3:4,5,6:a\n7,8:9,10:b\n"
UCR = "a\t1\t2.5\t3\nb\t4\t5\tNaN\n"


def read(text, name="data.csv", **layout):
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    data = tgbench.read_data(name, **layout)
    return [x.tolist() for x in data.X], data.y.tolist()


@pytest.mark.parametrize("path", ARCHIVE, ids=lambda path: path.name)
def test_the_files_of_aeon_load_with_its_values(path):
    from aeon.datasets import load_from_ts_file, load_from_tsv_file

    if "@targetlabel true" in path.read_text().lower():
        with pytest.raises(tgbench.InputError, match="regression"):
            tgbench.read_data(path)
        return
    X, y = (load_from_ts_file if path.suffix == ".ts" else load_from_tsv_file)(str(path))
    data = tgbench.read_data(path)
    assert [label.lower() for label in data.y] == list(map(str, y))
    for ours, theirs in zip(data.X, X, strict=True):
        np.testing.assert_allclose(ours, theirs.T, rtol=1e-12)


def test_labels_keep_their_case():
    assert "Standing" in tgbench.read_data(AEON / "BasicMotions/BasicMotions_TRAIN.ts").y


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("0.5", '"0,5"').replace("1.25", '"1,25"'),
        CLEAN.replace("é", "e\u0301", 1),
        "My recordings,,,,\n\n" + CLEAN.replace("\n2", "\n,,,,\n\n2", 1),
        "\n".join([HEADER.upper(), *ROWS[::-1]]),
    ],
)
def test_a_table_as_people_save_it(text):
    assert read(text) == ([[[0.5, -1], [1.25, 0.002]], [[3, 4], [5, 6], [7, 8]]], ["café", "Thé"])


def test_flags_name_other_columns():
    text = CLEAN.replace("id,label,time", "trial,word,ms")
    assert read(text, id="trial", label="word", time="ms", channels=["y"])[0][1] == [[4], [6], [8]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("5,6", "5,six"), "data.csv, line 5, the column 'y': 'six' is not a number"),
        (CLEAN.replace("5,6", "5,"), "line 5, the column 'y': it is empty"),
        (CLEAN.replace("5,6", "5,NaN"), "line 5: a value is missing"),
        (CLEAN.replace("5,6", "5"), "line 5 has 4 cells"),
        (CLEAN.replace("5,6", "5,6,5"), "line 5 has 6 cells"),
        (CLEAN.replace("Thé,1", "Lait,1"), "line 5: the id '2' had another label"),
        (CLEAN.replace("Thé,2", "Thé,9"), "line 6: time 9 follows 1"),
        (CLEAN.replace("Thé,2", "Thé,1"), "line 6: time 1 follows 1"),
        (CLEAN.replace("1.25", '"1,25"'), "line 3: '1,25' has ','"),
        (CLEAN.replace("time", "stamp"), "'stamp' counts evenly"),
        (CLEAN.replace("x,y", "x,X"), "two columns are called 'x'"),
        (CLEAN.replace("label", "class"), "--label"),
        (CLEAN.replace("x,y", "x,"), "line 2: a column with values has no name"),
        ("id,label,x\n1,a,1\n2,b,5\n1,a,3\n", "line 4: the rows of the id '1' are not together"),
        ("id;label;x\n1;a;1.234\n1;a;999\n", "line 2: '1.234' may have a decimal mark or"),
        (CLEAN.encode("cp1252"), "not UTF-8"),
        (HEADER, "no items"),
        ('id,label,x,note\n1,a,1,"slow\n1,a,2,\n', "quotation mark"),
        ("id,label,t,x\n1,a,0.067,1\n1,a,0,9\n1,a,0.033,2\n2,b,0,4\n", "'t' counts evenly"),
    ],
)
def test_a_bad_table_is_refused_by_line(text, message):
    with pytest.raises(tgbench.InputError, match=message):
        read(text)


def test_the_archives_formats():
    assert read(UCR, "data.tsv") == ([[[1], [2.5], [3]], [[4], [5]]], ["a", "b"])
    assert read(UCR.replace(".", ",").replace("\n", "\r\n\r\n"), "data.tsv") == read(
        UCR, "data.tsv"
    )
    with pytest.raises(tgbench.InputError, match="line 1 looks like a header"):
        read("label\t0\t1\t2\n" + UCR, "data.tsv")
    assert read(TS, "data.ts")[0][1] == [[7, 9], [8, 10]]
    for bad, message in [("9,10", "differ in length"), (":b", "no declared class")]:
        with pytest.raises(tgbench.InputError, match=f"line 4: .*{message}"):
            read(TS.replace(bad, "9"), "data.ts")


def test_the_axes_of_an_npz_are_never_guessed():
    cube = np.arange(40.0).reshape(2, 2, 10)
    np.savez("cube.npz", X=cube, y=[0, 1])
    with pytest.raises(tgbench.InputError, match="--channels-first"):
        tgbench.read_data("cube.npz")
    assert np.array_equal(tgbench.read_data("cube.npz", channels_first=True).X[1], cube[1].T)


def test_what_is_too_large_is_refused():
    with Path("huge.csv").open("wb") as file:
        file.truncate(200_000_001)
    with pytest.raises(tgbench.InputError, match="at most 200,000,000 bytes"):
        tgbench.read_data("huge.csv")
    with pytest.raises(tgbench.InputError, match="line 1: an item may have at most 10,000 frames"):
        read("a" + "\t1" * 10_001, "long.tsv")


def test_an_unknown_keyword_gets_the_nearest_name():
    with pytest.raises(tgbench.InputError, match=r"keyword 'chanels'\. Did you mean 'channels'"):
        read(CLEAN, chanels=["x"])


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("data.xlsx", r"expected \.ts, \.tsv, \.csv, \.txt, \.npz, or a folder"),
        (".", "a folder for the reader 'wav'"),
        ("absent.csv", "absent.csv: No such file"),
    ],
)
def test_a_path_that_no_reader_takes(path, message):
    Path("data.xlsx").touch()
    with pytest.raises(tgbench.InputError, match=message):
        tgbench.read_data(path)


@pytest.mark.parametrize(
    ("arrays", "message"),
    [
        ({"X": np.ones((2, 8))}, "no array 'y', only X"),
        ({"X": np.ones((2, 8)), "y": [1, 2, 3]}, r"2 items, but the labels have shape \(3,\)"),
        ({"X": np.ones((2, 8)), "y": [1, np.nan]}, "some of its labels are missing"),
        ({"X": np.ones((2, 8)), "y": [1, 2], "lengths": [8, 9]}, "a length from 1 to 8"),
        ({"X": np.ones((2, 8, 1, 1)), "y": [1, 2]}, r"has shape \(8, 1, 1\)"),
        ({"X": np.array([[1], [1, 2]], dtype=object), "y": [1, 2]}, "pickles are not read"),
        ({"X": [["one"], ["two"]], "y": [1, 2]}, "one array of numbers for each item"),
        ({"X": 1.0, "y": 1}, "one array of numbers for each item"),
    ],
)
def test_a_bad_npz_is_refused(arrays, message):
    np.savez("data.npz", **arrays)
    with pytest.raises(tgbench.InputError, match=message):
        tgbench.read_data("data.npz")
