"""Section 5: three nets, each of which names the phoneme at one place in a syllable."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tgbench_models import ElmanRegressor
from tgbench_papers.claim_files import Outcome
from tgbench_papers.starts import Starts, Trained
from tgbench_papers.wang.cvc import CONSONANTS, CVC, SPLICES, VOWELS, Utterance
from tgbench_papers.wang.experiments import mean_squared_error, paper_net

FITTED = 0.9  # the least share of the training utterances that a net must name


class Place(NamedTuple):
    """A place in the syllable: its number, its net's hidden units, and the phonemes there."""

    number: int
    hidden: int
    letters: str


PLACES = (Place(0, 9, CONSONANTS), Place(1, 3, VOWELS), Place(2, 5, CONSONANTS))


@dataclass(frozen=True)
class Lesson:
    """Utterances, and each one's phoneme at `place`. An output is 1 during its phoneme, and at
    all other times `off`."""

    utterances: Sequence[Utterance]
    syllables: Sequence[str]
    place: Place
    off: float

    @property
    def inputs(self) -> list[np.ndarray]:
        return [utterance.formants for utterance in self.utterances]

    @property
    def targets(self) -> list[np.ndarray]:
        targets = []
        for utterance, syllable in zip(self.utterances, self.syllables, strict=True):
            spoken = np.arange(len(self.place.letters)) == self._answer(syllable)
            targets.append(np.where(spoken, self._track(utterance), self.off))
        return targets

    def right(self, net: ElmanRegressor) -> np.ndarray:
        """For each utterance, whether its phoneme's output comes nearest to the track wanted."""
        right = []
        rows = zip(net.predict(self.inputs), self.utterances, self.syllables, strict=True)
        for outputs, utterance, syllable in rows:
            misfits = np.square(outputs - self._track(utterance)).sum(axis=0)
            right.append(misfits.argmin() == self._answer(syllable))
        return np.array(right)

    def _answer(self, syllable: str) -> int:
        return self.place.letters.index(syllable[self.place.number])

    def _track(self, utterance: Utterance) -> np.ndarray:
        """What the output of the phoneme that is spoken should do, (time, 1)."""
        return np.where(utterance.phonemes == self.place.number, 1.0, self.off)[:, None]


def phonemes(
    seed: int, task: CVC, learning_rates: Sequence[float], off: float, epochs: int
) -> Outcome:
    """Train on the normal and slow utterances, and test on their splices.

    Each learning rate serves for `epochs`.
    "right" is by place, tempo and syllable, and "fitted" by place.
    """
    spoken = {tempo: task.utterances(tempo, seed) for tempo in ("normal", "slow", *SPLICES)}
    dig = task.syllables.index("dig")
    outcome: Outcome = {f"dig {tempo}": each[dig].formants for tempo, each in spoken.items()}
    nets, right = [], []
    for place in PLACES:
        training = Lesson(spoken["normal"] + spoken["slow"], 2 * task.syllables, place, off)
        trained = _train(seed, training, learning_rates, epochs)
        tests = {tempo: Lesson(each, task.syllables, place, off) for tempo, each in spoken.items()}
        nets.append(trained)
        right.append([test.right(trained.net) for test in tests.values()])
        if place == PLACES[-1]:
            for tempo, test in tests.items():
                outcome[f"dig {tempo} desired"] = test.targets[dig]
                outcome[f"dig {tempo} actual"] = trained.net.predict(test.inputs)[dig]
    return outcome | {
        "right": np.array(right),
        "dig right": np.array(right)[..., dig],
        "fitted": [each.fitted for each in nets],
        "training error": sum(each.error for each in nets),
    }


def _train(
    seed: int, lesson: Lesson, learning_rates: Sequence[float], epochs: int
) -> Trained[ElmanRegressor]:
    X, y = lesson.inputs, lesson.targets

    def begin(start_seed: int) -> Trained[ElmanRegressor]:
        net = paper_net(start_seed, hidden=lesson.place.hidden, init_range=0.5)
        for rate in learning_rates:
            net.set_params(learning_rate=rate, max_iter=epochs * len(X)).fit(X, y)
        # In units of the targets' span, so that the errors of two codings can be compared.
        error = mean_squared_error(net, X, y) / (1 - lesson.off) ** 2
        return Trained(net, error, fitted=bool(lesson.right(net).mean() >= FITTED))

    return Starts().best(seed, begin)
