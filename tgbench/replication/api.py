"""The call behind `tgbench replicate`."""

from dataclasses import replace
from typing import Unpack

from tgbench import defaults, registry
from tgbench.contracts.claim import Claim
from tgbench.errors import unknown
from tgbench.execution.settings import Keywords, Seeds, Settings, seed_list
from tgbench.replication.experiments import run_experiments
from tgbench.replication.result import Replication
from tgbench.replication.weighing import weigh


def replicate(
    which: str | None = None,
    seeds: Seeds = defaults.REPLICATE_SEEDS,
    *,
    readings: bool = False,
    **settings: Unpack[Keywords],
) -> Replication:
    """Test papers' claims over many seeds, as `tgbench replicate` does.

    Parameters
    ----------
    which : str, optional
        One claim or one paper, as `tgbench list claims` names them; by default all.
        A claim that is `on_request` runs only under its own name.
    seeds : int or list of int
        A count, or the seeds themselves.
    readings : bool
        Try each reading of the text that a claim lists, and not only its first.
    **settings
        The keyword arguments of `tgbench.run`. `out` is `results/replicate` by default.

    Examples
    --------
    >>> import tgbench
    >>> replication = tgbench.replicate("wang-weights", seeds=1, out=None, jobs=1)
    >>> replication.to_dict()["claims"][0]["status"]
    'replicated'
    """
    how = Settings.of("tgbench.replicate() from Python", defaults.REPLICATE_OUT, settings)
    replication = evaluate_claims(which, seeds, readings, how)
    if how.out is not None:
        replication.save(how.out)
    return replication


def evaluate_claims(
    which: str | None, seeds: Seeds, readings: bool, settings: Settings
) -> Replication:
    """`replicate`, short of writing the reports."""
    numbers, claims = seed_list(seeds), select_claims(which)
    if not readings:
        claims = [first_reading_only(claim) for claim in claims]
    records = run_experiments(claims, numbers, settings)
    arrays = {(record.experiment.name, record.seed): record.arrays for record in records}
    errors = {(each.experiment.name, each.seed): each.error for each in records if each.error}
    return Replication([weigh(claim, arrays, numbers, errors) for claim in claims], records)


def first_reading_only(claim: Claim) -> Claim:
    first = next(iter(claim.readings))
    return replace(claim, readings={first: claim.readings[first]})


def select_claims(which: str | None) -> list[Claim]:
    claims = registry.claims()
    chosen = [claim for claim in claims.values() if _is_asked_for(claim, which)]
    if not chosen:
        papers = {claim.paper for claim in claims.values()}
        raise unknown("paper or claim", which, papers.union(claims))
    return chosen


def _is_asked_for(claim: Claim, which: str | None) -> bool:
    return which == claim.id or (which in (None, claim.paper) and not claim.on_request)
