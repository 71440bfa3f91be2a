"""The paper's experiments, with the sizes, weight ranges and schedules of its captions."""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from tgbench_models import ElmanRegressor, TemplateStretchRegressor
from tgbench_papers.claim_files import Outcome
from tgbench_papers.wang.cvc import CONSONANTS, CVC, SPLICES, VOWELS, Utterance
from tgbench_tasks.trajectories import Trajectory

RATES = {"base": 1, "double": 2, "triple": 3, "quadruple": 4}
RANDOM_DRAWS = 20

Regressor = ElmanRegressor | TemplateStretchRegressor


class Stage(NamedTuple):
    hidden: int
    iterations: int
    learning_rate: float


class Place(NamedTuple):
    """A place in the syllable: its net's hidden units, and the phonemes that may stand there."""

    hidden: int
    letters: str


PLACES = (Place(9, CONSONANTS), Place(3, VOWELS), Place(5, CONSONANTS))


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
    """Train on the `trained` rates in turn. A stage may add hidden units, with zero weights."""
    tests = _rate_tests(task, seed)
    X, y = task.dataset([tests[name][0] for name in trained])
    net = _paper_net(seed, contexts=contexts, init_range=init_range, shuffle=False)
    outcome: Outcome = {}
    first_hidden, _, _ = stages[0]
    for hidden, iterations, learning_rate in stages:
        if hidden != first_hidden:
            outcome["before growth"] = min(_score(net, task, tests[name]) for name in trained)
        net.set_params(
            hidden=hidden,
            max_iter=iterations * sequences_per_iteration,
            learning_rate=learning_rate * gradient_factor,
        )
        net.fit(X, y)
    outcome |= _evaluate(net, task, seed)
    outcome["trained"] = min(_score(net, task, tests[name]) for name in trained)
    outcome["training error"] = _mean_squared_error(net, X, y)
    inputs, _ = task.dataset([timings[0] for timings in tests.values()])
    outcome["activity"] = np.array([states.std(axis=0) for states in net.hidden_states(inputs)])
    return outcome


def template_control(seed: int, task: Trajectory) -> Outcome:
    """A model with rate invariance alone, on the test that the paper uses to rule that out."""
    X, y = task.train()
    return _evaluate(TemplateStretchRegressor().fit(X, y), task, seed)


def cost(seed: int, task: Trajectory) -> Outcome:
    """Weights, and processor time for 10,000 iterations, of the nets of Figs 10 and 11."""
    X, y = task.train()
    weights, seconds = [], []
    for hidden, contexts in ((40, 1), (8, 3)):
        net = _paper_net(seed, hidden=hidden, contexts=contexts, init_range=0.2, max_iter=1)
        net.fit(X, y)  # so that loading the kernel is not timed
        start = time.process_time()
        net.set_params(max_iter=10_000).fit(X, y)
        seconds.append(time.process_time() - start)
        weights.append(net.hidden_weights_.size + net.output_weights_.size)
    return {"weights": weights, "seconds": seconds}


def phonemes(seed: int, task: CVC, learning_rate: float, epochs: int = 2000) -> Outcome:
    """Three nets, one for each place in the syllable. The paper gives no schedule for them."""
    spoken = {tempo: task.utterances(tempo, seed) for tempo in ("normal", "slow", *SPLICES)}
    X = [each.formants for each in spoken["normal"] + spoken["slow"]]
    dig = task.syllables.index("dig")
    outcome: Outcome = {f"dig {tempo}": each[dig].formants for tempo, each in spoken.items()}
    right = np.zeros((len(PLACES), len(spoken), len(task.syllables)), dtype=bool)
    error = 0.0
    for place, (hidden, letters) in enumerate(PLACES):
        answers = np.array([letters.index(syllable[place]) for syllable in task.syllables])
        targets = {tempo: _tracks(each, place, answers) for tempo, each in spoken.items()}
        y = targets["normal"] + targets["slow"]
        net = _paper_net(seed, hidden=hidden, init_range=0.5, learning_rate=learning_rate)
        net.set_params(max_iter=epochs * len(X)).fit(X, y)
        error += _mean_squared_error(net, X, y)
        for row, (tempo, utterances) in enumerate(spoken.items()):
            outputs = net.predict([each.formants for each in utterances])
            right[place, row] = _heard(outputs, utterances, place) == answers
            if place == len(PLACES) - 1:
                outcome[f"dig {tempo} desired"] = targets[tempo][dig]
                outcome[f"dig {tempo} actual"] = outputs[dig]
    return outcome | {"right": right, "dig right": right[..., dig], "training error": error}


def _paper_net(seed: int, **settings: Any) -> ElmanRegressor:
    return ElmanRegressor(anneal=False, scale=False, warm_start=True, random_state=seed, **settings)


def _mean_squared_error(net: ElmanRegressor, X: list[np.ndarray], y: list[np.ndarray]) -> float:
    return np.square(np.concatenate(net.predict(X)) - np.concatenate(y)).mean()


def _rate_tests(task: Trajectory, seed: int) -> dict[str, list[np.ndarray]]:
    """The phases of each test. At the random rate, each base step is sampled 1 to 3 times."""
    tests = {name: [task.phases([task.steps * rate])] for name, rate in RATES.items()}
    draws = task.rng(seed, "random rate").integers(1, 4, (RANDOM_DRAWS, task.steps))
    tests["random"] = [task.phases(counts) for counts in draws]
    return tests


def _evaluate(model: Regressor, task: Trajectory, seed: int) -> Outcome:
    """Each test's score, and its first path as the columns input, target and output."""
    tests = _rate_tests(task, seed)
    tests["warp"] = task.timings(task.condition("warp 2"))
    outcome: Outcome = {}
    for name, timings in tests.items():
        x, y = task.path(timings[0])
        outcome[name] = _score(model, task, timings)
        outcome[f"{name} path"] = np.hstack([x, y, model.predict([x])[0]])
    return outcome


def _score(model: Regressor, task: Trajectory, timings: list[np.ndarray]) -> float:
    """As on the boards, but not floored."""
    X, y = task.dataset(timings)
    truth = np.concatenate(y)
    produced = np.concatenate(model.predict(X))
    blind = np.concatenate([task.blind_path(phases) for phases in timings])
    return 1 - np.square(produced - truth).sum() / np.square(blind - truth).sum()


def _tracks(utterances: list[Utterance], place: int, answers: np.ndarray) -> list[np.ndarray]:
    """The right output is 1 during the phoneme, and all else is 0."""
    pairs = zip(utterances, answers, strict=True)
    return [np.outer(each.phonemes == place, np.eye(3)[answer]) for each, answer in pairs]


def _heard(outputs: list[np.ndarray], utterances: list[Utterance], place: int) -> np.ndarray:
    """For each utterance, the output that comes nearest to being 1 during the phoneme alone."""
    misfits = []
    for output, utterance in zip(outputs, utterances, strict=True):
        during = utterance.phonemes == place
        misfits.append(np.square(output - during[:, None]).sum(axis=0))
    return np.argmin(misfits, axis=1)
