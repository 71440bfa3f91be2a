"""A causal state-space model, from (batch, time, inputs) to (batch, time, outputs)."""

import math

import torch
from torch import Tensor, nn

from tgbench_models.torch_nets.parts import StandardNet, feed_forward


class SSM(StandardNet):
    """Diagonal state-space layers: each channel is convolved with a sum of damped oscillations."""

    def __init__(
        self, inputs: int, outputs: int, hidden: int = 32, layers: int = 2, modes: int = 4
    ) -> None:
        super().__init__()
        self.layers = nn.Sequential(nn.Linear(inputs, hidden))
        for _ in range(layers):
            self.layers.append(_StateSpaceBlock(hidden, modes))
        self.layers.append(nn.Linear(hidden, outputs))

    def forward(self, x: Tensor) -> Tensor:
        return self.layers(x)


class _StateSpaceBlock(nn.Module):
    def __init__(self, hidden: int, modes: int) -> None:
        super().__init__()
        self.log_step = nn.Parameter(
            torch.empty(hidden, 1).uniform_(math.log(0.005), math.log(0.3))
        )
        self.log_decay = nn.Parameter(torch.full((hidden, modes), math.log(0.5)))
        self.frequency = nn.Parameter(math.pi * torch.arange(modes).repeat(hidden, 1))
        self.weight = nn.Parameter(torch.randn(hidden, modes, 2))
        self.mix = feed_forward(hidden)

    def forward(self, h: Tensor) -> Tensor:
        length = h.shape[1]
        pole = torch.complex(-self.log_decay.exp(), self.frequency)
        step = pole * self.log_step.exp()
        gain = torch.view_as_complex(self.weight) * (step.exp() - 1) / pole  # zero-order hold
        decay = (step[..., None] * torch.arange(length, device=h.device)).exp()
        kernel = (gain[..., None] * decay).sum(1).real
        size = 32 * math.ceil(length / 16)  # twice the length, and quick to transform
        spectrum = torch.fft.rfft(h.mT, size) * torch.fft.rfft(kernel, size)
        return h + self.mix(h + torch.fft.irfft(spectrum, size)[..., :length].mT)
