"""Models that misbehave while a run is under way."""

import ctypes
import os
import sys
import time
from pathlib import Path

import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin


class Sound(BaseEstimator):
    """Right on `rhythm`, but for a share of guesses that depends on the seed."""

    def __init__(self, pause=0.0, random_state=None):
        self.pause = pause
        self.random_state = random_state

    def fit(self, X, y):
        time.sleep(self.pause)
        self.classes_ = np.unique(y)
        return self

    def predict(self, X):
        late = np.array([x[: len(x) // 2, 1].sum() > x[len(x) // 2 :, 1].sum() for x in X])
        slips = np.random.default_rng(self.random_state).random(len(X)) < 0.05
        return self.classes_[(late ^ slips).astype(int)]


class Raises(Sound):
    def fit(self, X, y):
        raise RuntimeError("no good")


def start_a_child():
    """In a session of its own, and holding every file that this process has open."""
    if os.fork() == 0:
        os.setsid()
        Path(f"hanging-{os.getpid()}").touch()
        time.sleep(600)
        os._exit(0)


class Hangs(Sound):
    def fit(self, X, y):
        start_a_child()
        time.sleep(600)


class HoldsTheGil(Sound):
    def fit(self, X, y):
        start_a_child()
        ctypes.PyDLL(None).sleep(600)


class CrashesBesideAChild(Sound):
    def fit(self, X, y):
        start_a_child()
        time.sleep(0.3)
        os._exit(4)


class NamesItsGpus(Sound):
    def fit(self, X, y):
        time.sleep(1)  # until the other worker has taken the other job
        raise RuntimeError(os.environ["CUDA_VISIBLE_DEVICES"])


class Exits(Sound):
    def fit(self, X, y):
        os._exit(3)


class CallsExit(Sound):
    def fit(self, X, y):
        sys.exit("enough")


class Segfaults(Sound):
    def fit(self, X, y):
        ctypes.string_at(0)


class Prints(Sound):
    def fit(self, X, y):
        print("chatter")
        os.write(1, b"more chatter")
        return super().fit(X, y)


class ChangesInput(Sound):
    def fit(self, X, y):
        super().fit(X, y)
        y[:] = y[0]
        for x in X:
            x[:] = 0
        return self

    def predict(self, X):
        answers = super().predict(X)
        for x in X:
            x[:] = 0
        return answers


class GivesNaN(Sound):
    def predict(self, X):
        return np.full(len(X), np.nan)


class GivesUnknownLabels(Sound):
    def predict(self, X):
        return ["waltz"] * len(X)


class GivesTooFew(Sound):
    def predict(self, X):
        return super().predict(X)[1:]


class GivesATable(Sound):
    def predict(self, X):
        return np.zeros((len(X), 2))


class GivesShortTracks(RegressorMixin, Sound):
    def fit(self, X, y):
        return self

    def predict(self, X):
        return [x[1:] for x in X]


class GivesInfiniteTracks(GivesShortTracks):
    def predict(self, X):
        return [x + np.inf for x in X]


class CountsThreads(Sound):
    def fit(self, X, y):
        from threadpoolctl import threadpool_info

        raise RuntimeError(f"threads: {max(each['num_threads'] for each in threadpool_info())}")


class FailsUntilMended(Sound):
    def fit(self, X, y):
        if not Path("mended").exists():
            raise RuntimeError("not yet")
        return super().fit(X, y)


class UsesGlobalRandom(Sound):
    def predict(self, X):
        return np.where(np.random.random(len(X)) < 0.1, self.classes_[0], super().predict(X))
