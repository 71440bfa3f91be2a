"""Convolutional networks over (batch, time, inputs)."""

import math

from torch import Tensor, nn
from torch.nn import functional

from tgbench_models.torch_nets.parts import StandardNet


class TCN(StandardNet):
    """Residual causal convolutions with doubling dilation; seven layers see 255 frames."""

    def __init__(self, inputs: int, outputs: int, hidden: int = 24, layers: int = 7) -> None:
        super().__init__()
        self.embed = nn.Linear(inputs, hidden)
        self.readout = nn.Linear(hidden, outputs)
        self.convolutions = nn.ModuleList(
            nn.Conv1d(hidden, hidden, 3, dilation=2**layer) for layer in range(layers)
        )

    def forward(self, x: Tensor) -> Tensor:
        h = self.embed(x).mT
        for layer, convolution in enumerate(self.convolutions):
            h = h + convolution(functional.pad(h, (2 * 2**layer, 0))).relu()
        return self.readout(h.mT)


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
