"""A causal transformer, from (batch, time, inputs) to (batch, time, outputs)."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from tgbench_models import require
from tgbench_models.torch_nets.parts import StandardNet, feed_forward, to_a_round_length

HIDDEN, HEADS = 24, 2


class Transformer(StandardNet):
    """Causal self-attention with rotary positions. As in models of speech, a convolution makes a
    token every `stride` frames, from twice as many."""

    def __init__(
        self,
        inputs: int,
        outputs: int,
        hidden: int = HIDDEN,
        layers: int = 2,
        heads: int = HEADS,
        stride: int = 4,
    ) -> None:
        super().__init__()
        self.stride = stride
        self.embed = nn.Conv1d(inputs, hidden, 2 * stride, stride)
        self.blocks = nn.Sequential()
        for _ in range(layers):
            self.blocks.append(_AttentionBlock(hidden, heads))
        self.readout = nn.Sequential(nn.LayerNorm(hidden), nn.Linear(hidden, outputs))

    @classmethod
    def check_module_params(cls, **sizes: int) -> None:
        super().check_module_params(**sizes)
        hidden, heads = sizes.get("hidden", HIDDEN), sizes.get("heads", HEADS)
        if hidden % (2 * heads) != 0:
            require.refuse("hidden", f"a multiple of twice heads={heads}", hidden)

    def forward(self, x: Tensor) -> Tensor:
        # A token ends at the first frame that it answers for, so that none sees the future.
        tokens = self.embed(functional.pad(to_a_round_length(x).mT, (2 * self.stride - 1, 0))).mT
        answers = self.readout(self.blocks(functional.gelu(tokens)))
        return answers.repeat_interleave(self.stride, dim=1)[:, : x.shape[1]]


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
        attended = functional.scaled_dot_product_attention(
            _rotated(query), _rotated(key), value, is_causal=True
        )
        h = h + self.merge(attended.transpose(1, 2).flatten(2))
        return h + self.mix(h)


def _rotated(vectors: Tensor) -> Tensor:
    """Turned by their place in time, so that a product of two depends on their distance alone."""
    first, second = vectors.chunk(2, dim=-1)
    frequencies = torch.logspace(0, -2, first.shape[-1], device=vectors.device)
    angles = torch.arange(first.shape[-2], device=vectors.device)[:, None] * frequencies
    cos, sin = angles.cos(), angles.sin()
    return torch.cat([first * cos - second * sin, first * sin + second * cos], dim=-1)
