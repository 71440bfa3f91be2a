import io
import threading
import zipfile
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import numpy as np
import pytest
import soundfile

import tgbench
from support import cli
from tgbench_tasks import fsdd, measured_vot
from tgbench_tasks.downloads import Download, content_digest


def archive(takes=1, pitch=200):
    """Like the spoken digits: a later take is a longer tone."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as zipped:
        for name in (f"{digit}_ann_{take}" for digit in "01" for take in range(takes)):
            sound, samples = io.BytesIO(), 1600 + 80 * int(name.split("_")[2])
            soundfile.write(
                sound, np.sin(np.arange(samples) * pitch / 1273) / 2, 8000, format="WAV"
            )
            zipped.writestr(f"set/recordings/{name}.wav", sound.getvalue())
    return content.getvalue()


WHOLE = archive()


class Upstream(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        if self.path == "/missing":
            return self.send_error(404)
        body = archive(pitch=300) if self.path == "/corrupt" else WHOLE
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:500] if self.path == "/cut-off" else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.delenv("TGBENCH_DATA")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Upstream) as upstream:
        upstream.requests = 0
        threading.Thread(target=upstream.serve_forever, args=(0.01,), daemon=True).start()
        yield upstream
        upstream.shutdown()


def download(server, path):
    Path("whole.zip").write_bytes(WHOLE)
    url = f"http://127.0.0.1:{server.server_port}/{path}"
    return Download("set.zip", url, content_digest(Path("whole.zip")))


def test_data_are_downloaded_once(server):
    paths = [download(server, "whole").fetch() for _ in range(2)]
    assert (paths[1].read_bytes(), server.requests) == (WHOLE, 1)


@pytest.mark.parametrize(
    ("path", "cause"), [("cut-off", "IncompleteRead"), ("corrupt", "corrupt"), ("missing", "404")]
)
def test_a_failed_download_is_explained_and_leaves_nothing(server, path, cause):
    with pytest.raises(tgbench.InputError, match=f"{cause}.*set TGBENCH_DATA"):
        download(server, path).fetch()
    assert not [each for each in Path("cache").rglob("*") if each.is_file()]


def test_an_offline_user_is_told_what_to_put_where():
    message = cli("run", "real", "-m", "dtw", code=2).stderr
    assert "no-data/fsdd-1.0.10.zip is missing" in message
    assert not Path("results").exists()


def provide(monkeypatch, module, name, content):
    source = getattr(module, name)
    Path("no-data").mkdir()
    (path := Path("no-data", source.file)).write_bytes(content)
    monkeypatch.setattr(module, name, replace(source, sha256=content_digest(path)))


def test_the_digit_tasks_keep_test_takes_out_of_training(monkeypatch):
    provide(monkeypatch, fsdd, "FSDD", archive(takes=50))
    task, natural = map(tgbench.load_task, ["spoken-digits", "spoken-digits-natural"])
    tested = set(map(len, task.test(task.conditions[0])[0]))
    assert tested == set(range(21, 26))
    assert min(map(len, task.train()[0])) > 25
    assert len(task.test(task.condition("slow-normal"))[0][1]) == 33
    middling, fastest, slowest = (set(map(len, natural.test(c)[0])) for c in natural.conditions)
    trained = set(map(len, natural.train()[0]))
    assert max(fastest) < min(trained | middling) < max(trained | middling) < min(slowest)
    parts = natural.train(), natural.test(natural.conditions[0])
    first, second = (set(zip(map(len, X), y, strict=True)) for X, y in parts)
    assert not first & second


def test_the_counts_of_takes_are_parameters(monkeypatch):
    provide(monkeypatch, fsdd, "FSDD", archive(takes=50))
    task = replace(tgbench.load_task("spoken-digits"), train_takes=45, test_takes=2)
    X, y = task.train()
    assert sorted(len(frames) for frames, label in zip(X, y, strict=True) if label == "0") == list(
        range(26, 71)
    )
    assert [len(frames) for frames in task.test(task.conditions[0])[0]] == [21, 22, 21, 22]
    twin = replace(tgbench.load_task("spoken-digits-timing"), train_takes=3)
    assert twin.train()[1].tolist() == ["short-long", "long-short"] * 6


def test_the_most_natural_takes_use_each_take_once(monkeypatch):
    provide(monkeypatch, fsdd, "FSDD", archive(takes=50))
    task = replace(tgbench.load_task("spoken-digits-natural"), train_takes=29, extreme_takes=7)
    parts = [task.train(), *(task.test(condition) for condition in task.conditions)]
    lengths = [len(frames) for X, _ in parts for frames in X]
    assert sorted(lengths) == sorted(2 * list(range(21, 71)))


def test_measured_durations_become_frames(monkeypatch):
    rows = ["exp_num,speed,word,VOT,vowel", "Exp1,NA,big,9,99", "Exp2,fast,big,NA,NA"]
    rows += ["Exp2,fast,coat,50,100", "Exp2,fast,goat,0,150"]
    provide(monkeypatch, measured_vot, "ALLEN_MILLER", "\n".join(rows).encode())
    task = tgbench.load_task("vot-measured")
    X, y = task.test(task.condition("fast"))
    assert y.tolist() == ["voiceless", "voiced"]
    assert [x.sum(axis=0).tolist() for x in X] == [[1, 10, 20], [1, 0, 30]]
