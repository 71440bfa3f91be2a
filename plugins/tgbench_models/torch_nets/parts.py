"""What the standard networks share."""

from torch import nn

from tgbench_models import require


class StandardNet(nn.Module):
    """A network of about 5,000 to 20,000 weights, whose arguments are all sizes."""

    @classmethod
    def check_module_params(cls, **sizes: int) -> None:
        """Raise a ValueError that names a bad size, before there is data to build the net for."""
        require.counts(**sizes)


def feed_forward(hidden: int) -> nn.Module:
    wide = 2 * hidden
    return nn.Sequential(
        nn.LayerNorm(hidden), nn.Linear(hidden, wide), nn.GELU(), nn.Linear(wide, hidden)
    )
