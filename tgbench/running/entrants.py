"""Models packed for the workers, each under a label of its own."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial

from tgbench.contracts.record import ModelInfo
from tgbench.contracts.suite import Choice
from tgbench.errors import InputError
from tgbench.running.estimators import parameters
from tgbench.running.fitting import fit_predict
from tgbench.running.loading import Loaded, load
from tgbench.running.program import Program, digest


@dataclass(frozen=True)
class Entrant:
    """One row of the boards, with a program for each kind of task that it supports."""

    info: ModelInfo
    programs: Mapping[str, Program]


def enter(choices: Iterable[Choice]) -> list[Entrant]:
    entrants: dict[str, Entrant] = {}
    for choice in choices:
        with load(choice) as rows:
            for row in rows:
                entrant = _pack(row, row.long_label if row.label in entrants else row.label)
                label = entrant.info.label
                if entrants.setdefault(label, entrant).info.identity != entrant.info.identity:
                    raise InputError(f"Two different models are labelled {label!r}.")
    return list(entrants.values())


def _pack(row: Loaded, label: str) -> Entrant:
    programs = {
        kind: Program.of(partial(fit_predict, estimator), row.folders, _values(estimator))
        for kind, estimator in row.estimators.items()
    }
    info = ModelInfo(
        label=label,
        identity=digest([program.fingerprint for program in programs.values()]),
        params={
            kind: {key: _shown(value) for key, value in parameters(estimator).items()}
            for kind, estimator in row.estimators.items()
        },
        libraries={k: v for program in programs.values() for k, v in program.libraries.items()},
        online=row.model.online,
        note=row.model.note,
    )
    return Entrant(info, programs)


def _values(estimator: object) -> list[object]:
    """Parameters, nested ones too, and the members of those that are lists or mappings."""
    values = list((parameters(estimator, deep=True) or getattr(estimator, "__dict__", {})).values())
    groups = (
        v.values() if isinstance(v, Mapping) else v
        for v in values
        if isinstance(v, Mapping | list | tuple)
    )
    return values + [member for group in groups for member in group]


def _shown(value: object) -> str:
    return re.sub(r" at 0x\w+", "", " ".join(repr(value).split()))[:500]
