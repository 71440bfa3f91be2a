"""The paper's experiments, with the sizes, weight ranges and schedules of its captions."""

import time
from collections.abc import Sequence
from typing import Any

import numpy as np

from tgbench_models import ElmanRegressor, TemplateStretchRegressor
from tgbench_papers.wang.cvc import CONSONANTS, CVC, SPLICES, VOWELS, Utterance
from tgbench_tasks.trajectories import Trajectory

RATES = {"base": 1, "double": 2, "triple": 3, "quadruple": 4}
RANDOM_DRAWS = 20

Stage = tuple[int, int, float]  # hidden units, iterations, learning rate


def _paper_net(seed: int, **settings: Any) -> ElmanRegressor:
    return ElmanRegressor(anneal=False, scale=False, warm_start=True, random_state=seed, **settings)


def _tests(task: Trajectory, seed: int) -> dict[str, list[np.ndarray]]:
    """The phases of each test. At the random rate, each base step is sampled 1 to 3 times."""
    draws = task.rng(seed, "random rate").integers(1, 4, (RANDOM_DRAWS, task.steps))
    even = {name: [task.phases([task.steps * rate])] for name, rate in RATES.items()}
    return even | {"random": [task.phases(counts) for counts in draws]}


def _evaluate(model: Any, task: Trajectory, seed: int) -> dict[str, Any]:
    """Each test's score, as on the boards but not floored, and its first path."""
    arrays: dict[str, Any] = {}
    warp = task.condition("warp 2")
    for name, timings in (_tests(task, seed) | {"warp": task.timings(warp)}).items():
        X, y = zip(*map(task.path, timings), strict=True)
        produced, truth = model.predict(X), np.concatenate(y)
        blind = np.concatenate([task.blind_path(phases) for phases in timings])
        error = np.square(np.concatenate(produced) - truth).sum()
        arrays[name] = 1 - error / np.square(blind - truth).sum()
        arrays[f"{name} path"] = np.hstack([X[0], y[0], produced[0]])
    return arrays


def trajectory(
    seed: int,
    task: Trajectory,
    trained: Sequence[str],
    stages: Sequence[Stage],
    init_range: float,
    contexts: int = 1,
    sequences_per_iteration: int = 1,
    gradient_factor: float = 1,
) -> dict[str, Any]:
    """Train on the `trained` rates in turn. A stage may add hidden units, with zero weights."""
    tests = _tests(task, seed)
    X, y = zip(*(task.path(tests[name][0]) for name in trained), strict=True)
    net = _paper_net(seed, contexts=contexts, init_range=init_range, shuffle=False)
    arrays: dict[str, Any] = {}
    for hidden, iterations, rate in stages:
        if hidden != stages[0][0]:
            before = _evaluate(net, task, seed)
            arrays["before growth"] = min(before[name] for name in trained)
        presentations = iterations * sequences_per_iteration
        net.set_params(hidden=hidden, max_iter=presentations, learning_rate=rate * gradient_factor)
        net.fit(X, y)
    arrays |= _evaluate(net, task, seed)
    states = net.hidden_states([task.path(timings[0])[0] for timings in tests.values()])
    return arrays | {
        "trained": min(arrays[name] for name in trained),
        "training error": np.square(np.concatenate(net.predict(X)) - np.concatenate(y)).mean(),
        "activity": np.array([each.std(axis=0) for each in states]),
    }


def template_control(seed: int, task: Trajectory) -> dict[str, Any]:
    """A model with rate invariance alone, on the test that the paper uses to rule that out."""
    return _evaluate(TemplateStretchRegressor().fit(*task.train()), task, seed)


def cost(seed: int, task: Trajectory) -> dict[str, Any]:
    """Weights, and processor time for 10,000 iterations, of the nets of Figs 10 and 11."""
    X, y = task.train()
    weights, seconds = [], []
    for hidden, contexts in ((40, 1), (8, 3)):
        net = _paper_net(seed, hidden=hidden, contexts=contexts, init_range=0.2, max_iter=1).fit(
            X, y
        )
        start = time.process_time()
        net.set_params(max_iter=10_000).fit(X, y)
        seconds.append(time.process_time() - start)
        weights.append(net.hidden_weights_.size + net.output_weights_.size)
    return {"weights": weights, "seconds": seconds}


def phonemes(seed: int, task: CVC, learning_rate: float, epochs: int = 2000) -> dict[str, Any]:
    """Three nets, one for each place in the syllable. The paper gives no schedule for them."""
    spoken = {tempo: task.utterances(tempo, seed) for tempo in ("normal", "slow", *SPLICES)}
    shown = task.syllables.index("dig")
    arrays: dict[str, Any] = {
        f"dig {tempo}": each[shown].formants for tempo, each in spoken.items()
    }
    right, error = [], 0.0
    for place, (hidden, letters) in enumerate([(9, CONSONANTS), (3, VOWELS), (5, CONSONANTS)]):
        answers = np.array([letters.index(syllable[place]) for syllable in task.syllables])
        targets = {tempo: _tracks(each, place, answers) for tempo, each in spoken.items()}
        X = [each.formants for each in spoken["normal"] + spoken["slow"]]
        y = targets["normal"] + targets["slow"]
        net = _paper_net(seed, hidden=hidden, init_range=0.5, learning_rate=learning_rate)
        net.set_params(max_iter=epochs * len(X)).fit(X, y)
        error += np.square(np.concatenate(net.predict(X)) - np.concatenate(y)).mean()
        for tempo, utterances in spoken.items():
            outputs = net.predict([each.formants for each in utterances])
            misfits = [
                np.square(output - (each.phonemes == place)[:, None]).sum(axis=0)
                for output, each in zip(outputs, utterances, strict=True)
            ]
            right.append(np.argmin(misfits, axis=1) == answers)
            arrays[f"dig {tempo} desired"] = targets[tempo][shown]  # the last place's are kept
            arrays[f"dig {tempo} actual"] = outputs[shown]
    # By place, tempo and syllable.
    right_by_place = np.reshape(right, (3, len(spoken), -1))
    return arrays | {
        "right": right_by_place,
        "dig right": right_by_place[..., shown],
        "training error": error,
    }


def _tracks(utterances: list[Utterance], place: int, answers: np.ndarray) -> list[np.ndarray]:
    """The right output is 1 during the phoneme, and all else is 0."""
    pairs = zip(utterances, answers, strict=True)
    return [np.outer(each.phonemes == place, np.eye(3)[answer]) for each, answer in pairs]
