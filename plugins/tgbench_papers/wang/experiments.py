"""The paper's experiments on paths, with the sizes, weight ranges and schedules of its captions."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from tgbench_models import ElmanRegressor, TemplateStretchRegressor
from tgbench_papers.claim_files import Outcome
from tgbench_papers.starts import Starts, Trained
from tgbench_tasks.trajectories import Trajectory

RATES = {"base": 1, "double": 2, "triple": 3, "quadruple": 4}
RANDOM_DRAWS = 20
STARTS = Starts(attempts=5)  # of some of these nets, only one start in three fits
PRODUCED = 0.8  # the least score of a path that counts as produced: the boards' pass mark
ACTIVITY_TESTS = ("base", "double", "triple", "random")  # those of Figs 6 and 10
# For each hidden or output unit and step: the sigmoid, its slope, and the unit's error.
UNIT_OPERATIONS = 8

Regressor = ElmanRegressor | TemplateStretchRegressor


class Stage(NamedTuple):
    hidden: int
    iterations: int
    learning_rate: float


class GrownNet(NamedTuple):
    """A net, and its score on the trained rates at its first size."""

    regressor: ElmanRegressor
    before_growth: float


def trajectory(
    seed: int,
    task: Trajectory,
    trained: Sequence[str],
    stages: Sequence[Stage],
    init_range: float,
    contexts: int = 1,
    sequences_per_iteration: int = 1,
    gradient_factor: float = 1,
) -> Outcome:
    """Train on the `trained` rates in turn. A stage may add hidden units, with zero weights.

    The captions fix the length of training, so a net that does not fit is started anew.
    """
    tests = _rate_tests(task, seed)
    X, y = task.dataset([tests[name][0] for name in trained])

    def trained_score(net: ElmanRegressor) -> float:
        return min(_score(net, task, tests[name]) for name in trained)

    def begin(start_seed: int) -> Trained[GrownNet]:
        net = paper_net(start_seed, contexts=contexts, init_range=init_range, shuffle=False)
        first_hidden, _, _ = stages[0]
        for hidden, iterations, learning_rate in stages:
            net.set_params(
                hidden=hidden,
                max_iter=iterations * sequences_per_iteration,
                learning_rate=learning_rate * gradient_factor,
            )
            score = trained_score(net.fit(X, y))
            if hidden == first_hidden:
                before_growth = score
        error = mean_squared_error(net, X, y)
        return Trained(GrownNet(net, before_growth), error, fitted=score >= PRODUCED)

    best = STARTS.best(seed, begin)
    net = best.net.regressor
    inputs, _ = task.dataset([tests[name][0] for name in ACTIVITY_TESTS])
    return _evaluate(net, task, seed) | {
        "training error": best.error,
        "fitted": best.fitted,
        "trained": trained_score(net),
        "before growth": best.net.before_growth,
        "activity": np.array([states.std(axis=0) for states in net.hidden_states(inputs)]),
    }


def template_control(seed: int, task: Trajectory) -> Outcome:
    """A model with rate invariance alone, on the test that the paper uses to rule that out."""
    template = TemplateStretchRegressor().fit(*task.train())
    seen = [condition for condition in task.conditions if condition.kind == "seen"]
    trained = min(_score(template, task, task.timings(condition)) for condition in seen)
    return _evaluate(template, task, seed) | {"fitted": trained >= PRODUCED}


def cost(seed: int, task: Trajectory, nets: Sequence[tuple[int, int]]) -> Outcome:
    """Weights, and arithmetic for a step of training, of nets given as (hidden, contexts).

    The paper's workstation did one operation at a time. A stopwatch on today's vector units
    would say more about them than about the nets.
    """
    weights, operations = [], []
    for hidden, contexts in nets:
        net = paper_net(seed, hidden=hidden, contexts=contexts, max_iter=1).fit(*task.train())
        outputs = len(net.output_weights_)
        # A product and a sum for each weight going forward, and again to change it.
        count = 4 * net.n_weights_
        count += 2 * hidden * outputs  # the error's way back to the hidden units
        count += UNIT_OPERATIONS * (hidden + outputs)
        weights.append(net.n_weights_)
        operations.append(count)
    return {"weights": weights, "operations": operations}


def paper_net(seed: int, **settings: Any) -> ElmanRegressor:
    """A net with a constant learning rate and unscaled data. Each fit goes on from the last."""
    return ElmanRegressor(anneal=False, scale=False, warm_start=True, random_state=seed, **settings)


def mean_squared_error(net: ElmanRegressor, X: list[np.ndarray], y: list[np.ndarray]) -> float:
    return np.square(np.concatenate(net.predict(X)) - np.concatenate(y)).mean()


def _rate_tests(task: Trajectory, seed: int) -> dict[str, list[np.ndarray]]:
    """The phases of each test. At the random rate, each base step is sampled 1 to 3 times."""
    tests = {name: [task.phases([task.steps * rate])] for name, rate in RATES.items()}
    draws = task.rng(seed, "random rate").integers(1, 4, (RANDOM_DRAWS, task.steps))
    tests["random"] = [task.phases(counts) for counts in draws]
    return tests


def _evaluate(model: Regressor, task: Trajectory, seed: int) -> Outcome:
    """Each test's score, plain R², and first path as the columns input, target and output."""
    tests = _rate_tests(task, seed)
    tests["warp"] = task.timings(task.condition("warp 2"))
    outcome: Outcome = {}
    for name, timings in tests.items():
        x, y = task.path(timings[0])
        outcome[name] = _score(model, task, timings)
        outcome[f"{name} R²"] = model.score(*task.dataset(timings))
        outcome[f"{name} path"] = np.hstack([x, y, model.predict([x])[0]])
    return outcome


def _score(model: Regressor, task: Trajectory, timings: list[np.ndarray]) -> float:
    """As on the boards, but not floored."""
    X, y = task.dataset(timings)
    truth = np.concatenate(y)
    produced = np.concatenate(model.predict(X))
    blind = np.concatenate([task.blind_path(phases) for phases in timings])
    return 1 - np.square(produced - truth).sum() / np.square(blind - truth).sum()
