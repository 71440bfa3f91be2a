"""Readers of third parties, installed as pip would leave them, in real processes."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import tgbench
from support import ROOT, cli, install, waves

(DOCUMENTED,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/formats.md").read_text(), re.S)

UNRULY = """
import sys
import numpy as np
import tgbench
from tgbench import Labelled

X, y = [np.ones((8, 2))], ["a"]

def read(path, layout):
    print("a reader that chats")
    return eval(path.read_text())

@tgbench.hookimpl
def tgbench_readers():
    return [tgbench.Reader("unruly", [".code", ".csv"], read, claims_folder=lambda folder: 1 / 0)]
"""
READ_EACH = """
import json, sys, tgbench

def outcome(path):
    try:
        data = tgbench.read_data(path)
    except tgbench.InputError as error:
        return str(error)
    return {"X": [x.tolist() for x in data.X], "y": data.y.tolist(), "places": data.places}

print(json.dumps([outcome(path) for path in sys.argv[1:]]))
"""


def read_each(paths, env):
    command = [sys.executable, "-c", READ_EACH, *paths]
    done = subprocess.run(command, env=os.environ | env, capture_output=True, text=True, check=True)
    return json.loads(done.stdout), done.stderr


def write_items(path, X, y):
    items = [{"frames": x.tolist(), "label": label} for x, label in zip(X, y, strict=True)]
    Path(path).write_text("\n".join(json.dumps(item) for item in items))


def test_the_documented_reader_takes_its_files_and_folders():
    env = install("json_lines", DOCUMENTED)
    X, y = waves(items=4)
    Path("folder").mkdir()
    write_items("folder/items.jsonl", X, y)
    write_items("data.JSONL", X, y)
    (from_file, from_folder), _ = read_each(["data.JSONL", "folder"], env)
    for data in (from_file, from_folder):
        assert (data["X"], data["y"]) == ([frames.tolist() for frames in X], y.tolist())
    assert from_file["places"][3] == "data.JSONL, line 4"


@pytest.mark.slow
def test_a_probe_runs_on_a_plugins_format():
    env = install("json_lines", DOCUMENTED)
    write_items("bumps.jsonl", *waves(items=30))
    arguments = ["bumps.jsonl", "-m", "dtw", "--seeds", 1, "--jobs", 1, "--format", "json"]
    rows = json.loads(cli("probe", *arguments, env=env).stdout)["models"]
    (dtw,) = [row for row in rows if row["model"] == "dtw"]
    assert dtw["tasks"]["bumps"]["seen"] == 1


def test_what_a_reader_returns_or_raises_is_checked():
    expected = {
        "{}['key']": "the reader 'unruly' failed: KeyError: 'key'",
        "sys.exit(3)": "the reader 'unruly' failed: SystemExit: 3",
        "open('absent.bin')": "absent.bin: No such file",
        "X, y": "the reader 'unruly' returned tuple, not a tgbench.Labelled",
        "Labelled([], [])": "holds no items",
        "Labelled(X, y + y)": "X has 1 items, but the labels have shape (2,)",
        "Labelled(X, [None])": "some of its labels are missing",
        "Labelled([['one']], y)": "X must hold one array of numbers for each item",
        "Labelled([np.ones((2, 2, 2))], y)": "X[0] has shape (2, 2, 2)",
        "Labelled([np.ones(10_001)], y)": "at most 10,000 frames",
        "Labelled([np.zeros((9000, 9000), 'int8')], y)": "at most 60,000,000 values",
        "Labelled(X, y, ['here', 'there'])": "gave 2 places for 1 items",
        "Labelled(X, y, channels=['x'])": "gave 1 names for 2 channels",
    }
    paths = [f"{index}.code" for index in range(len(expected))]
    for path, code in zip(paths, expected, strict=True):
        Path(path).write_text(code)
    Path("lists.code").write_text("Labelled([[1, 2, np.nan]], [7])")
    with Path("huge.code").open("wb") as file:
        file.truncate(1_000_000_001)
    outcomes, _ = read_each([*paths, "lists.code", "huge.code"], install("unruly", UNRULY))
    *messages, lists, huge = outcomes
    for message, part in zip(messages, expected.values(), strict=True):
        assert part in message
    assert lists == {"X": [[[1], [2]]], "y": [7], "places": ["lists.code: X[0]"]}
    assert "at most 1,000,000,000 bytes" in huge


def test_a_plugin_spoils_no_other_reader():
    install("a_rival", UNRULY)
    install("undotted", UNRULY.replace(".code", "code"))
    env = install("json_lines", DOCUMENTED)
    Path("data.csv").write_text("id,label,x\n1,a,5\n")
    Path("folder").mkdir()
    write_items("folder/items.jsonl", *waves(items=2))
    (table, folder), warnings = read_each(["data.csv", "folder"], env)
    assert (table["X"], folder["y"]) == ([[[5]]], ["down", "up"])
    assert "data.csv is read as 'table', and not as 'unruly'" in warnings
    assert "folder: the reader 'unruly' failed: ZeroDivisionError" in warnings
    assert "undotted failed in tgbench_readers: The suffixes of the reader" in warnings


def test_a_plugin_keeps_its_own_kind_of_a_general_format():
    env = install("own", DOCUMENTED.replace('[".jsonl"]', '[".mat"]'))
    Path("folder").mkdir()
    Path("folder/notes.txt").write_text("1,2")
    for path in ("data.mat", "folder/items.jsonl"):
        write_items(path, *waves(items=2))
    outcomes, warnings = read_each(["data.mat", "folder"], env)
    assert [data["y"] for data in outcomes] == [["down", "up"]] * 2
    assert not warnings


@pytest.mark.parametrize("suffixes", [".json", ["json"]])
def test_suffixes_are_a_list_of_dotted_endings(suffixes):
    with pytest.raises(tgbench.InputError, match=r"a list such as \['.json'\]"):
        tgbench.Reader("json", suffixes, print)


def test_finding_the_readers_and_tasks_imports_nothing_slow():
    program = (
        "import sys; from tgbench import registry; registry.tasks(); "
        "slow = {'sklearn', 'numba', 'torch', 'pandas', 'polars', 'bs4'}; "
        "print(*registry.readers(), *slow & set(sys.modules))"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert printed.split()[0] == "ts"
    assert printed.split()[-1] == "recordings"
