"""Gated recurrent networks, from (batch, time, inputs) to (batch, time, outputs).

Their gates start with memories of 1 to `horizon` frames: the chrono initialisation of Tallec &
Ollivier (2018). With torch's own biases, an LSTM does not learn the longer tasks of `core`.
"""

import torch
from torch import Tensor, nn

from tgbench_models import require
from tgbench_models.torch_nets.parts import StandardNet

HORIZON = 200


class RecurrentNet(StandardNet):
    """One recurrent layer, and a linear readout."""

    def __init__(self, recurrent: nn.RNNBase, outputs: int, gate_biases: Tensor) -> None:
        """`gate_biases` are those of the layer's first gates."""
        super().__init__()
        self.recurrent = recurrent
        self.readout = nn.Linear(recurrent.hidden_size, outputs)
        with torch.no_grad():
            recurrent.get_parameter("bias_hh_l0").zero_()
            recurrent.get_parameter("bias_ih_l0")[: len(gate_biases)] = gate_biases

    @classmethod
    def check_module_params(cls, **sizes: int) -> None:
        super().check_module_params(**sizes)
        if sizes.get("horizon") == 1:
            require.refuse("horizon", "at least 2", sizes["horizon"])

    def forward(self, x: Tensor) -> Tensor:
        states, _ = self.recurrent(x)
        return self.readout(states)


class LSTM(RecurrentNet):
    def __init__(self, inputs: int, outputs: int, hidden: int = 48, horizon: int = HORIZON) -> None:
        keep = _chrono_biases(hidden, horizon)
        input_and_forget = torch.cat([-keep, keep])
        super().__init__(nn.LSTM(inputs, hidden, batch_first=True), outputs, input_and_forget)


class GRU(RecurrentNet):
    def __init__(self, inputs: int, outputs: int, hidden: int = 54, horizon: int = HORIZON) -> None:
        reset_and_update = torch.cat([torch.zeros(hidden), _chrono_biases(hidden, horizon)])
        super().__init__(nn.GRU(inputs, hidden, batch_first=True), outputs, reset_and_update)


def _chrono_biases(hidden: int, horizon: int) -> Tensor:
    return torch.empty(hidden).uniform_(1, horizon - 1).log()
