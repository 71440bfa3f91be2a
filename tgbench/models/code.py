"""Follows imports from a few modules to the local files and the libraries that they need."""

import ast
import hashlib
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec, resolve_name
from pathlib import Path

from tgbench import registry
from tgbench.files import digest
from tgbench.models import libraries
from tgbench.models.snapshot import Snapshot, Source

_INSTALL_FOLDERS = {"site-packages", "dist-packages"}


@dataclass(frozen=True)
class Code:
    """All the Python behind a model or an experiment.

    `snapshot` holds the local modules that a worker may lack, `imports` the installed top-level
    packages, and `libraries` the versions behind those. `digest` changes with any of it.
    """

    snapshot: Snapshot
    imports: frozenset[str]
    libraries: Mapping[str, str]
    digest: str

    @classmethod
    def of(cls, modules: Iterable[str], folders: tuple[str, ...] = ()) -> "Code":
        # tgbench itself decides how a model is fitted and its answers are read.
        sources, imports = trace([*modules, "tgbench"])
        versions = libraries.versions(imports) | {"python": sys.version.split()[0]}
        contents = {name: _hash(source) for name, source in sorted(sources.items())}
        return cls(snapshot_of(sources, folders), imports, versions, digest(contents, versions))


def snapshot_of(sources: Mapping[str, Source], folders: tuple[str, ...]) -> Snapshot:
    """Without tgbench and its plugins, which every worker has, and without compiled modules."""
    travelling = {
        name: source
        for name, source in sources.items()
        if name.partition(".")[0] not in registry.plugin_packages()
        and (source.content is None or source.path.endswith(".py"))
    }
    return Snapshot(travelling, folders)


def trace(modules: Iterable[str]) -> tuple[dict[str, Source], frozenset[str]]:
    """The local modules that these import, at any depth, and the installed packages."""
    sources: dict[str, Source] = {}
    installed, visited, pending = set(), {"", "__main__"}, list(modules)
    while pending:
        name = pending.pop()
        package = name.partition(".")[0]
        if name in visited or package in installed:
            continue
        visited.add(name)
        pending.append(name.rpartition(".")[0])
        spec = _find(name)
        if spec is None:
            continue
        if is_installed(spec):
            installed.add(package)
        elif spec.origin is None:
            sources[name] = Source(_place(spec), None)
        else:
            content = getattr(spec.loader, "content", None) or Path(spec.origin).read_bytes()
            sources[name] = Source(spec.origin, content)
            pending += _imports(content, spec.parent or "")
    return sources, frozenset(installed)


def is_installed(spec: ModuleSpec) -> bool:
    """Whether a version number stands for the module, which is otherwise the user's own."""
    place = _place(spec)
    if place in ("built-in", "frozen") or place.startswith(sysconfig.get_path("stdlib")):
        return True
    return not _INSTALL_FOLDERS.isdisjoint(Path(place).parts) or not Path(place).exists()


def _place(spec: ModuleSpec) -> str:
    return spec.origin or next(iter(spec.submodule_search_locations or ()), "built-in")


def _find(name: str) -> ModuleSpec | None:
    """Like `find_spec`, but it runs no package's code."""
    if name in sys.modules:
        return getattr(sys.modules[name], "__spec__", None)
    parent, _, child = name.rpartition(".")
    if not parent:
        return find_spec(name)
    outer = _find(parent)
    if outer is None or is_installed(outer):
        return outer
    spec = PathFinder.find_spec(child, list(outer.submodule_search_locations or ()))
    if spec:
        spec.name = name
    return spec


def _hash(source: Source) -> str:
    """A package counts with all its modules, since it may import any of them by a computed name."""
    content, path = hashlib.sha256(source.content or b""), Path(source.path)
    if path.name == "__init__.py" and not path.parent.with_name("__init__.py").exists():
        for file in sorted(path.parent.rglob("*.py")):
            if file.is_file():
                content.update(file.read_bytes())
    return content.hexdigest()


@lru_cache(maxsize=1024)
def _imports(content: bytes, package: str) -> frozenset[str]:
    try:
        return frozenset(_imported_names(ast.parse(content), package))
    except (SyntaxError, ValueError, ImportError):
        return frozenset()  # a compiled module, or a fault that importing it will report


def _imported_names(tree: ast.AST, package: str) -> Iterator[str]:
    """Also those inside functions. A name may turn out to be no module."""
    for node in ast.walk(tree):
        match node:
            case ast.Import(names):
                yield from (alias.name for alias in names)
            case ast.ImportFrom(module, names, level):
                base = resolve_name("." * level + (module or ""), package)
                yield from (f"{base}.{alias.name}" for alias in names)
            case ast.Call(ast.Name(call) | ast.Attribute(_, call), [ast.Constant(str(name))]):
                if call in ("import_module", "__import__") and not name.startswith("."):
                    yield name
