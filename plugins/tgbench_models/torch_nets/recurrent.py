"""Gated recurrent networks, from (batch, time, inputs) to (batch, time, outputs)."""

import torch
from torch import Tensor, nn

from tgbench_models import require
from tgbench_models.torch_nets.parts import StandardNet


class RecurrentNet(StandardNet):
    """One recurrent layer, and a linear readout."""

    def __init__(self, recurrent: nn.RNNBase, outputs: int) -> None:
        super().__init__()
        self.recurrent = recurrent
        self.readout = nn.Linear(recurrent.hidden_size, outputs)

    def forward(self, x: Tensor) -> Tensor:
        states, _ = self.recurrent(x)
        return self.readout(states)


class LSTM(RecurrentNet):
    def __init__(self, inputs: int, outputs: int, hidden: int = 48) -> None:
        super().__init__(nn.LSTM(inputs, hidden, batch_first=True), outputs)


class GRU(RecurrentNet):
    def __init__(self, inputs: int, outputs: int, hidden: int = 48) -> None:
        super().__init__(nn.GRU(inputs, hidden, batch_first=True), outputs)


class ChronoLSTM(LSTM):
    """Gate biases that give memories of 1 to `horizon` frames (Tallec & Ollivier 2018)."""

    def __init__(self, inputs: int, outputs: int, hidden: int = 48, horizon: int = 200) -> None:
        super().__init__(inputs, outputs, hidden)
        forget = torch.empty(hidden).uniform_(1, horizon - 1).log()
        with torch.no_grad():
            self.get_parameter("recurrent.bias_hh_l0").zero_()
            self.get_parameter("recurrent.bias_ih_l0")[: 2 * hidden] = torch.cat([-forget, forget])

    @classmethod
    def check_module_params(cls, **sizes: int) -> None:
        super().check_module_params(**sizes)
        if sizes.get("horizon") == 1:
            require.refuse("horizon", "at least 2", sizes["horizon"])
