"""A damaged file is refused, draws a warning, or gives what a simple reading of its text gives."""

import csv
import io
import math
import random
import re
from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest

import tgbench

NOISE = '0011995.,;:e-+"()@?\t\r\n \0é²'


def number(cell):
    is_missing = cell.strip().lower() in ("?", "na", "-")
    return math.nan if is_missing else float(cell.replace("?", "nan").replace(",", "."))


def unpadded(frames):
    while frames and all(math.isnan(value) for value in frames[-1]):
        frames.pop()
    return frames


def nonblank_rows(text, **dialect):
    rows = csv.reader(io.StringIO(text, newline=""), **dialect)
    # numpy's strings, and so the labels, cannot end in NUL.
    return [[cell.strip().rstrip("\0") for cell in row] for row in rows if "".join(row).strip()]


def simple_table(body):
    items = defaultdict(dict)
    for id, label, time, x, y, *_ in nonblank_rows(body, skipinitialspace=True):
        items[id, label][number(time)] = [number(x), number(y)]
    return [
        (label, [frames[time] for time in sorted(frames)]) for (_, label), frames in items.items()
    ]


def simple_ucr(body):
    rows = nonblank_rows(body, delimiter="\t")
    return [(row[0], unpadded([[number(cell)] for cell in row[1:] if cell])) for row in rows]


def simple_ts(body):
    items = []
    for line in filter(str.strip, re.split("[\r\n]", body)):
        *channels, label = re.sub(r"\([^,]*,([^)]*)\)[, ]*", r"\1,", line).split(":")
        values = [[number(cell) for cell in each.strip(", ").split(",")] for each in channels]
        items.append((label.strip(), unpadded(np.transpose(values).tolist())))
    return items


def write(name, content):
    Path(name).unlink(missing_ok=True)  # some file systems flush a file that is overwritten
    Path(name).write_bytes(content)


def damaged(text, rng):
    for _ in range(rng.randint(1, 2)):
        start = rng.randint(0, len(text))
        inserted = "".join(rng.choices(NOISE, k=rng.randint(0, 2)))
        text = text[:start] + inserted + text[start + rng.randint(0, 2) :]
    return text


FILES = {
    "table.csv": (
        "id,label,time,x,y\n",
        "1,a,0,10.5,-170\n1,a,1,1.25,2e-3\n2,b,0,33.1,404\n2,b,1,57,6.25\n2,b,2,700,8.5\n",
        simple_table,
    ),
    "ucr.tsv": ("", "a\t10\t2.5\t-33\nb\t4e2\t5.75\tNaN\n", simple_ucr),
    "plain.ts": ("@classLabel true a b\n@data\n", "1.5,20,?:44,5,?:a\n7,80:9.25,10:b\n", simple_ts),
    "stamped.ts": (
        "@timeStamps true\n@classLabel true a\n@data\n",
        "(0,1.525),(1,2000),(2,-3.75):a\n",
        simple_ts,
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", FILES)
def test_damaged_text_is_never_misread_in_silence(name, caplog):
    header, whole, read_simply = FILES[name]
    rng = random.Random(0)
    changed = refused = 0
    for _ in range(250):
        body = damaged(whole, rng)
        write(name, (header + body).encode())
        caplog.clear()
        try:
            data = tgbench.read_data(name)
        except tgbench.InputError as error:
            assert name in str(error)
            assert "the reader" not in str(error), "an exception that no check foresaw"
            refused += 1
            continue
        if any(record.levelname == "WARNING" for record in caplog.records):
            refused += 1
            continue
        items = zip(data.y.tolist(), [frames.tolist() for frames in data.X], strict=True)
        # As text, where NaN equals NaN.
        assert sorted(map(repr, items)) == sorted(map(repr, read_simply(body))), repr(body)
        changed += repr(read_simply(body)) != repr(read_simply(whole))
    assert min(changed, refused) >= 10


@pytest.mark.parametrize("save", [np.savez, np.savez_compressed])
def test_a_flipped_bit_never_changes_what_an_npz_gives(save):
    X = np.arange(16.0).reshape(2, 8, 1)
    save("whole.npz", X=X, y=["a", "b"])
    whole = Path("whole.npz").read_bytes()
    refused = 0
    for index in range(len(whole)):
        content = bytearray(whole)
        content[index] ^= 1 << index % 8
        write("data.npz", content)
        try:
            data = tgbench.read_data("data.npz")
        except tgbench.InputError as error:
            assert "the reader" not in str(error), "an exception that no check foresaw"
            refused += 1
        else:
            assert (np.array(data.X).tolist(), data.y.tolist()) == (X.tolist(), ["a", "b"])
    assert refused > len(whole) / 2
