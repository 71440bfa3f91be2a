"""`tgbench probe`."""

from collections.abc import Iterable
from typing import Unpack

from numpy.typing import ArrayLike

from tgbench import defaults
from tgbench.api.arguments import Models, model_specs
from tgbench.contracts.reader import Labelled
from tgbench.errors import InputError
from tgbench.execution.planning import fit_all
from tgbench.execution.settings import Keywords, Seeds, Settings, seed_list
from tgbench.formats.arrays import from_arrays
from tgbench.probing.controls import LENGTH_CONTROL
from tgbench.probing.tasks import probe_tasks
from tgbench.results import Results
from tgbench.scoring.scores import scorecards


def probe(
    estimator: Models,
    X: Iterable[ArrayLike],
    y: ArrayLike,
    *,
    test: tuple[Iterable[ArrayLike], ArrayLike] | None = None,
    groups: ArrayLike | None = None,
    channels_first: bool | None = None,
    name: str = "data",
    seeds: Seeds = defaults.PROBE_SEEDS,
    **settings: Unpack[Keywords],
) -> Results:
    """Over which stretches is a classifier safe on your sequences, and does it notice rhythm?

    Parameters
    ----------
    estimator : model, list or dict
        One classifier or several, as `models` of `tgbench.run`.
    X : list of arrays, or array
        The items, each of shape (time,) or (time, channels). NaN at an item's end is padding.
    y : array of shape (items,)
        Their labels.
    test : tuple, optional
        (X, y) of the test items. Without it, each seed holds out a third of every class.
    groups : array of shape (items,), optional
        Such as speakers. A group's items stay on one side of the split.
    channels_first : bool, optional
        True if the items are (channels, time). Needed where they have more channels than frames.
    name : str
        What the report calls the data.
    seeds : int or list of int
        A count, or the seeds themselves.
    **settings
        The keyword arguments of `tgbench.run`. `out` is `results/probe` by default.

    Examples
    --------
    >>> import numpy as np, tgbench
    >>> y = np.array(["up", "down"] * 45)
    >>> X = [np.linspace(0, 1 if label == "up" else -1, 50) for label in y]
    >>> results = tgbench.probe("template-stretch", X, y, seeds=1, out=None, jobs=1)
    >>> results.findings()[0][:53]
    'template-stretch on data: safe from stretch 0.25 to 4'
    """
    how = Settings.of("tgbench.probe() from Python", defaults.PROBE_OUT, settings)
    data, held_out = from_arrays(X, y, groups, channels_first), None
    if test is not None:
        if not isinstance(test, tuple | list) or len(test) != 2:
            raise InputError("test must be a pair, (X, y).")
        held_out = from_arrays(test[0], test[1], None, channels_first, "test X")
    results = evaluate_data(estimator, data, held_out, name, seeds, how)
    if how.out is not None:
        results.save(how.out)
    return results


def evaluate_data(
    models: Models,
    data: Labelled,
    test: Labelled | None,
    name: str,
    seeds: Seeds,
    settings: Settings,
) -> Results:
    """`probe`, short of reading the data and writing the reports."""
    specs, tasks = [*model_specs(models), LENGTH_CONTROL], probe_tasks(data, test, name)
    found = fit_all(specs, tasks, seed_list(seeds), settings, needs_all=True)
    return Results(found.tasks, scorecards(found), found.records)
