"""Versions of the installed distributions behind some imports, and of all that they require."""

import hashlib
import sys
from collections.abc import Iterable, Mapping
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

# When each folder of installed packages last changed. The caches below take it as an argument,
# so that they notice an install while a notebook stays open.
_Installs = tuple[int, ...]


class _Library(NamedTuple):
    version: str
    requires: list[str]


def versions(packages: Iterable[str]) -> dict[str, str]:
    """By distribution, for the given top-level packages."""
    folders = [Path(entry) for entry in sys.path if entry.endswith("-packages")]
    installs = tuple(folder.stat().st_mtime_ns for folder in folders if folder.is_dir())
    providers = _providers(installs)
    pending = [name for package in packages for name in providers.get(package, ())]
    found: dict[str, str] = {}
    while pending:
        name = canonicalize_name(pending.pop())
        if name not in found and (library := _library(name, installs)):
            found[name] = library.version
            pending += library.requires
    return dict(sorted(found.items()))


@cache
def _providers(installs: _Installs) -> Mapping[str, list[str]]:
    return metadata.packages_distributions()


@cache
def _library(name: str, installs: _Installs) -> _Library | None:
    try:
        distribution = metadata.distribution(name)
    except metadata.PackageNotFoundError:
        return None
    version = distribution.version
    if distribution.read_text("direct_url.json"):
        # Installed from a folder or from git, where the code changes and the version does not.
        version += "+" + _hash_of_files(distribution)
    requirements = [Requirement(line) for line in distribution.requires or ()]
    needed = [r.name for r in requirements if not r.marker or r.marker.evaluate({"extra": ""})]
    return _Library(version, needed)


def _hash_of_files(distribution: metadata.Distribution) -> str:
    hashes = []
    for file in distribution.files or ():
        is_script, is_metadata = file.parts[0] == "..", file.parts[0].endswith(".dist-info")
        if file.hash and not is_script and not is_metadata:
            hashes.append(file.hash.value)
    return hashlib.sha256("".join(sorted(hashes)).encode()).hexdigest()[:8]
