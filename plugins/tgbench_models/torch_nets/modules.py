"""The standard sequence networks, each with about 5,000 to 20,000 weights. All but the last are
causal, and map (batch, time, inputs) to (batch, time, outputs)."""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional


class LSTM(nn.Module):
    def __init__(self, inputs: int, outputs: int, hidden: int = 48) -> None:
        super().__init__()
        self.recurrent = self.layer(inputs, hidden)
        self.readout = nn.Linear(hidden, outputs)

    def layer(self, inputs: int, hidden: int) -> nn.RNNBase:
        return nn.LSTM(inputs, hidden, batch_first=True)

    def forward(self, x: Tensor) -> Tensor:
        return self.readout(self.recurrent(x)[0])


class GRU(LSTM):
    def layer(self, inputs: int, hidden: int) -> nn.RNNBase:
        return nn.GRU(inputs, hidden, batch_first=True)


class ChronoLSTM(LSTM):
    """Gate biases that give memories of 1 to `horizon` frames (Tallec & Ollivier 2018)."""

    def __init__(self, inputs: int, outputs: int, hidden: int = 48, horizon: int = 200) -> None:
        super().__init__(inputs, outputs, hidden)
        forget = torch.empty(hidden).uniform_(1, horizon - 1).log()
        with torch.no_grad():
            self.get_parameter("recurrent.bias_hh_l0").zero_()
            self.get_parameter("recurrent.bias_ih_l0")[: 2 * hidden] = torch.cat([-forget, forget])


class TCN(nn.Module):
    """Residual causal convolutions with doubling dilation; seven layers see 255 frames."""

    def __init__(self, inputs: int, outputs: int, hidden: int = 24, layers: int = 7) -> None:
        super().__init__()
        self.embed, self.readout = nn.Linear(inputs, hidden), nn.Linear(hidden, outputs)
        self.convolutions = nn.ModuleList(
            nn.Conv1d(hidden, hidden, 3, dilation=2**layer) for layer in range(layers)
        )

    def forward(self, x: Tensor) -> Tensor:
        h = self.embed(x).mT
        for layer, convolution in enumerate(self.convolutions):
            h = h + convolution(functional.pad(h, (2 * 2**layer, 0))).relu()
        return self.readout(h.mT)


class Transformer(nn.Module):
    """Causal self-attention with sinusoidal positions."""

    def __init__(
        self, inputs: int, outputs: int, hidden: int = 32, layers: int = 2, heads: int = 2
    ) -> None:
        super().__init__()
        self.embed = nn.Linear(inputs, hidden)
        self.blocks = nn.Sequential(*(_AttentionBlock(hidden, heads) for _ in range(layers)))
        self.readout = nn.Sequential(nn.LayerNorm(hidden), nn.Linear(hidden, outputs))

    def forward(self, x: Tensor) -> Tensor:
        h = self.embed(x)
        frequencies = torch.logspace(0, -3, h.shape[-1] // 2, device=x.device)
        angles = torch.arange(x.shape[1], device=x.device)[:, None] * frequencies
        return self.readout(self.blocks(h + torch.cat([angles.sin(), angles.cos()], -1)))


class _AttentionBlock(nn.Module):
    """Written out because nn.TransformerEncoderLayer needs a time × time mask to be causal."""

    def __init__(self, hidden: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.project = nn.Sequential(nn.LayerNorm(hidden), nn.Linear(hidden, 3 * hidden))
        self.merge = nn.Linear(hidden, hidden)
        self.mix = _feed_forward(hidden)

    def forward(self, h: Tensor) -> Tensor:
        query, key, value = (
            self.project(h).unflatten(-1, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        )
        attended = functional.scaled_dot_product_attention(query, key, value, is_causal=True)
        h = h + self.merge(attended.transpose(1, 2).flatten(2))
        return h + self.mix(h)


class SSM(nn.Module):
    """Diagonal state-space layers: each channel is convolved with a sum of damped oscillations."""

    def __init__(
        self, inputs: int, outputs: int, hidden: int = 32, layers: int = 2, modes: int = 4
    ) -> None:
        super().__init__()
        blocks = (_StateSpaceBlock(hidden, modes) for _ in range(layers))
        self.layers = nn.Sequential(nn.Linear(inputs, hidden), *blocks, nn.Linear(hidden, outputs))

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
        self.mix = _feed_forward(hidden)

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


def _feed_forward(hidden: int) -> nn.Module:
    wide = 2 * hidden
    return nn.Sequential(
        nn.LayerNorm(hidden), nn.Linear(hidden, wide), nn.GELU(), nn.Linear(wide, hidden)
    )


class CNN(nn.Module):
    """Four strided convolutions over a clip of fixed length, and one output for the whole."""

    def __init__(self, inputs: int, outputs: int, hidden: int = 32, frames: int = 64) -> None:
        super().__init__()
        self.layers = nn.Sequential()
        for width in (inputs, hidden, hidden, hidden):
            self.layers.extend([nn.Conv1d(width, hidden, 5, stride=2, padding=2), nn.ReLU()])
        self.layers.extend([nn.Flatten(), nn.Linear(hidden * math.ceil(frames / 16), outputs)])

    def forward(self, x: Tensor) -> Tensor:
        return self.layers(x.mT)
