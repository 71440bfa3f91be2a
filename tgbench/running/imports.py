"""Follows imports from a few modules to every local file and library that they depend on."""

import ast
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec, resolve_name
from pathlib import Path

from tgbench import registry
from tgbench.running.snapshot import Source

_IMPORTERS = {"import_module", "__import__", "resolve_name"}
_RUNS_UNSEEN_CODE = {
    "exec",
    "spec_from_file_location",
    "SourceFileLoader",
    "run_path",
    "run_module",
}
_INSTALLED = {"site-packages", "dist-packages"}


@dataclass
class Dependencies:
    """`certain` is False where some code is out of sight, as in a notebook or behind `exec`."""

    sources: dict[str, Source] = field(default_factory=dict)
    libraries: set[str] = field(default_factory=set)
    certain: bool = True

    def travelling(self) -> dict[str, Source]:
        """The sources that a worker may lack. It has tgbench and its plugins."""
        installed = {"tgbench", *registry.plugin_packages()}
        return {
            name: source
            for name, source in self.sources.items()
            if name.partition(".")[0] not in installed
            and (source.content is None or source.path.endswith(".py"))
        }


def trace(modules: Iterable[str]) -> Dependencies:
    found = Dependencies()
    pending, visited, unfound = list(modules), set(), False
    while pending:
        name = pending.pop()
        if name in visited:
            continue
        visited.add(name)
        parent, _, attribute = name.rpartition(".")
        top = name.partition(".")[0]
        if top == "__main__":
            found.certain = False
        elif top in found.libraries:
            continue
        elif (spec := _find(name)) is None:
            unfound |= not parent
            pending += filter(None, [parent, _lazy_home(parent, attribute)])
        elif _is_installed(spec):
            found.libraries.add(top)
        elif spec.origin is None:
            found.sources[name] = Source(next(iter(spec.submodule_search_locations or [""])), None)
            pending += filter(None, [parent])
        else:
            content = getattr(spec.loader, "content", None) or Path(spec.origin).read_bytes()
            found.sources[name] = Source(spec.origin, content)
            named = _imports(content, spec.parent or "") if spec.origin.endswith(".py") else ()
            found.certain &= top == "tgbench" or None not in named
            pending += filter(None, [parent, *named])
    # A module that is not there now may be found once the code has changed the search path.
    foreign = (source for name, source in found.sources.items() if not name.startswith("tgbench."))
    found.certain &= not (unfound and any(b"sys.path" in (each.content or b"") for each in foreign))
    return found


def _find(name: str) -> ModuleSpec | None:
    """Like `find_spec`, but it runs no package's code."""
    if name in sys.modules:
        return getattr(sys.modules[name], "__spec__", None)
    parent, _, child = name.rpartition(".")
    if not parent:
        return find_spec(name)
    outer = _find(parent)
    if outer is None or _is_installed(outer):
        return outer
    spec = PathFinder.find_spec(child, list(outer.submodule_search_locations or ()))
    if spec:
        spec.name = name
    return spec


def _is_installed(spec: ModuleSpec) -> bool:
    place = spec.origin or next(iter(spec.submodule_search_locations or ()), "")
    in_stdlib = place in ("built-in", "frozen") or place.startswith(sysconfig.get_path("stdlib"))
    return in_stdlib or not _INSTALLED.isdisjoint(Path(place).parts) or not Path(place).exists()


def _lazy_home(package: str, attribute: str) -> str | None:
    """The module that defines a name which `package` imports on first use."""
    module = sys.modules.get(package)
    if module is None or "__getattr__" not in vars(module):
        return None
    return getattr(getattr(module, attribute, None), "__module__", None)


@lru_cache(maxsize=1024)
def _imports(content: bytes, package: str) -> frozenset[str | None]:
    """Dotted names that the source may import. None stands for one that cannot be known."""
    try:
        return frozenset(_walk(ast.parse(content), package))
    except (SyntaxError, ImportError):
        return frozenset({None})


def _walk(tree: ast.AST, package: str) -> Iterator[str | None]:
    aliases: dict[str, str] = {}
    attributes = set()
    for node in ast.walk(tree):
        match node:
            case ast.Import(names):
                aliases |= {alias.asname or alias.name: alias.name for alias in names}
                yield from (alias.name for alias in names)
            case ast.ImportFrom(module, names, level):
                base = resolve_name("." * level + (module or ""), package)
                yield from (f"{base}.{alias.name}" for alias in names)
            case ast.Attribute(ast.Name(owner), attribute):
                attributes.add((owner, attribute))
            case ast.Call(ast.Name(function) | ast.Attribute(_, function), arguments):
                match arguments:
                    case [ast.Constant(str(name))] if function in _IMPORTERS:
                        yield name
                    case _ if function in _IMPORTERS | _RUNS_UNSEEN_CODE:
                        yield None
    yield from (f"{aliases[owner]}.{name}" for owner, name in attributes if owner in aliases)
