"""A selective state-space model, from (batch, time, inputs) to (batch, time, outputs).

The block is that of Mamba-2 (Dao & Gu 2024), whose scan is a few matrix products and so needs no
kernel of its own.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from tgbench_models import require
from tgbench_models.torch_nets.parts import StandardNet, channels_last, to_a_round_length

HIDDEN, HEADS = 32, 4
CHUNK = 16  # frames that are mixed directly; a state carries the rest
CONVOLUTION = 4


class Mamba(StandardNet):
    """Each frame sets the step by which the states decay, what is written to them and what is
    read."""

    def __init__(
        self,
        inputs: int,
        outputs: int,
        hidden: int = HIDDEN,
        layers: int = 2,
        heads: int = HEADS,
        states: int = 8,
    ) -> None:
        super().__init__()
        self.layers = nn.Sequential(nn.Linear(inputs, hidden))
        for _ in range(layers):
            self.layers.append(_SelectiveBlock(hidden, heads, states))
        self.layers.extend([nn.LayerNorm(hidden), nn.Linear(hidden, outputs)])

    @classmethod
    def check_module_params(cls, **sizes: int) -> None:
        super().check_module_params(**sizes)
        hidden, heads = sizes.get("hidden", HIDDEN), sizes.get("heads", HEADS)
        if hidden % heads != 0:
            require.refuse("hidden", f"a multiple of heads={heads}", hidden)

    def forward(self, x: Tensor) -> Tensor:
        return self.layers(to_a_round_length(x, CHUNK))[:, : x.shape[1]]


class _SelectiveBlock(nn.Module):
    def __init__(self, hidden: int, heads: int, states: int) -> None:
        super().__init__()
        self.sizes = [hidden, states, states]
        mixed = sum(self.sizes)
        self.norm = nn.LayerNorm(hidden)
        self.project = nn.Linear(hidden, mixed)
        self.convolve = nn.Conv2d(mixed, mixed, (1, CONVOLUTION), groups=mixed)
        self.gate = nn.Linear(hidden, hidden)
        self.step = nn.Linear(hidden, heads)
        with torch.no_grad():
            # Memories of 4 to 100 frames, and loud enough to be heard beside the skip.
            self.step.bias.copy_(torch.logspace(-2, -0.6, heads).expm1().log())
            self.step.weight.mul_(0.3)
            self.get_parameter("convolve.bias")[hidden:] = 1
        self.log_decay = nn.Parameter(torch.zeros(heads))
        self.skip = nn.Parameter(torch.ones(hidden))
        self.merge = nn.Sequential(nn.LayerNorm(hidden), nn.Linear(hidden, hidden))

    def forward(self, h: Tensor) -> Tensor:
        normed = self.norm(h)
        image = channels_last(self.project(functional.pad(normed, (0, 0, CONVOLUTION - 1, 0))))
        mixed = functional.silu(self.convolve(image)[:, :, 0].mT)
        values, write, read = mixed.split(self.sizes, dim=-1)
        step = functional.softplus(self.step(normed))
        heard = selective_scan(values, write, read, step, self.log_decay.exp())
        return h + self.merge((heard + self.skip * values) * functional.silu(self.gate(normed)))


def selective_scan(
    values: Tensor, write: Tensor, read: Tensor, step: Tensor, decay: Tensor
) -> Tensor:
    """For each head, `state = exp(-decay * step) * state + step * outer(write, values)` at each
    frame, and the output is `read @ state`.

    `values` is (batch, time, heads × width), `write` and `read` are (batch, time, states), `step`
    is (batch, time, heads) and `decay` is (heads,). Time is a multiple of CHUNK.
    """
    batch, time, heads = step.shape
    write, read = (each.reshape(batch, -1, 1, CHUNK, each.shape[-1]) for each in (write, read))
    step = step.reshape(batch, -1, CHUNK, heads).mT[..., None]  # (batch, chunks, heads, frames, 1)
    values = step * values.reshape(*write.shape[:2], CHUNK, heads, -1).transpose(2, 3)
    faded = (step * decay[:, None, None]).cumsum(3)  # since the start of the chunk

    within = (faded.mT - faded).clamp(max=0).exp() * (read @ write.mT).tril()
    added = (write * (faded - faded[..., -1:, :]).exp()).mT @ values
    kept = (-faded[..., -1:, :]).exp()
    states = [torch.zeros_like(added[:, 0])]
    for chunk_kept, chunk_added in zip(kept.unbind(1)[:-1], added.unbind(1), strict=False):
        states.append(torch.addcmul(chunk_added, chunk_kept, states[-1]))
    heard = within @ values + (read * (-faded).exp()) @ torch.stack(states, 1)
    return heard.transpose(2, 3).reshape(batch, time, -1)
