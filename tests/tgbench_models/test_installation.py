"""What only a fresh process can show."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import tgbench_models

LIST = """
import sys
from tgbench_models import plugin

print(len(plugin.tgbench_models()), sorted({"numba", "sklearn", "torch"} & set(sys.modules)))
"""

LOAD_ALL = """
import pkgutil, tgbench_models

for module in pkgutil.walk_packages(tgbench_models.__path__, "tgbench_models."):
    __import__(module.name)
model = tgbench_models.DTWClassifier().fit([[0, 1], [1, 0]], ["up", "down"])
print(tgbench_models.__file__, model.predict([[0, 0, 1]])[0])
"""


def output_of(program, env=None):
    done = subprocess.run([sys.executable, "-c", program], env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_listing_the_models_imports_no_heavy_library():
    assert output_of(LIST) == "23 []"


@pytest.mark.slow
def test_the_kernels_load_from_a_read_only_install_with_no_home(tmp_path):
    """A plain file blocks each folder for a cache: file modes would not stop root."""
    install = tmp_path / "tgbench_models"  # found first, as the working directory
    source = Path(tgbench_models.__file__).parent
    shutil.copytree(source, install, ignore=shutil.ignore_patterns("__pycache__"))
    for package in install.rglob("__init__.py"):
        package.with_name("__pycache__").touch()
    (tmp_path / "blocked").touch()
    home = str(tmp_path / "blocked" / "home")
    env = os.environ | {"HOME": home, "XDG_CACHE_HOME": home}
    env.pop("NUMBA_CACHE_DIR", None)
    assert output_of(LOAD_ALL, env) == f"{install / '__init__.py'} up"
