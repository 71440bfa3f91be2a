"""`hmm` against hmmlearn, in milliseconds: a fit, and 240 predictions."""

import logging
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from hmmlearn.hmm import GaussianHMM

import tgbench
from benchmarks.timing import best_seconds
from tgbench_models import HMMClassifier
from tgbench_models.markov import training
from tgbench_models.markov.kernels import Chain

DEFAULTS = HMMClassifier()
IMPLEMENTATIONS = ("log", "scaling")


class Floored(GaussianHMM):
    """With our floor under the variances, so that both sides fit the same model."""

    def _do_mstep(self, stats: dict) -> None:
        super()._do_mstep(stats)
        self._covars_ = np.maximum(self._covars_, DEFAULTS.variance_floor)


def their_chain(start: Chain, X: list[np.ndarray], implementation: str) -> GaussianHMM:
    states, moves = start.log_moves.shape
    transitions = np.zeros((states, states + moves))
    for state in range(states):
        transitions[state, state : state + moves] = np.exp(start.log_moves[state])
    chain = Floored(
        states,
        n_iter=DEFAULTS.max_iter,
        tol=DEFAULTS.tol * sum(len(frames) for frames in X),
        params="tmc",
        init_params="",
        covars_prior=0,
        transmat_prior=1 + training.MOVE_PRIOR,
        implementation=implementation,
    )
    chain.startprob_, chain.transmat_ = np.eye(states)[0], transitions[:, :states]
    chain.means_, chain.covars_ = start.means, start.variances
    return chain.fit(np.concatenate(X), [len(frames) for frames in X])


def task_rows(name: str, states: int) -> Iterator[dict[str, str]]:
    task = tgbench.load_task(name)
    X, y = task.train()
    queries, _ = task.test(task.condition("stretch 2"))
    model = HMMClassifier(states).fit(X, y)
    # hmmlearn is spared the standardising and the first guess, which our time includes.
    standard, asked = ([(x - model.centre_) / model.spread_ for x in Z] for Z in (X, queries))
    classes = [[standard[item] for item in np.flatnonzero(y == label)] for label in model.classes_]
    starts = [
        training.initial_chain(own, states, model.reach, model.variance_floor) for own in classes
    ]

    def fit(implementation: str) -> list[GaussianHMM]:
        return [their_chain(*pair, implementation) for pair in zip(starts, classes, strict=True)]

    def predict(chains: list[GaussianHMM]) -> np.ndarray:
        return np.array([[chain.score(frames) for chain in chains] for frames in asked])

    fitted = [fit(implementation) for implementation in IMPLEMENTATIONS]
    units = np.log(model.spread_).sum() * np.array([[len(frames)] for frames in queries])
    for chains in fitted:
        np.testing.assert_allclose(predict(chains) - units, model.log_likelihoods(queries), 1e-6)
    work = f"`{name}`, {states} states"
    yield row(f"fit, {work}", lambda: model.fit(X, y), [partial(fit, i) for i in IMPLEMENTATIONS])
    peers = [partial(predict, chains) for chains in fitted]
    yield row(f"predict, {work}", lambda: model.predict(queries), peers)


def row(work: str, ours: Callable[[], object], peers: list[Callable[[], object]]) -> dict[str, str]:
    mine = best_seconds(ours, repeats=2, budget=0.3)
    theirs = min(best_seconds(peer, repeats=2, budget=0.3) for peer in peers)
    return {
        "work": work,
        "tgbench": f"{1e3 * mine:,.0f}",
        "hmmlearn": f"{1e3 * theirs:,.0f}",
        "against hmmlearn": f"{theirs / mine:.1f}×",
    }


def rows() -> Iterator[dict[str, str]]:
    logging.getLogger("hmmlearn").setLevel(logging.ERROR)  # it counts moves that are not allowed
    yield from task_rows("rhythm", DEFAULTS.states)
    yield from task_rows("route", 8)
