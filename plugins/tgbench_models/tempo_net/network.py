"""The network that reads a signal's events."""

import torch
from torch import Tensor, nn

from tgbench_models.torch_nets.convolutional import TCN


class EventNet(nn.Module):
    """Causal convolutions over events, and the running maximum of what they find.

    A row ends with `timing` features for the moment at which its event is left. For the latest
    event that moment is the present, so they reach only the head, and the body a row later.
    """

    def __init__(self, inputs: int, outputs: int, timing: int, hidden: int) -> None:
        super().__init__()
        self.shape_columns = inputs - timing
        self.body = TCN(inputs, 2 * hidden, hidden, layers=5, growth=2)
        self.present = nn.Sequential(nn.Linear(2 * hidden + timing, hidden), nn.ReLU())
        self.readout = nn.Linear(3 * hidden, outputs)

    def forward(self, rows: Tensor) -> Tensor:
        strongest, found = self._memory(rows)
        return self._head(strongest, found, rows[..., self.shape_columns :])

    def at_frames(self, rows: Tensor, latest: Tensor, present: Tensor) -> Tensor:
        """One item's class scores at each frame, (time, classes).

        `latest` is each frame's latest event, and `present` that event's row as timed at the frame.
        """
        strongest, found = self._memory(rows[None])
        return self._head(strongest[0, latest], found[0, latest], present[:, self.shape_columns :])

    def _memory(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        """The maximum so far of each feature, and the features."""
        delayed = nn.functional.pad(rows[:, :-1, self.shape_columns :], (0, 0, 1, 0))
        found = self.body(torch.cat([rows[..., : self.shape_columns], delayed], -1))
        return found.cummax(1).values, found

    def _head(self, strongest: Tensor, found: Tensor, timing: Tensor) -> Tensor:
        present = self.present(torch.cat([found, timing], -1))
        return self.readout(torch.cat([strongest, present], -1))
