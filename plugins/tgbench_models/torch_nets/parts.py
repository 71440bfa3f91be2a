"""What the standard networks share."""

from torch import Tensor, nn
from torch.nn import functional

from tgbench_models import require


class StandardNet(nn.Module):
    """A network of about 10,000 weights, whose arguments are all sizes."""

    @classmethod
    def check_module_params(cls, **sizes: int) -> None:
        """Raise a ValueError that names a bad size, before there is data to build the net for."""
        require.counts(**sizes)


def feed_forward(hidden: int) -> nn.Module:
    wide = 2 * hidden
    return nn.Sequential(
        nn.LayerNorm(hidden), nn.Linear(hidden, wide), nn.GELU(), nn.Linear(wide, hidden)
    )


def channels_last(x: Tensor) -> Tensor:
    """(batch, time, channels) as images of one row, which torch convolves without a copy."""
    return x.mT[:, :, None]


def to_a_round_length(x: Tensor, multiple: int = 1) -> Tensor:
    """(batch, time, channels), with zeros added up to one of eight lengths an octave. On a CPU,
    torch compiles a convolution for each length that it meets."""
    length = x.shape[1]
    multiple = max(multiple, 2 ** length.bit_length() // 16)
    return functional.pad(x, (0, 0, 0, -length % multiple))
