"""GPUs are played by mocks here: the tests show which calls are made, and no more."""

from contextlib import contextmanager

import numpy as np
import pytest
import torch
from torch import nn

from support import waves
from tgbench_models import (
    Augmented,
    LogTimeClassifier,
    TempoNetClassifier,
    TorchClassifier,
    TorchRegressor,
)


@pytest.fixture
def gpu_calls(monkeypatch):
    """Four CUDA devices, whose tensors stay on the CPU. Gives what is asked of their generators."""
    calls, current = [], [torch.device("cuda:0")]

    @contextmanager
    def switch_to(device):
        current.append(device)
        yield
        current.pop()

    def saved_state(device):
        calls.append(f"save {device}")

    mocks = {
        "is_available": lambda: True,
        "device_count": lambda: 4,
        "device": switch_to,
        "get_rng_state": saved_state,
        "set_rng_state": lambda state, device: calls.append(f"restore {device}"),
        "manual_seed": lambda seed: calls.append(f"seed {current[-1]}"),
        "manual_seed_all": lambda seed: calls.append("seed all"),
    }
    for name, mock in mocks.items():
        monkeypatch.setattr(torch.cuda, name, mock)
    monkeypatch.setattr(nn.Module, "to", lambda self, device: self)
    monkeypatch.setattr(torch.Tensor, "to", lambda self, device: self)
    return calls


def test_training_on_the_cpu_wakes_no_gpu(gpu_calls):
    TorchClassifier(nn.Linear, max_steps=1, device="cpu").fit(*waves(4))
    assert gpu_calls == []


@pytest.mark.parametrize(
    "model",
    [
        TorchClassifier(nn.Linear, max_steps=1, device="cuda:2"),
        Augmented(TorchClassifier(nn.Linear, max_steps=1, device="cuda:2")),
        LogTimeClassifier(max_steps=1, device="cuda:2"),
        TempoNetClassifier(timing=False, max_steps=1, device="cuda:2"),
    ],
    ids=lambda model: type(model).__name__,
)
def test_only_the_gpu_in_use_is_seeded(model, gpu_calls):
    assert model.fit(*waves(4, frames=(4, 6))).device_ == "cuda:2"
    assert gpu_calls == ["save cuda:2", "seed cuda:2", "restore cuda:2"]


def test_a_users_module_takes_a_gpu_by_default(gpu_calls):
    assert TorchClassifier(nn.Linear, max_steps=1).fit(*waves(4)).device_ == "cuda"


def test_a_device_that_is_not_there_passes_the_check_and_stops_the_fit(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    model = TorchClassifier(nn.Linear, device="cuda")
    model.check_params()
    with pytest.raises(ValueError, match="device is 'cuda', but torch finds no such device"):
        model.fit(*waves(4))


class OnMPS(torch.Tensor):
    def double(self):
        raise TypeError("MPS has no float64")

    def cpu(self):
        return self.as_subclass(torch.Tensor)


class AnswersOnMPS(nn.Linear):
    def forward(self, x):
        outputs = super().forward(x)
        return outputs if self.training else outputs.as_subclass(OnMPS)


def test_answers_leave_the_device_before_they_become_double():
    X, y = waves(4)
    assert TorchRegressor(AnswersOnMPS, max_steps=1).fit(X, X).predict(X)[0].dtype == np.float64
    steps = TorchClassifier(AnswersOnMPS, max_steps=1).fit(X, y).predict_steps(X)
    assert steps[0].dtype == np.float64
