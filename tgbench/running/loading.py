"""From a model as someone asked for it to its estimators."""

import ast
import pkgutil
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, redirect_stdout
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from tgbench import registry
from tgbench.contracts.model import Model
from tgbench.contracts.suite import Choice, call_text
from tgbench.errors import InputError, describe, unknown
from tgbench.running import imports
from tgbench.running.estimators import configure, is_regressor
from tgbench.running.snapshot import Snapshot, Source


@dataclass(frozen=True)
class Loaded:
    """One row of the boards. `long_label` tells it from a namesake in another file."""

    label: str
    long_label: str
    model: Model
    estimators: Mapping[str, Any]
    folders: tuple[str, ...]


@contextmanager
def load(choice: Choice) -> Iterator[list[Loaded]]:
    """The choice's rows: usually one, or one for each way of adapting it.

    A model file's modules can be imported only inside the `with` block.
    """
    with ExitStack() as stack:
        stack.enter_context(redirect_stdout(sys.stderr))
        try:
            yield _rows(_parse(choice), stack)
        except (Exception, SystemExit) as error:
            name = choice.source if isinstance(choice.source, str) else choice.label or "the model"
            cause = "" if isinstance(error, InputError) else f"Cannot load {name}: "
            raise InputError(choice.origin + cause + describe(error)) from None


def _parse(choice: Choice) -> Choice:
    """Split 'elman(hidden=40)' into a source and parameters."""
    if not isinstance(choice.source, str):
        return choice
    call = re.fullmatch(r"((?:[^(]*|.*\.py):?[\w.+-]*?)\s*(\(.*)", choice.source.strip(), re.S)
    if not call or re.fullmatch(r".*\.py:[\w.]+", choice.source):
        return replace(choice, source=choice.source.strip())
    try:
        node = ast.parse("_" + call[2], mode="eval").body
        if not isinstance(node, ast.Call) or node.args or not all(k.arg for k in node.keywords):
            raise ValueError
        params = {str(key.arg): ast.literal_eval(key.value) for key in node.keywords}
        if len(params) < len(node.keywords):
            raise ValueError
    except (SyntaxError, ValueError, TypeError):
        raise InputError(
            f"Cannot read {choice.source!r}: give each parameter once, as name=literal, with "
            "quotes round text."
        ) from None
    return replace(choice, source=call[1].strip(), params={**params, **choice.params})


def _rows(choice: Choice, stack: ExitStack) -> list[Loaded]:
    source = choice.source
    folders: tuple[str, ...] = ()
    if not isinstance(source, str):
        found = source
    elif source.endswith(".py"):
        raise InputError(f"Name the class too, as in {source}:MyModel.")
    elif ":" not in source:
        found = registry.models()[source]
    else:
        place, _, attribute = source.rpartition(":")
        if place.endswith(".py"):
            snapshot, place = _freeze((choice.folder / place).expanduser())
            stack.enter_context(snapshot.active())
            folders = snapshot.folders
        module = pkgutil.resolve_name(f"{place}:")
        if not hasattr(module, attribute):
            names = (name for name in dir(module) if not name.startswith("_"))
            raise InputError(f"{source}: {unknown('class', attribute, names)}")
        found = getattr(module, attribute)
    model = found if isinstance(found, Model) else _as_model(found, source)
    if packages := model.to_install():
        raise InputError(f"The model {model.name!r} needs {' and '.join(packages)}: install it.")
    label = call_text(model.name, choice.params) if choice.label is None else choice.label
    if not isinstance(label, str) or not label.strip() or not label.isprintable():
        raise InputError(f"A model's label must be printable text on one line, not {label!r}.")
    named = isinstance(source, str) and choice.label is None
    long_label = call_text(source, choice.params) if named else label
    roles = {"classification": model.classifier, "trajectory": model.regressor}
    given = {kind: estimator for kind, estimator in roles.items() if estimator is not None}
    variants: dict[str, dict[str, Any]] = {}
    for kind, estimator in configure(given, choice.params, model.name).items():
        for suffix, adapted in registry.adapt(estimator).items():
            variants.setdefault(suffix, {})[kind] = adapted
    return [
        Loaded(label + suffix, long_label + suffix, model, estimators, folders)
        for suffix, estimators in variants.items()
    ]


def _as_model(estimator: Any, source: Any) -> Model:
    cls = estimator if isinstance(estimator, type) else type(estimator)
    name = source.rpartition(":")[2] if isinstance(source, str) else cls.__name__
    if is_regressor(cls, estimator):
        return Model(name, regressor=estimator)
    return Model(name, classifier=estimator)


def _freeze(path: Path) -> tuple[Snapshot, str]:
    """The file and the local modules that it imports, and the name to import it by."""
    if not path.is_file():
        raise InputError(f"There is no file {path}.")
    path = path.resolve()
    name = "tgbench_file_" + re.sub(r"\W", "_", path.stem)
    folders = (str(path.parent),)
    with Snapshot({name: Source(str(path), path.read_bytes())}, folders).active():
        return Snapshot(imports.trace([name]).travelling(), folders), name
