"""A model that keeps the contract, and one that breaks it for each check."""

import numpy as np
from sklearn.base import BaseEstimator


class Sound(BaseEstimator):
    def __init__(self, size=1, random_state=None):
        self.size = size
        self.random_state = random_state

    def fit(self, X, y):
        self.classes_ = np.unique(y)
        self.centres_ = np.array(
            [
                np.mean([x.mean() for x, c in zip(X, y, strict=True) if c == k])
                for k in self.classes_
            ]
        )
        return self

    def predict_steps(self, X):
        running = (x.mean(axis=1).cumsum() / np.arange(1, len(x) + 1) for x in X)
        return [-np.abs(means[:, None] - self.centres_) for means in running]

    def predict(self, X):
        return self.classes_[[steps[-1].argmax() for steps in self.predict_steps(X)]]


class RenamesParameter(Sound):
    def __init__(self, size=1, random_state=None):
        super().__init__([size], random_state)


class NeedsATable(Sound):
    def fit(self, X, y):
        return super().fit(np.array(X), y)


class OverwritesParameter(Sound):
    def fit(self, X, y):
        self.size = len(X)
        return super().fit(X, y)


class HoldsALambda(Sound):
    def fit(self, X, y):
        self.helper_ = lambda: None
        return super().fit(X, y)


class IgnoresSeed(Sound):
    def fit(self, X, y):
        super().fit(X, y).centres_ += np.random.default_rng().normal(size=3)
        return self


class CentresInPlace(Sound):
    def fit(self, X, y):
        super().fit(X, y)
        for x in X:
            x -= x.mean()
        return self


class NumbersOnly(Sound):
    def predict(self, X):
        return np.searchsorted(self.classes_, super().predict(X))


class FixedBuffer(Sound):
    def predict(self, X):
        for x in X:
            np.zeros((300, 2))[: len(x)] = x
        return super().predict(X)


class CentresOverBatch(Sound):
    def predict(self, X):
        mean = np.concatenate(X).mean()
        return super().predict([x - mean for x in X])


class KeepsLearning(Sound):
    def predict(self, X):
        answers = super().predict(X)
        self.centres_ = self.centres_ + 0.1 * np.concatenate(X).mean()
        return answers


class LooksAhead(Sound):
    def predict_steps(self, X):
        return [steps - steps.mean() for steps in super().predict_steps(X)]
