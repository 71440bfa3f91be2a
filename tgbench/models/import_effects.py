"""What importing a model takes from its surroundings, and does to them.

Each job imports the model anew, and must find the same as the first one did.
"""

import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

# The libraries that a worker keeps imported read variables with these prefixes only once.
_PREFIXES = "ATEN DNNL MKL NPY NUMBA OMP ONEDNN OPENBLAS PANDAS PYTORCH SCIPY SKLEARN TORCH"


@dataclass
class ImportEffects:
    """`environment` holds the libraries' settings that it makes. `files` holds the user's files
    that Python saw it read, each with the time of its last change."""

    environment: Mapping[str, str] = field(default_factory=dict)
    files: dict[Path, int | None] = field(default_factory=dict)

    def problem(self) -> str | None:
        """Why jobs that run from now on would be those of another model."""
        for path, changed in self.files.items():
            if _last_change(path) != changed:
                return f"{path.name}, which the model reads on import, was changed during the run"
        return None


@contextmanager
def watching(folders: Sequence[Path]) -> Iterator[ImportEffects]:
    """Only in a process that is about to end, since an audit hook cannot be removed."""
    effects, before, opened = ImportEffects(), dict(os.environ), set()

    def note(event: str, arguments: tuple[object, ...]) -> None:
        if event == "open" and isinstance(arguments[0], str) and arguments[1] in ("r", "rb"):
            opened.add(os.path.abspath(arguments[0]))  # noqa: PTH100 - a hook must be quick

    sys.addaudithook(note)
    yield effects
    effects.environment = {
        name: value
        for name, value in os.environ.items()
        if name.partition("_")[0] in _PREFIXES.split() and before.get(name) != value
    }
    for path in [Path(each) for each in opened]:
        if path.is_file() and any(_is_users_data(path, folder) for folder in folders):
            effects.files[path] = _last_change(path)


def _is_users_data(path: Path, folder: Path) -> bool:
    """Not code, which is frozen, and not a library's file or cache."""
    if not path.is_relative_to(folder) or path.suffix == ".py":
        return False
    parents = path.relative_to(folder).parts[:-1]
    return not any(each.startswith((".", "__")) or each.endswith("-packages") for each in parents)


def _last_change(path: Path) -> int | None:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return None
