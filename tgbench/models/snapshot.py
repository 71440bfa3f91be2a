"""A user's local modules, frozen when the run starts.

A job imports them from here and not from disk. So an edit in mid-run changes nothing, two
folders may each have a `helper.py`, and a cluster needs no shared disk.
"""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import CodeType
from typing import NamedTuple


class Source(NamedTuple):
    """A module's file and its content. A namespace package has a folder and no content."""

    path: str
    content: bytes | None


class FrozenLoader(SourceFileLoader):
    """Compiles the given text. Cached bytecode can miss an edit made within the same second."""

    def __init__(self, name: str, path: str, content: bytes) -> None:
        super().__init__(name, path)
        self.content = content

    def get_code(self, fullname: str | None) -> CodeType:
        return compile(self.content, self.path, "exec", dont_inherit=True)


@dataclass(frozen=True, eq=False)
class Snapshot:
    """`folders` are searched for modules that only show up while the code runs."""

    sources: Mapping[str, Source] = field(default_factory=dict)
    folders: tuple[str, ...] = ()

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        """Called by Python's import system."""
        if name not in self.sources:
            return None
        file, content = self.sources[name]
        if content is not None:
            return spec_from_file_location(name, file, loader=FrozenLoader(name, file, content))
        namespace = ModuleSpec(name, None, is_package=True)
        namespace.submodule_search_locations = [file]
        return namespace

    @contextmanager
    def active(self) -> Iterator[None]:
        """Make these modules importable, and afterwards leave no trace of them."""
        if not self.sources:
            yield
            return
        hidden = {name: sys.modules.pop(name) for name in self.sources if name in sys.modules}
        modules_before, path_before = set(sys.modules), sys.path[:]
        sys.meta_path.insert(0, self)
        sys.path[:0] = self.folders
        try:
            yield
        finally:
            own = [name for name in sys.modules.keys() - modules_before if self._owns(name)]
            for name in own:
                del sys.modules[name]
            sys.modules.update(hidden)
            sys.meta_path.remove(self)
            sys.path[:] = path_before

    def _owns(self, name: str) -> bool:
        top = name.partition(".")[0]
        file = Path(getattr(sys.modules.get(top), "__file__", None) or "")
        folder = file.parent.parent if file.stem == "__init__" else file.parent
        return top in self.sources or str(folder) in self.folders
