"""Convolutional networks over (batch, time, inputs)."""

import math

from torch import Tensor, nn
from torch.nn import functional

from tgbench_models.torch_nets.parts import StandardNet, channels_last, to_a_round_length


class TCN(StandardNet):
    """Residual causal convolutions, each dilated `growth` times as much as the one before. The
    defaults see 729 frames."""

    def __init__(
        self, inputs: int, outputs: int, hidden: int = 24, layers: int = 6, growth: int = 3
    ) -> None:
        super().__init__()
        self.embed = nn.Linear(inputs, hidden)
        self.readout = nn.Linear(hidden, outputs)
        self.dilations = [growth**layer for layer in range(layers)]
        self.convolutions = nn.ModuleList(
            nn.Conv2d(hidden, hidden, (1, 3), dilation=(1, each)) for each in self.dilations
        )

    def forward(self, x: Tensor) -> Tensor:
        h = channels_last(self.embed(to_a_round_length(x)))
        for dilation, convolution in zip(self.dilations, self.convolutions, strict=True):
            h = h + convolution(functional.pad(h, (2 * dilation, 0))).relu()
        return self.readout(h[:, :, 0, : x.shape[1]].mT)


class CNN(StandardNet):
    """Four strided convolutions over a clip of fixed length, and one output for the whole."""

    def __init__(self, inputs: int, outputs: int, hidden: int = 32, frames: int = 64) -> None:
        super().__init__()
        self.layers = nn.Sequential()
        for width in (inputs, hidden, hidden, hidden):
            self.layers.extend([nn.Conv1d(width, hidden, 5, stride=2, padding=2), nn.ReLU()])
        self.layers.extend([nn.Flatten(), nn.Linear(hidden * math.ceil(frames / 16), outputs)])

    def forward(self, x: Tensor) -> Tensor:
        return self.layers(x.mT)
