"""Runs the experiments behind some claims, once a seed."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import cache, partial

import numpy as np

from tgbench.contracts.claim import Claim, Experiment
from tgbench.contracts.headers import ExperimentHeader
from tgbench.contracts.record import ExperimentRecord
from tgbench.errors import InputError
from tgbench.execution.calls import Call
from tgbench.execution.executing import execute, open_executor
from tgbench.execution.jobs import Job, Product, Series, open_seeded
from tgbench.execution.provenance import provenance
from tgbench.execution.settings import Settings
from tgbench.models.code import Code
from tgbench.models.parcel import Parcel
from tgbench.storage.store import record_key

Function = Callable[..., Mapping[str, object]]


def run_experiments(
    claims: Sequence[Claim], seeds: Sequence[int], settings: Settings
) -> list[ExperimentRecord]:
    experiments: dict[str, tuple[Experiment, str]] = {}
    for claim in claims:
        for reading in claim.readings.values():
            experiments |= {each.name: (each, claim.paper) for each in reading}
    find_code = cache(Code.of)
    by_experiment = [
        _jobs(experiment, paper, seeds, settings, find_code)
        for experiment, paper in experiments.values()
    ]
    # Seed by seed, so that a stopped run has some of every experiment.
    jobs = (job for of_seed in zip(*by_experiment, strict=True) for job in of_seed)
    with closing(open_executor(settings)) as executor:
        return execute(jobs, len(seeds) * len(experiments), executor, settings)


def _jobs(
    experiment: Experiment,
    paper: str,
    seeds: Sequence[int],
    settings: Settings,
    find_code: Callable[[frozenset[str]], Code],
) -> Iterator[Job[ExperimentRecord]]:
    parcel: Parcel[Function] = Parcel.of(
        partial(experiment.function, **experiment.params), find_code
    )
    header = ExperimentHeader(experiment.name, paper, parcel.identity, parcel.code.libraries)
    series = Series.choose(experiment.name, parcel.identity, experiment.self_contained, settings)
    origin = provenance(settings.command)
    for seed in seeds:
        key_in = partial(record_key, parcel.identity, "", seed)
        record = ExperimentRecord(
            key=key_in(series.name),
            series=series.name,
            seed=seed,
            provenance=origin,
            experiment=header,
        )
        call = Call(partial(_experiment_job, parcel, seed), parcel.code.snapshot)
        passed_over = None if series.passed_over is None else key_in(series.passed_over)
        yield Job(call, record, parcel.identity, series, passed_over)


def _experiment_job(parcel: Parcel[Function], seed: int) -> Product:
    returned = open_seeded(parcel, seed)(seed=seed)
    arrays = {name: np.asarray(value) for name, value in returned.items()}
    for name, array in arrays.items():
        if array.dtype.hasobject:
            raise InputError(f"{name!r} is no array of numbers or text")
    return Product(arrays)
