import json
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
import trustme

import tgbench
from support import FAULTS, by_model, cli, python, records, start, wait_for


@pytest.fixture
def certificate(tmp_path, monkeypatch):
    """Sets Dask up for TLS, in every process that the test starts."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    own = authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem
    own.write_to_path(tmp_path / "own.pem")
    monkeypatch.setenv("DASK_DISTRIBUTED__COMM__TLS__CA_FILE", str(tmp_path / "ca.pem"))
    for role in ("SCHEDULER", "WORKER", "CLIENT"):
        monkeypatch.setenv(f"DASK_DISTRIBUTED__COMM__TLS__{role}__CERT", str(tmp_path / "own.pem"))


@pytest.fixture
def cluster(tmp_path, request):
    """A scheduler and two workers on loopback, working in a folder of their own."""
    elsewhere = tmp_path / "cluster"
    elsewhere.mkdir()
    dask, file = [sys.executable, "-m", "dask"], elsewhere / "scheduler.json"
    shared = ["--host", "127.0.0.1", "--scheduler-file", file, "--no-dashboard"]
    shared += ["--dashboard-address", "127.0.0.1:0"]
    if "certificate" in request.fixturenames:
        request.getfixturevalue("certificate")
        shared += ["--protocol", "tls"]
    commands = [["scheduler", "--port", "0"], *[["worker", "--nthreads", "1"]] * 2]
    quiet = {"cwd": elsewhere, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    processes = [psutil.Popen([*dask, *command, *shared], **quiet) for command in commands]
    try:
        wait_for(lambda: file.exists() and file.read_text().endswith("}"))
        address = json.loads(file.read_text())["address"]
        python(f"import distributed; distributed.Client({address!r}).wait_for_workers(2, 60)")
        yield address, processes[1:]
    finally:
        for process in processes:
            kill(process)


def kill(process):
    if process.poll() is None:
        for each in [process, *process.children()]:
            each.kill()
        process.wait()


@pytest.mark.slow
def test_a_cluster_gives_the_local_scores_though_a_worker_is_killed(cluster):
    address, workers = cluster
    Path("mine").mkdir()
    Path("mine/helper.py").write_text(FAULTS.read_text())
    Path("mine/model.py").write_text("from helper import Sound\nclass Net(Sound): pass")
    models = ["mine/model.py:Net(pause=0.2)", "elman(max_iter=300)"]
    local = tgbench.run(models=models, tasks="rhythm", seeds=8, out=None, jobs=1).to_dict()

    options = ["-t", "rhythm", "--scheduler", address, "--format", "json"]
    run = start("run", "-m", models[0], "-m", models[1], "--seeds", 8, *options)
    wait_for(lambda: Path("results").exists())
    Path("mine").rename("gone")  # the workers cannot have read the model from disk
    wait_for(lambda: len(records()) >= 3)
    assert run.poll() is None
    kill(workers[0])
    assert json.loads(run.communicate()[0]) == local

    faults = [
        word for name in ("Hangs", "Segfaults", "Sound") for word in ("-m", f"{FAULTS}:{name}")
    ]
    printed = json.loads(cli("run", *faults, "--seeds", 1, "--timeout", 2, *options, code=1).stdout)
    hang, crash = (failure["error"] for failure in printed["failures"])
    assert "timed out after 2 s" in hang
    assert "SIGSEGV" in crash
    assert by_model(printed)["Sound"]["rate"]["score"] > 0.8


@pytest.mark.slow
def test_a_cluster_behind_tls(certificate, cluster):
    address, _ = cluster
    assert address.startswith("tls://")
    options = ["-m", "dtw", "-t", "numeric", "--seeds", 1, "--format", "json"]
    printed = json.loads(cli("run", *options, "--scheduler", address).stdout)
    assert by_model(printed)["dtw"]["interval"]["score"] == 1


@pytest.mark.parametrize(
    ("address", "message"),
    [("nonsense://127.0.0.1:1", "Cannot reach a scheduler"), ("tls://127.0.0.1:1", "certificates")],
)
def test_a_bad_address_is_an_error_that_leaves_nothing(address, message):
    assert message in cli("run", "-m", "dtw", "--scheduler", address, code=2).stderr
    assert not Path("results").exists()
