"""Versions of the installed distributions behind some imports, and of all that they require."""

import hashlib
import sys
from collections.abc import Iterable, Mapping
from functools import cache
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name


def versions(packages: Iterable[str]) -> dict[str, str]:
    """By distribution, for the given top-level packages."""
    found: dict[str, str] = {}
    # Installing anything changes its folder's time, also while a notebook stays open.
    folders = [Path(entry) for entry in sys.path if entry.endswith("-packages")]
    installed = tuple(folder.stat().st_mtime_ns for folder in folders if folder.is_dir())
    providers = _providers(installed)
    pending = [name for package in packages for name in providers.get(package, ())]
    while pending:
        name = canonicalize_name(pending.pop())
        if name not in found and (details := _details(name, installed)):
            found[name], requirements = details
            pending += requirements
    return dict(sorted(found.items()))


@cache
def _providers(installed: tuple[int, ...]) -> Mapping[str, list[str]]:
    return metadata.packages_distributions()


@cache
def _details(name: str, installed: tuple[int, ...]) -> tuple[str, list[str]] | None:
    try:
        distribution = metadata.distribution(name)
    except metadata.PackageNotFoundError:
        return None
    version = distribution.version
    if distribution.read_text("direct_url.json"):
        # Installed from a folder or from git, where the code changes and the version does not.
        files = sorted(
            str(f.hash.value) for f in distribution.files or () if f.hash and _is_code(f)
        )
        version += "+" + hashlib.sha256("".join(files).encode()).hexdigest()[:8]
    requirements = [Requirement(line) for line in distribution.requires or ()]
    return version, [
        r.name for r in requirements if not r.marker or r.marker.evaluate({"extra": ""})
    ]


def _is_code(file: metadata.PackagePath) -> bool:
    return file.parts[0] != ".." and not file.parts[0].endswith(".dist-info")
