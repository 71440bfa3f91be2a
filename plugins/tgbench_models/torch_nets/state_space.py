"""A causal state-space model, from (batch, time, inputs) to (batch, time, outputs)."""

import math

import torch
from torch import Tensor, nn

from tgbench_models.torch_nets.parts import StandardNet, feed_forward


class SSM(StandardNet):
    """Diagonal state-space layers: each channel is convolved with a sum of damped oscillations.

    `dt` scales each item's step, which is how such a model is moved to another sampling rate.
    """

    def __init__(
        self, inputs: int, outputs: int, hidden: int = 32, layers: int = 2, modes: int = 4
    ) -> None:
        super().__init__()
        self.embed = nn.Linear(inputs, hidden)
        self.blocks = nn.ModuleList(_StateSpaceBlock(hidden, modes) for _ in range(layers))
        self.readout = nn.Linear(hidden, outputs)

    def forward(self, x: Tensor, dt: Tensor | None = None) -> Tensor:
        # Few items differ in dt, and a kernel is made once for each value.
        scales, scale_of = (x.new_ones(1) if dt is None else dt).unique(return_inverse=True)
        h = self.embed(x)
        for block in self.blocks:
            h = block(h, scales, scale_of)
        return self.readout(h)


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

    def forward(self, h: Tensor, scales: Tensor, scale_of: Tensor) -> Tensor:
        length = h.shape[1]
        size = 32 * math.ceil(length / 16)  # twice the length, and quick to transform
        spectra = torch.fft.rfft(self._kernels(length, scales), size)
        if len(scales) > 1:
            spectra = spectra[scale_of]
        heard = torch.fft.irfft(torch.fft.rfft(h.mT, size) * spectra, size)[..., :length].mT
        return h + self.mix(h + heard)

    def _kernels(self, length: int, scales: Tensor) -> Tensor:
        """(scales, hidden, length)."""
        pole = torch.complex(-self.log_decay.exp(), self.frequency)
        step = pole * self.log_step.exp() * scales[:, None, None]
        gain = torch.view_as_complex(self.weight) * (step.exp() - 1) / pole  # zero-order hold
        # A time is a coarse part and a fine one, which saves most of the slow exponentials.
        fine = torch.arange(math.ceil(math.sqrt(length)), device=step.device)
        coarse = gain[..., None] * (step[..., None] * fine * len(fine)).exp()
        return (coarse.mT @ (step[..., None] * fine).exp()).real.flatten(2)[..., :length]
