"""One data set reads back the same, in whichever layout, format and spelling it is written."""

import shutil
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.io import savemat

import tgbench

RATE = 50
CLASSES = [["1", "2"], ["walk", "sit down", "café"], ["-1", "0", "10"]]
CLOCKS = {
    "time": lambda frames: frames / RATE,
    "elapsed_ms": lambda frames: frames * 20,
    "recorded": lambda frames: 1_700_000_000_000 + frames * 20 + frames % 3,
    "when": lambda frames: [datetime(2024, 5, 1) + timedelta(seconds=n / RATE) for n in frames],
}


@st.composite
def data_sets(draw):
    """Values of any size that zigzag, as no clock does. Neighbours differ in their labels."""
    rng = np.random.default_rng(draw(st.integers(0, 1000)))
    channels, scale = draw(st.integers(1, 3)), draw(st.sampled_from([1e-3, 1, 1e5]))
    lengths = draw(st.lists(st.integers(6, 12), min_size=3, max_size=7))
    signs = np.resize([1, -1], (12, 1))
    X = [(scale * signs[:n] * rng.uniform(0.1, 9, (n, channels))).round(6) for n in lengths]
    return X, np.resize(draw(st.sampled_from(CLASSES)), len(X)).tolist()


def respelled(y, draw):
    """The last label is written in another way, if the first way is the commoner."""
    if y.count(y[-1]) < 3 and y[-1][-1].isalpha():
        return y
    other = y[-1].upper() if y[-1][-1].isalpha() else f"{y[-1]}.0"
    return [*y[:-1], draw(st.sampled_from([y[-1], other]))]


def long_table(X, y, draw):
    lengths = [len(frames) for frames in X]
    table = pd.DataFrame(np.concatenate(X), columns=list("xyz")[: X[0].shape[1]])
    name = draw(st.sampled_from(list(CLOCKS)))
    table.insert(0, name, CLOCKS[name](np.arange(len(table))))
    table.insert(0, "id", np.repeat(range(len(X)), lengths))
    table["label"] = np.repeat(y, lengths)
    if draw(st.booleans()):
        table["Remarks"] = np.resize(["fine", "", "5 µs late; redo, please"], len(table))
    return table


def shuffled_table(X, y, draw):
    return long_table(X, y, draw).sample(frac=1, random_state=0)


def stream(X, y, draw):
    return long_table(X, y, draw).drop(columns="id")


def wide_table(X, y, draw):
    names = [f"{channel}_t{frame}" for frame in range(12) for channel in "xyz"[: X[0].shape[1]]]
    return pd.DataFrame(padded(X).reshape(len(X), -1), columns=names).assign(label=y)


def padded(X):
    return np.array([np.pad(x, [(0, 12 - len(x)), (0, 0)], constant_values=np.nan) for x in X])


def as_text(table, stem, draw, header=True):
    delimiter = draw(st.sampled_from(",;\t|"))
    text = table.to_csv(
        sep=delimiter,
        decimal=draw(st.sampled_from(".,")),
        index=header and draw(st.booleans()),
        header=header,
        quoting=draw(st.sampled_from([0, 1])),
        lineterminator=draw(st.sampled_from(["\n", "\r\n"])),
    )
    title = draw(st.sampled_from(["", "Exported by a logger\n\n"]))
    encoding = draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
    Path(f"{stem}.csv").write_bytes((title + text).encode(encoding))
    return f"{stem}.csv"


def in_polars(table):
    return pl.DataFrame({name: table[name].tolist() for name in table}, nan_to_null=True)


def as_parquet(table, stem, draw):
    in_polars(table).write_parquet(f"{stem}.parquet")
    return f"{stem}.parquet"


def as_xlsx(table, stem, draw):
    in_polars(table).fill_nan(None).write_excel(
        f"{stem}.xlsx", position=draw(st.sampled_from(["A1", "B3"]))
    )
    return f"{stem}.xlsx"


