import warnings
from functools import partial

import numpy as np
import pytest
import torch
from torch import nn

import tgbench
from support import waves
from tgbench_models import TorchClassifier, TorchRegressor
from tgbench_models.torch_nets.recurrent import LSTM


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


class Prepared(nn.Module):
    """A layer with first weights of its maker's choosing."""

    def __init__(self):
        super().__init__()
        self.layer = nn.Linear(1, 2)
        nn.init.constant_(self.layer.weight, 7)

    def forward(self, x):
        return self.layer(x)


def first_weights(module, seed):
    model = TorchClassifier(module, max_steps=1, learning_rate=1e-20, random_state=seed)
    return next(model.fit(*waves(4)).module_.parameters())


@pytest.mark.filterwarnings("ignore:module is an instance")
def test_an_instance_is_trained_from_its_own_weights_and_left_untouched():
    module = Prepared()
    assert (first_weights(module, seed=0) == 7).all()
    trained = TorchClassifier(module, max_steps=5, random_state=0).fit(*waves(4)).module_
    assert (trained.layer.weight != 7).all()
    assert (module.layer.weight == 7).all() and module.layer.weight.grad is None


def test_an_instance_is_warned_of_once_and_a_class_gives_each_seed_its_own_weights():
    class Unseen(Prepared):
        pass

    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        same = [first_weights(Unseen(), seed) for seed in (0, 1)]
        first, again, other = [first_weights(nn.Linear, seed) for seed in (0, 0, 1)]
    said = [str(warning.message) for warning in caught if warning.category is UserWarning]
    assert len(said) == 1 and "Unseen, so every seed starts from the same weights" in said[0]
    assert torch.equal(same[0], same[1])
    assert torch.equal(first, again) and not torch.equal(first, other)


def test_arguments_for_an_instance_are_refused():
    with pytest.raises(ValueError, match="module_params must be None when module is an instance"):
        TorchClassifier(Prepared(), {"hidden": 3}).check_params()


def test_frozen_weights_are_not_counted():
    def half_frozen(inputs, outputs):
        return nn.Sequential(nn.Linear(inputs, 5).requires_grad_(False), nn.Linear(5, outputs))

    assert TorchClassifier(half_frozen, max_steps=1).fit(*waves(4)).n_weights_ == 6 * 2


def trained_weights(**params):
    model = TorchClassifier(nn.Linear, max_steps=10, random_state=0, **params)
    return tuple(model.fit(*waves(4)).module_.weight.flatten().tolist())


def test_the_optimiser_is_chosen_by_name_class_or_function():
    by_name = {
        name: trained_weights(optimizer=name) for name in ["adam", "adamw", "rmsprop", "sgd"]
    }
    assert len(set(by_name.values())) == 4
    assert trained_weights() == by_name["adam"]
    assert trained_weights(optimizer=torch.optim.SGD) == by_name["sgd"]
    assert trained_weights(optimizer=partial(torch.optim.SGD, momentum=0.9)) != by_name["sgd"]


def test_weight_decay_shrinks_the_weights():
    free, decayed = [trained_weights(optimizer="sgd", weight_decay=decay) for decay in (0, 50)]
    assert np.linalg.norm(decayed) < 0.2 * np.linalg.norm(free)


def learning_rates(steps):
    rates = []

    class Watched(torch.optim.SGD):
        def step(self):
            rates.append(self.param_groups[0]["lr"])

    TorchClassifier(nn.Linear, max_steps=steps, optimizer=Watched).fit([[0], [1]], [0, 1])
    return rates


@pytest.mark.parametrize("steps", [*range(1, 9), 10, 11, 19, 29, 100])
def test_the_schedule_is_torchs_one_cycle(steps):
    optimizer = torch.optim.SGD([nn.Parameter(torch.ones(1))])
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.01, steps + 1, pct_start=0.1)
    expected = []
    for _ in range(steps):
        expected.append(optimizer.param_groups[0]["lr"])
        optimizer.step()
        schedule.step()
    assert learning_rates(steps) == expected


def test_a_rise_of_no_length_starts_at_the_peak():
    rates = learning_rates(9)
    assert len(rates) == 9 and rates[0] == pytest.approx(0.01)
    assert (np.diff(rates) < 0).all()


def test_training_stops_once_held_out_items_gain_nothing():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(30, 10, 3)), rng.integers(3, size=30)
    model = TorchClassifier(
        LSTM, max_steps=2000, patience=50, validation_fraction=0.3, random_state=0
    )
    assert model.fit(X, y).n_steps_ < 500


def test_the_torch_regressor_learns_and_keeps_the_contract():
    X, _ = waves(16, frames=(8, 14))
    y = [100 + x.cumsum(axis=0) for x in X]
    assert TorchRegressor(LSTM, max_steps=150, random_state=0).fit(X, y).score(X, y) > 0.95
    tgbench.testing.check(TorchRegressor(LSTM, max_steps=3), online=True)
