from importlib.util import find_spec
from pathlib import Path

import h5py
import numpy as np
import pytest
import xlsxwriter
from scipy.io import savemat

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
        CLEAN.encode("cp1252"),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\r\r\n"),
        CLEAN.replace(",", "   "),
        CLEAN.replace("\n", ";\n"),
        "sep=|\n" + CLEAN.replace(",", "|"),
        "# " + CLEAN,
        CLEAN.replace("-1", "−1"),
        CLEAN.replace("time", "stamp"),
        CLEAN.replace("label", "Class"),
        CLEAN.replace("Thé,2", "THÉ,2"),
        CLEAN.replace("Thé,2", ",2"),
        CLEAN.replace(",y", ",y,Remarks").replace("5,6", '5,6,"slow, then\n2 steps"'),
        CLEAN.replace(",y", ",y,Remarks").replace("5,6", '5,6,a 5" step'),
        CLEAN + "2,Thé,2,7,8\n",
        CLEAN.replace("\n2", "\n  \n2", 1),
    ],
)
def test_a_table_as_people_save_it(text):
    assert read(text) == ([[[0.5, -1], [1.25, 0.002]], [[3, 4], [5, 6], [7, 8]]], ["café", "Thé"])


def test_utf_16_that_ends_within_a_character():
    Path("data.csv").write_bytes(CLEAN.encode("utf-16")[:-1])
    with pytest.raises(tgbench.InputError, match=r"cut off .* Save it as UTF-8"):
        tgbench.read_data("data.csv")


def test_a_label_may_be_a_columns_name():
    assert read(CLEAN.replace("café", "time"))[1] == ["time", "Thé"]


def test_flags_name_other_columns():
    text = CLEAN.replace("id,label,time", "trial,word,ms")
    assert read(text, id="trial", label="word", time="ms", channels=["y"])[0][1] == [[4], [6], [8]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("Thé,1", "Lait,1"), "line 4: its label changes"),
        (CLEAN.replace("Thé,2", "Thé,90"), "line 4: more than 10 frames in a row are missing"),
        (CLEAN.replace("Thé,2", "Thé,9"), "line 4: more than half of its frames are missing"),
        (CLEAN.replace("Thé,2", "Thé,1"), "line 4: its times repeat.*--id.*--time none"),
        (CLEAN.replace(".", ","), "line 2: it does not have the 5 cells"),
        (CLEAN.replace("x,y", "x,X"), "two columns are called 'x'"),
        (CLEAN.replace("label", "word"), "--label: id, word, time, x, y"),
        (CLEAN.replace("x,y", "x,"), "the column 5 has values, but no name"),
        ("id,label,x\n1,a,1\n2,b,5\n1,a,3\n", "line 4: the rows of its id are not together"),
        ("id;label;x\n1;a;1.234\n1;a;999\n", "line 2: '1.234' may have a decimal mark.*--decimal"),
        ('id,label,x\n1,a,7\n1,a,"1,234"\n', "line 3: '1,234' may have a decimal mark"),
        ("id,label,note\n1,a,up\n1,a,down\n", "no column of values.*--channel.*--events"),
        ("id,label,x\n" + "1,a,7\n1,a,(5)\n1,a,3\n" * 6, r"line 3, the column 'x': '\(5\)' is not"),
        (HEADER, "no items"),
        ("", "no items"),
        ('id,label,x,note\n1,a,1,"slow\n1,a,2,\n', "line 2: a quotation mark"),
        ('id,label,x,key\n1,a,1,"\n1,a,2,b\n1,a,4,"\n1,a,3,c\n', "line 2: a quotation mark takes"),
        ('id,label,x,note\n1,a,1,\n1,a,4,"slow\n1,a,2,\n', "line 3: a quotation mark"),
    ],
)
def test_a_bad_table_is_refused_by_line(text, message):
    with pytest.raises(tgbench.InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("row", "frame", "notice"),
    [
        ("4,six", [4, 6], "line 5, the column 'y': 'six' is not a number"),
        ("4,", [4, 6], "line 5, the column 'y': it is empty"),
        ("4,NaN", [4, 6], "line 5, the column 'y'"),
        ("4,inf", [4, 6], "line 5, the column 'y'"),
        ("4", [5, 6], "line 5: it does not have the 5 cells"),
        ("4,1,9", [5, 6], "line 5: it does not have the 5 cells"),
    ],
)
def test_a_bad_row_is_filled_in_and_named(row, frame, notice, caplog):
    assert read(CLEAN.replace("5,6", row))[0][1] == [[3, 4], frame, [7, 8]]
    assert notice in caplog.text


def test_lines_are_counted_past_a_cell_with_a_line_break(caplog):
    read(CLEAN.replace(",y", ",y,note").replace("-1", '-1,"a\nb"').replace("5,6", "5,six"))
    assert "line 6, the column 'y': 'six'" in caplog.text
    assert "passed over, unless --channel names them: 'note' (text)" in caplog.text