def as_arff(table, stem, draw):
    kinds = dict.fromkeys(table, "numeric") | {"Remarks": "string", "when": "date"}
    kinds["label"] = "{" + ",".join(f"'{label}'" for label in table.label.unique()) + "}"
    header = "".join(f"@attribute {name} {kinds[name]}\n" for name in table)
    rows = table.to_csv(header=False, index=False, quotechar="'", na_rep="?")
    Path(f"{stem}.arff").write_text(f"@relation r\n{header}@data\n{rows}", encoding="utf-8")
    return f"{stem}.arff"


def in_table(layout, format):
    return lambda X, y, draw: format(layout(X, y, draw), "data", draw)


def in_folder(format):
    def write(X, y, draw):
        shutil.rmtree("data", ignore_errors=True)
        Path("data").mkdir()
        for id, rows in long_table(X, y, draw).groupby("id"):
            format(rows.drop(columns=["id", "label"]), f"data/{id}_{y[id]}", draw)
        return "data", {"label": r"_(.+)\.\w+$"}

    return write


def without_header(X, y, draw):
    if X[0].shape[1] > 1:
        table = stream(X, y, draw).drop(columns="Remarks", errors="ignore")
        return as_text(table, "data", draw, header=False), {"label": table.shape[1]}
    table = pd.DataFrame(padded(X)[:, :, 0])
    table.insert(0, "label", y)
    return as_text(table, "data", draw, header=False), {"label": 1}


def as_ts(X, y, draw):
    declared = dict.fromkeys(label.lower().removesuffix(".0") for label in y)
    rows = [":".join(",".join(map(repr, row)) for row in frames.T.tolist()) for frames in X]
    lines = [
        f"@classLabel true {' '.join(declared)}",
        "@data",
    ]
    lines += [f"{row}:{label}" for row, label in zip(rows, y, strict=True)]
    Path("data.ts").write_text("\n".join(lines), draw(st.sampled_from(["utf-8", "cp1252"])))
    return "data.ts"


def as_npz(X, y, draw):
    part = draw(st.sampled_from(["", "_train"]))
    np.savez("data.npz", **{f"X{part}": padded(X), f"y{part}": y})
    return "data.npz"


def as_mat(X, y, draw):
    cells = np.empty(len(X), dtype=object)
    for index, frames in enumerate(X):
        cells[index] = frames
    labels = np.array(y, dtype=draw(st.sampled_from([object, str])))
    savemat("data.mat", {"X": draw(st.sampled_from([cells, padded(X)])), "y": labels})
    return "data.mat"


def as_lists(X, y, draw):
    channels = {
        name: [x[:, n].tolist() for x in X] for n, name in enumerate("xyz"[: X[0].shape[1]])
    }
    pl.DataFrame({"label": y} | channels).write_parquet("data.parquet")
    return "data.parquet"


WRITERS = {
    f"{layout.__name__} {format.__name__}": in_table(layout, format)
    for layout in (long_table, shuffled_table, stream, wide_table)
    for format in (as_text, as_parquet, as_xlsx, as_arff)
}
WRITERS |= {f"folder {each.__name__}": in_folder(each) for each in (as_text, as_parquet, as_xlsx)}
WRITERS |= {each.__name__: each for each in (without_header, as_ts, as_npz, as_mat, as_lists)}


QUICK = ["long_table as_text", "stream as_parquet", "wide_table as_arff", "as_mat"]


@pytest.mark.parametrize(
    "writer",
    [pytest.param(name, marks=[] if name in QUICK else pytest.mark.slow) for name in WRITERS],
)
@given(data_sets(), st.data())
def test_it_reads_back_the_same(writer, data_set, choices):
    X, y = data_set
    written = WRITERS[writer](X, respelled(y, choices.draw), choices.draw)
    path, layout = (written, {}) if isinstance(written, str) else written
    data = tgbench.read_data(path, **layout)
    assert data.y.tolist() == y
    assert [frames.tolist() for frames in data.X] == [frames.tolist() for frames in X]
    assert data.rate in (None, pytest.approx(RATE, rel=0.02))
