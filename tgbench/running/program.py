"""A callable packed for a worker, with a fingerprint of all the code and values that decide it."""

import hashlib
import io
import pickle
import sys
import uuid
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePath
from types import FunctionType, ModuleType
from typing import Any

import cloudpickle

from tgbench.running import imports, libraries
from tgbench.running.snapshot import Source


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


@dataclass(frozen=True)
class Program:
    """`fingerprint` is new each time where the code cannot be known, so nothing is reused."""

    payload: bytes
    fingerprint: str
    sources: Mapping[str, Source]
    folders: tuple[str, ...]
    libraries: Mapping[str, str]
    imports: frozenset[str]

    @classmethod
    def of(
        cls,
        function: Callable[..., Any],
        folders: tuple[str, ...] = (),
        values: Iterable[object] = (),
    ) -> "Program":
        """`folders` are searched for modules that only show up while the function runs.
        `values` are its parameters, of which some may name files."""
        import joblib

        payload = io.BytesIO()
        pickler = _Inspector(payload)
        pickler.dump(function)
        needs = imports.trace(pickler.modules)
        versions = libraries.versions(needs.libraries) | {"python": sys.version.split()[0]}
        if needs.certain and pickler.by_name:
            code = sorted(
                (name, hashlib.sha256(source.content or b"").hexdigest())
                for name, source in needs.sources.items()
            )
            files = list(filter(None, map(_file_state, values)))
            fingerprint = digest(joblib.hash(function), code, versions, files)
        else:
            fingerprint = uuid.uuid4().hex[:20]
        return cls(
            payload.getvalue(),
            fingerprint,
            needs.travelling(),
            folders,
            versions,
            frozenset(needs.libraries),
        )

    def load(self) -> Callable[..., Any]:
        return pickle.loads(self.payload)


class _Inspector(cloudpickle.Pickler):
    """Notes, while pickling, which modules the object refers to."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.modules: set[str] = set()
        self.by_name = True

    def persistent_id(self, value: object) -> None:
        if isinstance(value, ModuleType):
            self.modules.add(value.__name__)
        elif isinstance(value, type | FunctionType):
            module = sys.modules.get(value.__module__)
            self.modules.add(value.__module__ or "__main__")
            self.by_name &= "<" not in value.__qualname__
            self.by_name &= getattr(module, "__spec__", None) is not None


def _file_state(value: object) -> object:
    """A parameter that names a file or a folder, as of weights, stands for its content."""
    if not isinstance(value, str | PurePath) or not str(value).strip("./"):
        return None
    path = Path(value)
    try:
        if path.is_dir():
            files = sorted(file for file in path.rglob("*") if file.is_file())
            return [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
        if path.is_file():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
    except (OSError, ValueError):
        pass
    return None
