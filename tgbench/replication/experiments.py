"""Runs the experiments behind some claims, once a seed."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import cache, partial

import numpy as np

from tgbench.contracts.claim import Claim, Experiment
from tgbench.contracts.headers import ExperimentHeader, Provenance
from tgbench.contracts.record import ExperimentRecord
from tgbench.errors import InputError
from tgbench.execution.calls import Call
from tgbench.execution.executing import execute, open_executor
from tgbench.execution.jobs import Job, Product, open_seeded
from tgbench.execution.provenance import provenance
from tgbench.execution.series import Series
from tgbench.execution.settings import Settings
from tgbench.models.code import Code
from tgbench.models.parcel import Parcel

Function = Callable[..., Mapping[str, object]]


def run_experiments(
    claims: Sequence[Claim], seeds: Sequence[int], settings: Settings
) -> list[ExperimentRecord]:
    experiments: dict[str, tuple[Experiment, str]] = {}
    for claim in claims:
        for reading in claim.readings.values():
            experiments |= {each.name: (each, claim.paper) for each in reading}
    find_code = cache(Code.of)
    series, by_experiment = [], []
    for experiment, paper in experiments.values():
        function: Function = partial(experiment.function, **experiment.params)
        parcel = Parcel.of(function, find_code)
        header = ExperimentHeader(experiment.name, paper, parcel.identity, parcel.code.libraries)
        own = Series.choose(experiment.name, parcel.identity, experiment.self_contained, settings)
        series.append(own)
        by_experiment.append(_jobs(header, parcel, own, seeds, provenance(settings.command)))
    # Seed by seed, so that a stopped run has some of every experiment.
    jobs = (job for of_seed in zip(*by_experiment, strict=True) for job in of_seed)
    with closing(open_executor(settings)) as executor:
        return execute(jobs, len(seeds) * len(experiments), series, executor, settings)


def _jobs(
    header: ExperimentHeader,
    parcel: Parcel[Function],
    series: Series,
    seeds: Sequence[int],
    origin: Provenance,
) -> Iterator[Job[ExperimentRecord]]:
    data = ""  # an experiment makes its own
    for seed in seeds:
        record = ExperimentRecord(
            key=series.key(data, seed),
            series=series.name,
            seed=seed,
            provenance=origin,
            experiment=header,
        )
        call = Call(
            partial(_experiment_job, parcel, seed), parcel.code.snapshot, built_in=parcel.built_in
        )
        yield Job(call, record, series.passed_over_key(data, seed))


def _experiment_job(parcel: Parcel[Function], seed: int) -> Product:
    returned = open_seeded(parcel, seed)(seed=seed)
    arrays = {name: np.asarray(value) for name, value in returned.items()}
    for name, array in arrays.items():
        if array.dtype.hasobject:
            raise InputError(f"{name!r} is no array of numbers or text")
    return Product(arrays)
