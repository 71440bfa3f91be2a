"""A user's local modules, frozen when the run starts.

A job imports them from here and not from disk. So an edit in mid-run changes nothing, two
folders may each have a `helper.py`, and a cluster needs no shared disk.
"""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location, spec_from_loader
from pathlib import Path
from types import CodeType, ModuleType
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


class Snapshot:
    def __init__(self, sources: Mapping[str, Source], folders: tuple[str, ...] = ()) -> None:
        self.sources = sources
        self.folders = folders
        self._imported: dict[str, ModuleType] = {}

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self.sources:
            return None
        file, content = self.sources[name]
        if content is not None:
            return spec_from_file_location(name, file, loader=FrozenLoader(name, file, content))
        spec = spec_from_loader(name, None, is_package=True)
        if spec:
            spec.submodule_search_locations = [file]
        return spec

    @contextmanager
    def active(self) -> Iterator[None]:
        """Make these modules importable, and afterwards leave no trace of them."""
        if not self.sources:
            yield
            return
        hidden = {name: sys.modules.pop(name) for name in self.sources if name in sys.modules}
        before = set(sys.modules)
        sys.modules.update(self._imported)
        sys.meta_path.insert(0, self)
        search_path = sys.path[:]
        sys.path[:0] = self.folders
        try:
            yield
        finally:
            sys.meta_path.remove(self)
            sys.path[:] = search_path
            local = [name for name in sys.modules.keys() - before if self._owns(name)]
            self._imported = {name: sys.modules.pop(name) for name in local}
            sys.modules.update(hidden)

    def _owns(self, name: str) -> bool:
        top = name.partition(".")[0]
        file = Path(getattr(sys.modules.get(top), "__file__", None) or "")
        folder = file.parent.parent if file.stem == "__init__" else file.parent
        return top in self.sources or str(folder) in self.folders
