"""What a model says of itself: that it is told the tempo, and what it trains on copies of."""

from typing import ClassVar

import numpy as np
import pytest
from sklearn.base import BaseEstimator
from torch import nn

import tgbench
from support import by_model, small
from tgbench_models import Augmented, ESNClassifier, TorchClassifier


class ByTheClock(BaseEstimator):
    """On `rhythm` it goes by the first run's length, which only the stretch makes sense of."""

    told_tempo = True

    def fit(self, X, y, stretch):
        lengths = self._first_runs(X, stretch)
        self.longest_short_ = lengths[y == "short-long"].max()
        assert self.longest_short_ < 6 < 11 < lengths[y == "long-short"].min()
        return self

    def predict(self, X, stretch):
        is_long = self._first_runs(X, stretch) > 1.7 * self.longest_short_
        return np.where(is_long, "long-short", "short-long")

    def _first_runs(self, X, stretch):
        return np.array([tgbench.runs(frames)[1][0] for frames in X]) / stretch


def run(models, tasks):
    return tgbench.run(models=models, tasks=tasks, seeds=1, out=None, jobs=1)


def test_a_model_that_is_told_the_tempo_stands_apart():
    level = tgbench.load_task("rhythm", train_items=20, test_items=12)
    results = run({"told": ByTheClock(), "dtw": "dtw"}, [level])
    rows = by_model(results.to_dict())
    assert list(rows) == ["dtw", "told"]
    told = rows["told"]
    assert (told["rate"]["score"], told["rate"]["rank"], told["rate"]["earned"]) == (1, None, False)
    assert (told["told_tempo"], told["tasks"][level.spec.label]["verdict"]) == (
        True,
        "told the tempo",
    )
    assert rows["dtw"]["rate"]["rank"] == 1
    assert "; told the tempo" in " ".join(results.to_text().split())


class Steps(nn.Module):
    """Fails unless `dt` gives each item of `rhythm` its length at stretch 1."""

    LENGTHS: ClassVar = (18, 26)

    def __init__(self, inputs, outputs):
        super().__init__()
        self.linear = nn.Linear(inputs, outputs)

    def forward(self, x, lengths, dt):
        if len(x) > 2:  # not the look at how it takes padding
            low, high = self.LENGTHS
            assert ((low <= lengths * dt) & (lengths * dt <= high)).all()
        return self.linear(x)


@pytest.mark.slow
def test_a_torch_module_is_told_as_dt():
    results = run(TorchClassifier(Steps, max_steps=2, told_tempo=True), small())
    assert results.failures == []
    assert results.leaderboard().told_tempo.tolist() == [True]


def test_a_task_that_cannot_tell_the_tempo_is_named():
    with pytest.raises(tgbench.InputError, match="the task ba-wa does not give it"):
        run(ByTheClock(), ["rhythm", "ba-wa"])


def test_the_boards_show_weights_and_copies():
    esn = ESNClassifier(300)
    results = run({"plain": esn, "copied": Augmented(esn, stretch=4, copies=1)}, small())
    rows = by_model(results.to_dict())
    assert (rows["plain"]["weights"], rows["plain"]["copy_stretches"]) == (2 * 601, None)
    assert rows["copied"]["copy_stretches"] == [0.25, 4]
    line = next(line for line in results.to_text().splitlines() if "copied" in line)
    assert line.split()[-2:] == ["1.2k", "0.25-4"]
