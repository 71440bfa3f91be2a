"""For the tests and for the examples in docstrings."""

import os

# Two test processes share the machine with the workers that they start.
os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=30,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
# `make explore`: new seeds each time and more of them. A failure prints how to repeat it.
settings.register_profile(
    "explore", settings.get_profile("seeded"), derandomize=False, max_examples=300, print_blob=True
)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    """Each test works in its own folder, and can never start a download from upstream."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TGBENCH_DATA", str(tmp_path / "no-data"))


@pytest.fixture
def no_page(monkeypatch):
    """For tests of what is stored: a page takes longer to draw than their runs."""
    monkeypatch.setattr("tgbench.Results.report", lambda *_: None)
