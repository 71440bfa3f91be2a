"""A causal transformer, from (batch, time, inputs) to (batch, time, outputs)."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from tgbench_models import require
from tgbench_models.torch_nets.parts import StandardNet, feed_forward

HIDDEN, HEADS = 32, 2


class Transformer(StandardNet):
    """Causal self-attention with sinusoidal positions."""

    def __init__(
        self, inputs: int, outputs: int, hidden: int = HIDDEN, layers: int = 2, heads: int = HEADS
    ) -> None:
        super().__init__()
        self.embed = nn.Linear(inputs, hidden)
        self.blocks = nn.Sequential()
        for _ in range(layers):
            self.blocks.append(_AttentionBlock(hidden, heads))
        self.readout = nn.Sequential(nn.LayerNorm(hidden), nn.Linear(hidden, outputs))

    @classmethod
    def check_module_params(cls, **sizes: int) -> None:
        super().check_module_params(**sizes)
        hidden, heads = sizes.get("hidden", HIDDEN), sizes.get("heads", HEADS)
        if hidden % 2 != 0 or hidden % heads != 0:
            require.refuse("hidden", f"even, and a multiple of heads={heads}", hidden)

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
        self.mix = feed_forward(hidden)

    def forward(self, h: Tensor) -> Tensor:
        projected = self.project(h).unflatten(-1, (3, self.heads, -1))
        query, key, value = projected.permute(2, 0, 3, 1, 4)  # each (batch, heads, time, width)
        attended = functional.scaled_dot_product_attention(query, key, value, is_causal=True)
        h = h + self.merge(attended.transpose(1, 2).flatten(2))
        return h + self.mix(h)