@pytest.mark.parametrize(
    ("cells", "layout"),
    [
        (["1,234.5", "1,250", "0.5"], {}),
        (["1.234,5", "1.250", "0,5"], {}),
        (["1 234,5", "1 250", "0,5"], {}),
        (["1'234.5", "1250", "0,5"], {}),
        (["1234,5", "1.250", ",5"], {"decimal": ","}),
    ],
)
def test_thousands_may_be_grouped(cells, layout):
    text = "id;label;x\n" + "".join(f"1;a;{cell}\n" for cell in cells)
    assert read(text, **layout)[0] == [[[1234.5], [1250], [0.5]]]


def test_spellings_of_one_label_are_one_class_and_others_are_not():
    labels = ["1", "1.0", "1.0000000e+00", "+1", "walk", "walk", "Walk ", "a", "A", "010", "10"]
    y = read("".join(f"{label}\t5\t2\n" for label in labels), "data.tsv")[1]
    assert y == ["1"] * 4 + ["walk"] * 3 + ["a", "A", "010", "10"]


def test_a_ts_file_is_held_to_its_header(caplog):
    header = "# 2019–2020\n@dimensions 2\n@equalLength true\n@seriesLength 3\n"
    header += "@classLabel true walk sit down\n@data\n"
    good = "".join(f"1,?,3:4,5,6:{label}\n" for label in ["walk", "Walk", "sit down", "WALK"])
    X, y = read(
        (header + good + "1,2,3:walk\n1,2:3,4:walk\n1,2,3:4,5,6:run").encode("cp1252"), "d.ts"
    )
    assert X == [[[1, 4], [2, 5], [3, 6]]] * 4
    assert y == ["walk", "walk", "sit down", "walk"]
    assert "3 of 7 items are left out" in caplog.text
    assert "line 11: it has 1 channels, and not 2" in caplog.text
    assert "line 12: it has 2 frames, and the header says 3" in caplog.text
    assert "line 13: it ends in 'run', which is no declared class" in caplog.text


@pytest.mark.parametrize("path", sorted(AEON.rglob("*.arff")), ids=lambda path: path.name)
def test_the_arff_files_of_aeon_hold_what_its_ts_files_do(path):
    ours, theirs = tgbench.read_data(path), tgbench.read_data(path.with_suffix(".ts"))
    assert ours.y.tolist() == theirs.y.tolist()
    np.testing.assert_allclose(ours.X, theirs.X, atol=1e-4)


def test_an_arff_file_is_held_to_its_header(caplog):
    header = "@relation r\n@attribute att1 real\n@attribute att2 real\n@attribute 'the kind' "
    rows = "{'sit down', up}\n@DATA\n% note\n1,2, 'sit down'\n3,?,up\n5,6,up\n7,8,else\n9,up\n"
    assert read(header + rows, "d.arff") == (
        [[[1], [2]], [[3]], [[5], [6]]],
        ["sit down", "up", "up"],
    )
    assert "2 like d.arff, line 10: it has no label" in caplog.text


def test_an_npz_of_tslearn_brings_its_test_items():
    path = Path(find_spec("tslearn").origin).parent / ".cached_datasets/Trace.npz"
    data, arrays = tgbench.read_data(path), np.load(path)
    for part, name in [(data, "train"), (data.test, "test")]:
        assert np.array_equal(part.X, arrays[f"X_{name}"])
        assert np.array_equal(part.y, arrays[f"y_{name}"])


def test_a_mat_file_with_its_own_names_and_rate():
    trials = np.random.default_rng(0).normal(size=(9, 2, 4))
    savemat("d.mat", {"eeg": trials, "cue": [[1.0], [2.0], [1.0], [2.0]], "Fs": 250})
    with pytest.raises(tgbench.InputError, match=r"only eeg, cue, Fs\. Name one with --channel"):
        tgbench.read_data("d.mat")
    data = tgbench.read_data("d.mat", channels="eeg", label="cue")
    assert (data.y.tolist(), data.rate) == ([1, 2, 1, 2], 250)
    assert np.array_equal(data.X[3], trials[:, :, 3])


