import numpy as np
import pytest
import torch
from aeon.classification.distance_based import KNeighborsTimeSeriesClassifier as AeonNeighbours
from aeon.classification.feature_based import SummaryClassifier
from sklearn.ensemble import VotingClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from torch import nn
from tslearn.neighbors import KNeighborsTimeSeriesClassifier as TslearnNeighbours
from tslearn.utils import to_time_series_dataset

import tgbench
from support import waves
from tgbench_models import (
    DTWClassifier,
    ForeignClassifier,
    Resample,
    TorchClassifier,
    TorchRegressor,
)
from tgbench_models.torch_nets.modules import LSTM


def noise(lengths, seed):
    """Labels that follow no rule, so that any change of layout changes the predictions."""
    rng = np.random.default_rng(seed)
    return [rng.normal(size=(n, 3)) for n in rng.choice(lengths, 30)], rng.choice(
        ["a", "b", "c"], 30
    )


@pytest.mark.parametrize(
    ("model", "lengths", "layout"),
    [
        (AeonNeighbours(distance="dtw"), range(8, 14), lambda X: [x.T.copy() for x in X]),
        (SummaryClassifier(random_state=0), [9], lambda X: np.array(X).swapaxes(1, 2)),
        (TslearnNeighbours(1), range(8, 14), to_time_series_dataset),
    ],
    ids=["aeon-ragged", "aeon-equal", "tslearn"],
)
def test_adapted_classifiers_predict_as_when_called_directly(model, lengths, layout):
    (X, y), (queries, _) = noise(lengths, 0), noise(lengths, 1)
    adapted = ForeignClassifier(model).fit(X, y).predict(queries)
    assert adapted.tolist() == model.fit(layout(X), y).predict(layout(queries)).tolist()
    assert len(set(adapted)) > 1


def test_a_model_that_needs_equal_lengths_is_entered_twice():
    models = {"table": KNeighborsClassifier(1), "aeon": "aeon.classification:DummyClassifier"}
    models["summary"] = SummaryClassifier(estimator=KNeighborsClassifier(1))
    models["chosen"] = make_pipeline(Resample(16), AeonNeighbours(distance="euclidean"))
    models["vote"] = VotingClassifier([("dtw", DTWClassifier())])
    results = tgbench.run(models=models, tasks="rhythm", seeds=1, out=None, jobs=1)
    scores = results.leaderboard().set_index("model")["rate"]
    assert results.failures == []
    assert sorted(scores.index) == [
        "aeon",
        "chosen",
        "summary+pad",
        "summary+resample",
        "table+pad",
        "table+resample",
        "vote",
    ]
    assert scores["chosen"] > 0.9
    assert scores["table+resample"] > 0.9 > 0.5 > scores["table+pad"]


class Bidirectional(nn.Module):
    """Padding would reach every frame of this one, and it takes no mask."""

    def __init__(self, inputs, outputs):
        super().__init__()
        self.recurrent = nn.LSTM(inputs, 6, batch_first=True, bidirectional=True)
        self.readout = nn.Linear(12, outputs)

    def forward(self, x):
        return self.readout(self.recurrent(x)[0])


class Masked(nn.Module):
    def __init__(self, inputs, outputs):
        super().__init__()
        self.layer = nn.Linear(inputs, outputs)

    def forward(self, x, mask):
        return (self.layer(x) * mask[..., None]).sum(1)


@pytest.mark.parametrize(("module", "shares_batches"), [(Bidirectional, False), (Masked, True)])
def test_padding_never_reaches_an_answer(module, shares_batches):
    model = TorchClassifier(module, max_steps=2)
    tgbench.testing.check(model)
    assert model.fit(*waves(8)).ignores_padding_ is shares_batches


def test_a_module_instance_is_initialised_afresh_for_each_seed():
    module, (X, y) = nn.Linear(1, 2), waves(8)
    before = module.weight.detach().clone()
    fits = [TorchClassifier(module, max_steps=1, random_state=seed).fit(X, y) for seed in (0, 0, 1)]
    first, again, other = (fit.module_.weight for fit in fits)
    assert torch.equal(first, again)
    assert not torch.allclose(first, other, atol=0.05)
    assert torch.equal(module.weight, before)


def test_training_stops_once_held_out_items_gain_nothing():
    model = TorchClassifier(
        LSTM, max_steps=2000, patience=50, validation_fraction=0.3, random_state=0
    )
    assert model.fit(*noise([10], 0)).n_steps_ < 500


def test_the_torch_regressor_learns_and_keeps_the_contract():
    X, _ = waves(16, frames=(8, 14))
    y = [100 + x.cumsum(axis=0) for x in X]
    assert TorchRegressor(LSTM, max_steps=150, random_state=0).fit(X, y).score(X, y) > 0.95
    tgbench.testing.check(TorchRegressor(LSTM, max_steps=3), online=True)
