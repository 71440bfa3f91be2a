"""From a model as someone asked for it to its estimators. This runs the user's code."""

import pkgutil
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from tgbench import registry
from tgbench.contracts.calls import call_text, parse_call
from tgbench.contracts.model import Estimator, EstimatorSource, Model, ModelSpec, Role
from tgbench.errors import InputError, describe, unknown
from tgbench.models import code, estimators
from tgbench.models.snapshot import Snapshot, Source
from tgbench.models.trained import Attribute, Trained, is_taken_as_it_is


@contextmanager
def explaining(spec: ModelSpec) -> Iterator[None]:
    """Turns whatever the user's code raises into an error that names the model."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except InputError as error:
        raise InputError(spec.origin + str(error)) from None
    except (Exception, SystemExit) as error:
        cause = describe(error)
        if "relative import with no known parent" in cause:
            cause += ". Name a module of a package as in package.module:Class."
        raise cannot_load(spec, cause) from None


def cannot_load(spec: ModelSpec, cause: str) -> InputError:
    name = spec.source if isinstance(spec.source, str) else spec.label or "the model"
    return InputError(f"{spec.origin}Cannot load {name}: {cause}")


def parsed(spec: ModelSpec) -> ModelSpec:
    """With 'elman(hidden=40)' split into a source and parameters. It runs no model's code."""
    if not isinstance(spec.source, str):
        return spec
    with explaining(spec):
        source, params = parse_call(spec.source)
        if source.endswith(".py"):
            function = "" if spec.trained is False else f" If it is a function, {source}:predict."
            raise InputError(f"Name the class too, as in {source}:MyModel.{function}")
        if ":" not in source and re.search(r"[/.]", source) and source not in registry.models():
            raise InputError(
                f"{source!r} is no model's name. For one on Hugging Face, write hf:{source}. For "
                "a saved one, load it in a Python file and name a function: mine.py:predict. "
                "An installed class follows a colon, as in package.module:Class."
            )
        if ":" not in source:
            _check_requirements(registry.models()[source])
    return replace(spec, source=source, params={**params, **spec.params})


def freeze(spec: ModelSpec) -> Snapshot:
    """A model file and the local modules that it imports; empty for any other model."""
    path = file_of(spec)
    if path is None:
        return Snapshot()
    with explaining(spec):
        if not path.is_file():
            raise InputError(f"There is no file {path}.")
        path = path.resolve()
        name, folders = _module_name(path), (str(path.parent),)
        with Snapshot({name: Source(str(path), path.read_bytes())}, folders).active():
            sources, _ = code.trace([name])
    return code.snapshot_of(sources, folders)


def load(spec: ModelSpec, snapshot: Snapshot) -> list[Model]:
    """A parsed spec's rows, with unfitted estimators and named by their labels: usually one, or
    one for each way of adapting it. `snapshot` is from `freeze`, and must be active."""
    with explaining(spec):
        model = _as_it_is(spec, snapshot) or _configured(_find(spec, snapshot), spec)
        label = call_text(model.name, spec.params) if spec.label is None else spec.label
        if not isinstance(label, str) or not label.strip() or not label.isprintable():
            raise InputError(f"A model's label must be printable text on one line, not {label!r}.")
        if isinstance(model.classifier, Trained):
            return [replace(model, name=label)]
        rows: dict[str, dict[Role, Estimator]] = {}
        for role, estimator in instances(model).items():
            estimators.check_values(estimator, label)
            for suffix, adapted in registry.adapt(estimator).items():
                rows.setdefault(label + suffix, {})[role] = adapted
    return [_with_estimators(replace(model, name=name), own) for name, own in rows.items()]


def instances(model: Model) -> dict[Role, Estimator]:
    """The estimators of a model that `load` returned."""
    return {
        role: estimator
        for role, estimator in model.estimators.items()
        if not isinstance(estimator, str | type)
    }


def file_of(spec: ModelSpec) -> Path | None:
    """The model file that a parsed spec names, if it names one."""
    place = spec.source.rpartition(":")[0] if isinstance(spec.source, str) else ""
    return (spec.folder / Path(place).expanduser()) if place.endswith(".py") else None


def hub_of(spec: ModelSpec) -> str | None:
    """The import string of the class behind a source such as "hf:openai/whisper-tiny"."""
    if not isinstance(spec.source, str) or ":" not in spec.source:
        return None
    return registry.hubs().get(spec.source.partition(":")[0])


def _module_name(path: Path) -> str:
    """Its own where that is free, so that a process which the model spawns can import it."""
    if path.stem.isidentifier() and path.stem not in {"__main__", *registry.plugin_packages()}:
        taken = find_spec(path.stem)
        if taken is None or Path(taken.origin or "").resolve() == path:
            return path.stem
    return "tgbench_file_" + re.sub(r"\W", "_", path.stem)


def _find(spec: ModelSpec, snapshot: Snapshot) -> Model | EstimatorSource:
    if not isinstance(spec.source, str):
        return spec.source
    if ":" not in spec.source:
        return registry.models()[spec.source]
    return getattr(*_attribute(spec, spec.source, snapshot))


def _attribute(spec: ModelSpec, source: str, snapshot: Snapshot) -> Attribute:
    place, _, attribute = source.rpartition(":")
    if file_of(spec):
        place = next(iter(snapshot.sources))  # the file itself is traced first
    module = pkgutil.resolve_name(f"{place}:")
    if not hasattr(module, attribute):
        names = [name for name in dir(module) if not name.startswith("_")]
        raise InputError(f"{source}: {unknown('class', attribute, names)}")
    return Attribute(module, attribute)


def _as_it_is(spec: ModelSpec, snapshot: Snapshot) -> Model | None:
    """The model, if it is to be tested without being fitted."""
    if hub := hub_of(spec):
        source = str(spec.source)
        if spec.trained is False:
            raise InputError(f"{source} cannot be fitted. `tgbench probe` tests it as it is.")
        loaded = pkgutil.resolve_name(hub)(source.partition(":")[2], **spec.params)
        return Model(source, Trained(loaded))
    found = _find(spec, snapshot)
    name = _name(found, spec)
    if not is_taken_as_it_is(found, spec.trained, name):
        return None
    by_place = isinstance(spec.source, str) and ":" in spec.source
    if by_place and not str(spec.source).startswith("__main__:"):
        return Model(name, Trained(_attribute(spec, str(spec.source), snapshot), spec.params))
    return Model(name, Trained(found, spec.params))


def _name(found: object, spec: ModelSpec) -> str:
    if isinstance(found, Model):
        return found.name
    if isinstance(spec.source, str):
        return spec.source.rpartition(":")[2]
    name = getattr(found.func if isinstance(found, partial) else found, "__name__", None)
    return name.strip("<>") if isinstance(name, str) else type(found).__name__


def _configured(found: Model | EstimatorSource, spec: ModelSpec) -> Model:
    if isinstance(found, Model):
        _check_requirements(found)
        own = estimators.configure(found.estimators, spec.params, found.name)
        return _with_estimators(found, own)
    name = _name(found, spec)
    # Only an instance can tell which role it has.
    (estimator,) = estimators.configure({"classifier": found}, spec.params, name).values()
    return _with_estimators(Model(name, estimator), {estimators.role_of(estimator): estimator})


def _with_estimators(model: Model, own: dict[Role, Estimator]) -> Model:
    return replace(model, classifier=own.get("classifier"), regressor=own.get("regressor"))


def _check_requirements(model: Model) -> None:
    if packages := model.to_install():
        raise InputError(f"The model {model.name!r} needs {' and '.join(packages)}: install it.")
