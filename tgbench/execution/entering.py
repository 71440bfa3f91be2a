"""Loads the models of a run in worker processes, where an import can hang or crash harmlessly."""

from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from pathlib import Path

from tgbench.contracts.model import ModelSpec
from tgbench.errors import InputError
from tgbench.execution.calls import Call, Executor, Outcome
from tgbench.execution.executing import result_of
from tgbench.execution.jobs import seed_global_generators
from tgbench.models import import_effects, loading, packing
from tgbench.models.packing import PackedModel

LEAST_SECONDS = 10  # a short timeout for jobs still leaves time to import a library

Rows = list[list[PackedModel]]


def enter(specs: Sequence[ModelSpec], local: Executor, timeout: float | None) -> list[PackedModel]:
    """The rows of the boards, in the order in which they were asked for."""
    specs = [loading.parsed(spec) for spec in specs]
    rows: dict[int, list[PackedModel]] = {}
    by_source: dict[tuple[object, Path], list[int]] = defaultdict(list)
    for number, spec in enumerate(specs):
        if packing.is_in_memory(spec):
            (rows[number],) = packing.pack([spec])
        else:
            by_source[spec.source, spec.folder].append(number)

    limit = None if timeout is None else max(timeout, LEAST_SECONDS)
    loads: list[tuple[list[int], Future[Outcome[Rows | InputError]]]] = []
    for numbers in by_source.values():
        call = Call(partial(_pack, [specs[number] for number in numbers]))
        loads.append((numbers, local.submit(call, limit)))
    for numbers, load in loads:
        outcome = result_of(load)
        if outcome.value is None:
            raise loading.cannot_load(specs[numbers[0]], f"{outcome.error}.")
        if isinstance(outcome.value, InputError):
            raise outcome.value
        rows.update(zip(numbers, outcome.value, strict=True))
    return packing.distinct((spec, rows[number]) for number, spec in enumerate(specs))


def _pack(specs: Sequence[ModelSpec]) -> Rows | InputError:
    seed_global_generators(0)  # what a file draws while it is imported is the same in each run
    file = loading.file_of(specs[0])
    folders = [Path.cwd(), file.resolve().parent] if file else [Path.cwd()]
    try:
        with import_effects.watching(folders) as effects:
            rows = packing.pack(specs)
    except InputError as error:
        return error
    return [[replace(model, effects=effects) for model in own] for own in rows]
