"""A task's data for one seed, split into what a model gets and what it must not see."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from tgbench.contracts.draw import Draw, blaming
from tgbench.contracts.headers import DataDigest
from tgbench.contracts.ragged import Ragged
from tgbench.contracts.task import Task
from tgbench.errors import InputError
from tgbench.execution.fitting import Inputs
from tgbench.files import digest
from tgbench.kinds import kind_named

# The portable digest tells values apart down to this share of their array's peak. Processors
# differ by some 1e-16, so a value all but never lands on another step.
PORTABLE_STEPS = 2**24
BLOCK = 2**15  # values that are rounded at a time, so that they stay in the cache


@dataclass(frozen=True)
class Material:
    """`withheld` joins the model's answers in the record."""

    inputs: Inputs
    withheld: Mapping[str, np.ndarray]
    digest: DataDigest


def prepare(task: Task, seed: int) -> Material:
    draw = Draw.of(task, seed)
    with blaming(task, seed):
        X = Ragged.of(draw.train[0])
        queries = Ragged.of(draw.shuffled([items for items, _ in draw.tests]))
        packed = kind_named(task.kind).pack(draw, queries)
    sizes = [len(items) for items, _ in draw.tests]
    condition = np.repeat(np.arange(len(sizes), dtype=np.int16), sizes)[draw.order]
    index = np.concatenate([np.arange(size, dtype=np.int32) for size in sizes])[draw.order]

    data = [*X, *queries, *packed.targets, condition, *packed.answers.values()]
    return Material(
        Inputs(task.kind, X, packed.targets, queries),
        withheld={"condition": condition, "index": index, "lengths": queries.lengths}
        | packed.answers
        | packed.pictures,
        digest=DataDigest(_exact(task, [*data, *packed.pictures.values()]), _portable(data)),
    )


def told_inputs(material: Material, task: Task, seed: int) -> Inputs:
    """With each item's stretch."""
    with blaming(task, seed):
        training = np.asarray(task.training_stretches(seed), dtype=float)
        if training.shape != material.inputs.X.lengths.shape:
            raise InputError("training_stretches must give one number for each training item")
    by_condition = np.array([each.stretch for each in task.conditions], dtype=float)
    queries = by_condition[material.withheld["condition"]]
    return material.inputs._replace(stretches=(training, queries))


def tells_stretches(task: Task, seed: int) -> bool:
    with blaming(task, seed):
        known = task.training_stretches(seed) is not None
    return known and all(each.stretch for each in task.conditions)


def _exact(task: Task, arrays: Iterable[np.ndarray]) -> str:
    """Records of format 1 have only this one. Any change here would part them from new ones."""
    hashes = [(array.shape, hashlib.sha256(array.data).hexdigest()) for array in arrays]
    return digest(task.version, tuple(task.conditions), hashes)


def _portable(arrays: Iterable[np.ndarray]) -> str:
    content = hashlib.sha256()
    for array in arrays:
        content.update(repr(array.shape).encode())
        if array.dtype.kind == "f":
            for piece in _without_last_digits(array.ravel()):
                content.update(piece)
        elif array.dtype.kind in "iub":
            content.update(array.astype("<i8").tobytes())
        else:
            content.update(repr(array.tolist()).encode())
    return content.hexdigest()[:20]


def _without_last_digits(values: np.ndarray) -> Iterator[bytes]:
    peak = max(values.max(), -values.min())
    if not np.isfinite(peak):  # some models take NaN for a missing value
        finite = np.isfinite(values)
        yield finite.tobytes()
        yield from _without_last_digits(np.where(finite, values, 0))
        return
    rounded_peak = float(np.float32(peak)) or 1.0
    yield repr(rounded_peak).encode()
    for start in range(0, len(values), BLOCK):
        steps = values[start : start + BLOCK] * (PORTABLE_STEPS / rounded_peak)
        yield np.rint(steps, out=steps).astype("<i4").tobytes()