def test_a_mat_file_of_version_7_3():
    X = [np.arange(8.0).reshape(4, 2) ** 2, np.ones((3, 2))]
    with h5py.File("d.mat", "w", userblock_size=512) as file:
        cells = {"X": [], "y": []}
        for index, (frames, label) in enumerate(zip(X, ["café", "tea"], strict=True)):
            text = file.create_dataset(f"#refs#/y{index}", None, "u2", [[ord(c)] for c in label])
            text.attrs["MATLAB_class"] = np.bytes_("char")
            cells["y"].append(text.ref)
            cells["X"].append(file.create_dataset(f"#refs#/X{index}", data=frames.T).ref)
        for name, references in cells.items():
            file.create_dataset(name, data=[references], dtype=h5py.ref_dtype)
    with Path("d.mat").open("r+b") as file:
        file.write(b"MATLAB 7.3 MAT-file".ljust(124) + b"\x00\x02IM")
    data = tgbench.read_data("d.mat")
    assert data.y.tolist() == ["café", "tea"]
    assert all(map(np.array_equal, data.X, X))


@pytest.mark.parametrize("suffix", [".mat", ".npz"])
def test_an_array_may_be_a_stream(suffix):
    emg = np.random.default_rng(0).normal(size=(80, 3))
    arrays = {"emg": emg, "stimulus": np.repeat([1.0, 2, 1, 2], 20), "fs": 10}
    savemat("d.mat", arrays)
    np.savez("d.npz", **arrays)
    data = tgbench.read_data(f"d{suffix}", channels="emg", label="stimulus", wide=False, window=1)
    assert np.array_equal(data.X, emg.reshape(8, 10, 3))
    assert "".join(data.y) == "11221122"


def test_a_workbook_with_a_title_and_several_sheets(caplog):
    with xlsxwriter.Workbook("d.xlsx") as book:
        book.add_worksheet("notes").write_row(0, 0, ["Recorded in May"])
        sheet = book.add_worksheet("data")
        sheet.write_row(1, 1, ["My recordings"])
        rows = [["id", "label", "x"], [1, 7, 1 / 3], [1, 7, 0.1], [2, 8, 4], [2, 8, 2]]
        for number, row in enumerate(rows):
            sheet.write_row(3 + number, 1, row)
    data = tgbench.read_data("d.xlsx")
    assert (np.ravel(data.X).tolist(), data.y.tolist()) == ([1 / 3, 0.1, 4, 2], ["7", "8"])
    assert data.places == ["d.xlsx, row 5", "d.xlsx, row 7"]
    assert "--sheet names another: notes" in caplog.text
    with pytest.raises(tgbench.InputError, match="Did you mean 'data'"):
        tgbench.read_data("d.xlsx", sheet="date")


@pytest.mark.parametrize("suffix", [".xlsx", ".parquet", ".mat", ".npz", ".arff", ".ts", ".csv"])
@pytest.mark.parametrize("content", [b"", bytes(range(256)) * 2], ids=["empty", "bytes"])
def test_a_file_that_is_not_what_its_name_says(suffix, content):
    with pytest.raises(tgbench.InputError, match=f"^data{suffix}") as refusal:
        read(content, f"data{suffix}")
    assert "the reader" not in str(refusal.value), "an exception that no check foresaw"


def test_the_archives_formats():
    assert read(UCR, "data.tsv") == ([[[1], [2.5], [3]], [[4], [5]]], ["a", "b"])
    assert read(UCR.replace(".", ",").replace("\n", "\r\n\r\n"), "data.tsv") == read(
        UCR, "data.tsv"
    )
    assert read("label\t0\t1\t2\n" + UCR, "data.tsv") == read(UCR, "data.tsv")
    assert read(TS, "data.ts")[0][1] == [[7, 9], [8, 10]]
    with pytest.raises(tgbench.InputError, match="line 4: its channels differ in length"):
        read(TS.replace("9,10", "9"), "data.ts")


def test_the_axes_of_an_npz_are_never_guessed():
    cube = np.arange(40.0).reshape(2, 2, 10)
    np.savez("cube.npz", X=cube, y=[0, 1])
    with pytest.raises(tgbench.InputError, match="--channels-first"):
        tgbench.read_data("cube.npz")
    assert np.array_equal(tgbench.read_data("cube.npz", channels_first=True).X[1], cube[1].T)


def test_what_is_too_large_is_refused():
    with Path("huge.csv").open("wb") as file:
        file.truncate(1_000_000_001)
    with pytest.raises(tgbench.InputError, match="at most 1,000,000,000 bytes"):
        tgbench.read_data("huge.csv")
    with pytest.raises(tgbench.InputError, match="line 1: an item may have at most 10,000 frames"):
        read("a" + "\t1" * 10_001, "long.tsv")


def test_an_unknown_keyword_gets_the_nearest_name():
    with pytest.raises(tgbench.InputError, match=r"keyword 'chanels'\. Did you mean 'channels'"):
        read(CLEAN, chanels=["x"])


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("data.doc", r"expected \.ts, \.tsv, \.csv, .*\.mat, or a folder"),
        (".", "a folder for the reader 'wav'"),
        ("absent.csv", "absent.csv: No such file"),
    ],
)
def test_a_path_that_no_reader_takes(path, message):
    Path("data.doc").touch()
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
