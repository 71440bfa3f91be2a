"""`tgbench new`: a plugin to start from."""

import keyword
import re
import sys
from importlib.util import find_spec
from pathlib import Path
from string import Template

from tgbench import registry
from tgbench.errors import InputError
from tgbench.files import write_atomically

FILES = {
    "pyproject.toml": "pyproject.toml",
    "README.md": "README.md",
    "plugin.py": "src/$package/__init__.py",
    "model.py": "src/$package/model.py",
    "task.py": "src/$package/task.py",
    "test.py": "tests/test_$package.py",
}


def write_plugin(folder: Path) -> None:
    name = folder.name
    package = name.replace("-", "_").lower()
    well_formed = re.fullmatch(r"[A-Za-z]([\w-]*[A-Za-z0-9])?", name, re.ASCII)
    if not well_formed or keyword.iskeyword(package):
        raise InputError(f"{name!r} cannot name a package: use letters, digits and hyphens.")
    if folder.is_file() or (folder.is_dir() and any(folder.iterdir())):
        raise InputError(f"{folder} already exists.")
    installed = package in sys.stdlib_module_names or getattr(find_spec(package), "origin", None)
    if installed or name in registry.models():
        raise InputError(f"A model or an installed package is already called {name!r}.")
    for template, target in FILES.items():
        text = (Path(__file__).with_name("templates") / f"{template}.txt").read_text("utf-8")
        path = Template(target).substitute(package=package)
        content = Template(text).substitute(name=name, package=package)
        write_atomically(folder / path, content.encode())
