"""Models packed for the workers, each under a label of its own."""

import re
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from tgbench import registry
from tgbench.contracts.calls import call_text
from tgbench.contracts.headers import ModelHeader
from tgbench.contracts.model import Estimator, Model, ModelSpec, Role
from tgbench.errors import InputError
from tgbench.files import digest
from tgbench.models import loading
from tgbench.models.code import Code, is_installed
from tgbench.models.estimators import copy_stretches, is_told_tempo, parameters
from tgbench.models.import_effects import ImportEffects
from tgbench.models.parcel import Parcel, Resident
from tgbench.models.trained import Trained

SHOWN_CHARACTERS = 500  # of a parameter's value


@dataclass(frozen=True)
class PackedModel:
    header: ModelHeader
    parcel: Parcel[dict[Role, Estimator]]
    effects: ImportEffects = field(default_factory=ImportEffects)
    trained: bool = False


def is_in_memory(spec: ModelSpec) -> bool:
    """Whether the model exists only in this process, as an object or in the running script."""
    return not isinstance(spec.source, str) or spec.source.startswith("__main__:")


def pack(specs: Sequence[ModelSpec]) -> list[list[PackedModel]]:
    """The rows of each of some parsed specs that have one source, such as the points of a grid."""
    in_memory, snapshot = is_in_memory(specs[0]), loading.freeze(specs[0])
    registry.models()  # so that what the plugins import is not taken for this model's code
    with snapshot.active():
        modules_before = set(sys.modules)
        loaded = [loading.load(spec, snapshot) for spec in specs]
        # An import by a computed name, or from a path that the file adds, shows only here.
        imported = set() if in_memory else _local(sys.modules.keys() - modules_before)
        required = {module for rows in loaded for model in rows for module in model.requires}

        @cache
        def find_code(modules: frozenset[str]) -> Code:
            return Code.of({*modules, *imported, *required, *snapshot.sources}, snapshot.folders)

        def packed(model: Model, spec: ModelSpec) -> PackedModel:
            def state_of(code: Code) -> list[str]:
                return [*code.snapshot.sources, *_home_module(spec)] if in_memory else []

            content, trained = loading.instances(model), isinstance(model.classifier, Trained)
            with loading.explaining(spec):
                try:
                    parcel = Parcel.of(content, find_code, state_of)
                except Exception:  # as with ONNX sessions, and torch's parametrized modules
                    if not (trained and in_memory):
                        raise
                    parcel = Resident.holding(content, find_code(frozenset()))
            return PackedModel(_header(model, spec, parcel), parcel, trained=trained)

        pairs = zip(loaded, specs, strict=True)
        return [[packed(model, spec) for model in rows] for rows, spec in pairs]


def distinct(rows_by_spec: Iterable[tuple[ModelSpec, list[PackedModel]]]) -> list[PackedModel]:
    """A model that was asked for twice counts once. A namesake is labelled by its whole source."""
    models: dict[str, PackedModel] = {}
    for spec, rows in rows_by_spec:
        for model in rows:
            label, identity = model.header.label, model.header.identity
            taken = label in models and models[label].header.identity != identity
            if taken and isinstance(spec.source, str) and spec.label is None:
                label = spec.source.rpartition(":")[0] + ":" + label
            labelled = replace(model, header=replace(model.header, label=label))
            kept = models.setdefault(label, labelled)
            if kept.header.identity != identity:
                raise InputError(f"Two different models are labelled {model.header.label!r}.")
    return list(models.values())


def _local(modules: Iterable[str]) -> set[str]:
    """The user's own among these imported modules."""
    built_in, found = registry.built_in_packages(), set()
    for name in modules:
        spec = getattr(sys.modules[name], "__spec__", None)
        if spec and name.partition(".")[0] not in built_in and not is_installed(spec):
            found.add(name)
    return found


def _home_module(spec: ModelSpec) -> list[str]:
    """Where the class that a script passed in is defined, even if that package is installed."""
    given = spec.source.estimators.values() if isinstance(spec.source, Model) else [spec.source]
    classes = [each if isinstance(each, type) else type(each) for each in given]
    not_the_users = {"__main__", "builtins", "sklearn", *registry.built_in_packages()}
    return [c.__module__ for c in classes if c.__module__.partition(".")[0] not in not_the_users]


def _header(model: Model, spec: ModelSpec, parcel: Parcel) -> ModelHeader:
    # Copies of one file in two folders are two models: each may read what lies beside it.
    file = loading.file_of(spec)
    estimators = loading.instances(model).values()
    return ModelHeader(
        label=model.name,
        spec=call_text(spec.source, spec.params) if isinstance(spec.source, str) else None,
        identity=digest(parcel.identity, file.as_posix()) if file else parcel.identity,
        params={
            role: {key: _shown(value) for key, value in parameters(estimator).items()}
            for role, estimator in model.estimators.items()
        },
        libraries=parcel.code.libraries,
        online=model.online,
        note=model.note,
        self_contained=model.self_contained,
        control=spec.control,
        told_tempo=any(map(is_told_tempo, estimators)),
        copy_stretches=copy_stretches(estimators),
    )


def _shown(value: object) -> str:
    one_line = " ".join(repr(value).split())
    return re.sub(r" at 0x\w+", "", one_line)[:SHOWN_CHARACTERS]
