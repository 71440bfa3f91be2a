"""`tgbench probe`."""

import logging
from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace
from typing import Unpack, get_args

import numpy as np
from numpy.typing import ArrayLike

from tgbench import defaults
from tgbench.api.arguments import ProbedModels, model_specs
from tgbench.contracts.model import ModelSpec
from tgbench.contracts.reader import Labelled
from tgbench.contracts.study import LabelCue
from tgbench.errors import InputError, unknown
from tgbench.execution.entering import enter
from tgbench.execution.local import LocalExecutor
from tgbench.execution.settings import Keywords, Seeds, Settings, seed_list
from tgbench.formats.arrays import from_arrays
from tgbench.formats.summary import understood
from tgbench.models.loading import hub_of, parsed
from tgbench.probing.answering import Form
from tgbench.probing.running import are_trained, probe_all
from tgbench.probing.splitting import Pool
from tgbench.probing.tasks import further_stretches
from tgbench.results import Results
from tgbench.scoring.scores import scorecards

log = logging.getLogger("tgbench")


def probe(
    estimator: ProbedModels,
    X: Iterable[ArrayLike],
    y: ArrayLike,
    *,
    test: tuple[Iterable[ArrayLike], ArrayLike] | None = None,
    groups: ArrayLike | None = None,
    trained: bool | None = None,
    sample_rate: float | None = None,
    cue: LabelCue | None = None,
    stretches: Iterable[float] | None = None,
    channels_first: bool | None = None,
    name: str = "data",
    seeds: Seeds = defaults.PROBE_SEEDS,
    **settings: Unpack[Keywords],
) -> Results:
    """Over which tempos is a classifier safe on your sequences, and does it notice rhythm?

    Parameters
    ----------
    estimator : model, function, list or dict
        One classifier or several, as `models` of `tgbench.run`; or trained ones: a function
        `predict(X)` that returns a label an item, a fitted estimator, or "hf:NAME".
    X : list of arrays, or array
        The items, each of shape (time,) or (time, channels). NaN at an item's end is padding.
        A trained model gets them in the form in which you give them.
    y : array of shape (items,)
        Their labels.
    test : tuple, optional
        (X, y) of the test items. Without it a trained model is tested on all of X, and for any
        other each seed holds out a third of every class.
    groups : array of shape (items,), optional
        Such as speakers. A group stays on one side of a split, and counts once in intervals.
    trained : bool, optional
        True tests the models as they are, and False fits copies afresh. A fitted estimator needs
        one or the other. A function is always trained.
    sample_rate : float, optional
        Says that the items are sound, as floats. They are stretched at their pitch.
    cue : {"order", "rhythm", "tempo"}, optional
        What the labels depend on, if you know better than the reference models. Warps count
        against a model only for "order".
    stretches : list of float, optional
        Up to 8 tempos to test besides 0.25, 0.5, 0.71, 1.41, 2 and 4, and within that range;
        1.25 is a quarter slower.
    channels_first : bool, optional
        True if the items are (channels, time). Needed where they have more channels than frames.
    name : str
        What the report calls the data.
    seeds : int or list of int
        A count, or the seeds themselves. A trained model needs only the first.
    **settings
        The keyword arguments of `tgbench.run`. `out` is `results/probe` by default.

    Examples
    --------
    >>> import numpy as np, tgbench
    >>> y = np.array(["up", "down"] * 45)
    >>> X = [np.linspace(0, 1 if label == "up" else -1, 40 + i) for i, label in enumerate(y)]
    >>> def predict(X):
    ...     return ["up" if x[-1] > x[0] else "down" for x in X]
    >>> tgbench.probe(predict, X, y, out=None, jobs=1).findings()[0][:59]
    'predict on data: safe from 4 times faster to 4 times slower'
    """
    how = Settings.of("tgbench.probe() from Python", defaults.PROBE_OUT, settings)
    data, held_out = from_arrays(X, y, groups, channels_first, sample_rate=sample_rate), None
    if test is not None:
        if not isinstance(test, tuple | list) or len(test) != 2:
            raise InputError("test must be a pair, (X, y).")
        held_out = from_arrays(*test, None, channels_first, "test X", sample_rate=sample_rate)
    form = _form(X, data, bool(channels_first))
    results = evaluate_data(
        estimator,
        data,
        held_out,
        name,
        seeds,
        how,
        trained=trained,
        cue=cue,
        stretches=stretches,
        form=form,
    )
    if how.out is not None:
        results.save(how.out)
    return results


def evaluate_data(
    models: ProbedModels,
    data: Labelled,
    test: Labelled | None,
    name: str,
    seeds: Seeds,
    settings: Settings,
    *,
    trained: bool | None = None,
    cue: str | None = None,
    stretches: Iterable[float] | None = None,
    form: Form | None = None,
) -> Results:
    """`probe`, short of reading the data and writing the reports."""
    cues: dict[str, LabelCue] = {each: each for each in get_args(LabelCue)}
    if cue is not None and cue not in cues:
        raise unknown("cue", cue, cues)
    specs, numbers = _specs(models, trained), seed_list(seeds)
    further = further_stretches(stretches)
    log.info("%s is understood as:\n%s", name, understood(data))
    if test is not None:
        log.info("Its test set:\n%s", understood(test))
    pool = Pool.of(data, test)
    for remark in pool.remarks:
        log.warning(remark)
    form = form or Form(flat=data.waveforms)
    found = probe_all(
        specs, pool, name, numbers, cues[cue] if cue else None, further, form, settings
    )
    return Results(found.tasks, scorecards(found), found.records)


def takes_waveforms(models: ProbedModels, trained: bool | None) -> bool:
    """Whether a folder of sound is to be read as it is: trained models bring their own features."""
    specs = [parsed(spec) for spec in _specs(models, trained)]
    if trained or any(map(hub_of, specs)):
        return True
    if all(isinstance(spec.source, str) and ":" not in spec.source for spec in specs):
        return False
    # Only its file can tell a function from a class.
    with closing(LocalExecutor(1)) as executor:
        return are_trained(enter(specs, executor, defaults.TIMEOUT))


def _specs(models: ProbedModels, trained: bool | None) -> list[ModelSpec]:
    if trained is not None and not isinstance(trained, bool | np.bool_):
        raise InputError(f"trained must be True or False, not {trained!r}.")
    said = None if trained is None else bool(trained)
    return [replace(spec, trained=said) for spec in model_specs(models)]


def _form(X: Iterable[ArrayLike], data: Labelled, channels_first: bool) -> Form:
    given = X.to_numpy() if hasattr(X, "to_numpy") else X
    # An iterator is spent by now, and its items come back as (time, channels).
    first = np.asarray(next(iter(given), np.empty((0, 0))))
    stacked = isinstance(given, np.ndarray) and given.ndim > 1
    width = first.shape[-1 if channels_first else 0]
    padded = stacked and any(len(frames) < width for frames in data.X)
    return Form(
        flat=first.ndim == 1,
        channels_first=channels_first,
        stacked=stacked,
        padded_to=width if padded else 0,
        dtype=first.dtype.name if first.dtype.kind == "f" and not data.waveforms else None,
    )
