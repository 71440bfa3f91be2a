"""One network that is rate-invariant where timing matters, and interval-invariant where it does
not. docs/tempo-net.md explains the method."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from sklearn.utils import check_random_state
from torch import Tensor, nn

import tgbench
from tgbench_models.adapters.torch_estimators import TorchClassifier
from tgbench_models.base import SequenceClassifier, Sequences
from tgbench_models.tempo_net.conditioning import Conditioning
from tgbench_models.tempo_net.events import WINDOWS, find_events, shape_features, timing_features
from tgbench_models.torch_nets.modules import TCN

HELD_OUT = 8  # one item in this many of each class decides whether timing is needed
WORTH_TIMING = 0.04  # the accuracy that timing must add on those items
TRAINING_COPIES = 4000


class EventNet(nn.Module):
    """Causal convolutions over events, and the running maximum of what they find.

    A row ends with `timing` features for the moment at which its event is left. For the latest
    event that moment is the present, so they reach only the head, and the body a row later.
    """

    def __init__(self, inputs: int, outputs: int, timing: int, hidden: int) -> None:
        super().__init__()
        self.shape = inputs - timing
        self.body = TCN(inputs, 2 * hidden, hidden, layers=5)
        self.present = nn.Sequential(nn.Linear(2 * hidden + timing, hidden), nn.ReLU())
        self.readout = nn.Linear(3 * hidden, outputs)

    def forward(self, rows: Tensor) -> Tensor:
        return self.head(*self.memory(rows), rows[..., self.shape :])

    def memory(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        delayed = nn.functional.pad(rows[:, :-1, self.shape :], (0, 0, 1, 0))
        found = self.body(torch.cat([rows[..., : self.shape], delayed], -1))
        return found.cummax(1).values, found

    def head(self, strongest: Tensor, latest: Tensor, timing: Tensor) -> Tensor:
        return self.readout(
            torch.cat([strongest, self.present(torch.cat([latest, timing], -1))], -1)
        )


class TempoNetClassifier(SequenceClassifier):
    """A network over a signal's events, which is shown their timing only if their shape is not
    enough. It is online, and never sees an absolute duration.

    events: about how many events an item may have.
    stretch: training copies are stretched by up to this factor either way. That teaches the net
        what sampling does to a signal; the invariance does not depend on it.
    timing: True or False decides whether timing is used, and "auto" lets held-out items decide.
    """

    def __init__(
        self,
        hidden: int = 32,
        events: int = 64,
        stretch: float = 4,
        timing: bool | str = "auto",
        max_steps: int = 700,
        random_state: int | None = None,
    ) -> None:
        self.hidden = hidden
        self.events = events
        self.stretch = stretch
        self.timing = timing
        self.max_steps = max_steps
        self.random_state = random_state

    def _fit(self, X: Sequences, y: np.ndarray) -> None:
        self._require(["hidden", "events", "max_steps"], ["stretch"])
        if self.timing not in ("auto", True, False):
            raise ValueError(f"timing must be 'auto', True or False, not {self.timing!r}.")
        rng = np.random.default_rng(check_random_state(self.random_state).randint(2**31))
        self.conditioning_ = Conditioning.of(X, self.events)
        sources = np.resize(rng.permutation(len(X)), max(len(X), TRAINING_COPIES))
        rows, labels = (
            [self._rows(self._vary(X[i], rng), rng.uniform(0.9, 1.1)) for i in sources],
            y[sources],
        )
        self.uses_timing_ = (
            self._needs_timing(rows, labels, np.isin(sources, _held_out(y, rng)), rng)
            if self.timing == "auto"
            else bool(self.timing)
        )
        self.network_ = self._train(rows, labels, self.uses_timing_, self.max_steps, rng)

    def _vary(self, frames: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        """Another tempo: as if sampled at another rate, or as if the recording were resampled."""
        factor = self.stretch ** rng.uniform(-1, 1)
        if rng.random() < 0.3:
            return tgbench.stretch_frames(frames, factor)
        moments = (np.arange(max(1, round(len(frames) * factor))) + rng.random()) / factor
        return frames[np.minimum(moments.astype(int), len(frames) - 1)]

    def _needs_timing(
        self, rows: Sequences, labels: np.ndarray, held_out: np.ndarray, rng: np.random.Generator
    ) -> bool:
        """Short trial fits. Timing that adds little is left out: it can only cost invariance."""
        training = np.flatnonzero(~held_out)
        testing = np.flatnonzero(held_out) if held_out.any() else training

        def accuracy(timing: bool) -> float:
            steps = -(-self.max_steps // 3)
            net = self._train([rows[i] for i in training], labels[training], timing, steps, rng)
            return net.score(_columns([rows[i] for i in testing], timing), labels[testing])

        by_shape = accuracy(False)
        return by_shape < 1 - WORTH_TIMING and accuracy(True) > by_shape + WORTH_TIMING

    def _train(
        self,
        rows: Sequences,
        labels: np.ndarray,
        timing: bool,
        steps: int,
        rng: np.random.Generator,
    ) -> TorchClassifier:
        sizes = {"timing": len(WINDOWS) * timing, "hidden": self.hidden}
        seed = int(rng.integers(2**31))
        net = TorchClassifier(
            EventNet, sizes, "last", steps, validation_fraction=0, random_state=seed
        )
        return net.set_params(device="cpu").fit(_columns(rows, timing), labels)

    def _events(self, frames: np.ndarray, coarseness: float = 1) -> tuple[np.ndarray, ...]:
        (prepared,) = self.conditioning_.apply([frames])
        return find_events(prepared, self.conditioning_.step * coarseness)

    def _rows(self, frames: np.ndarray, coarseness: float = 1) -> np.ndarray:
        places, times, _ = self._events(frames, coarseness)
        left = np.append(times[1:], len(frames) - 0.5)
        timing = timing_features(times, np.arange(len(times)), left)
        return np.hstack([shape_features(places, self.conditioning_.step * coarseness), timing])

    def _predict(self, X: Sequences) -> np.ndarray:
        rows = list(map(self._rows, X))
        return self.network_.predict(_columns(rows, self.uses_timing_))

    def predict_steps(self, X: Sequence[Any]) -> Sequences:
        """Class probabilities after each frame, (time, classes)."""
        return list(map(self._steps, self._input(X)))

    def _steps(self, frames: np.ndarray) -> np.ndarray:
        rows, (_, times, latest) = self._rows(frames), self._events(frames)
        present = rows[latest]
        present[:, -len(WINDOWS) :] = timing_features(times, latest, np.arange(len(frames)) + 0.5)
        events, moments = self.network_.tensors(_columns([rows, present], self.uses_timing_))
        net: Any = self.network_.module_
        with torch.no_grad():
            memory = [each[0, latest] for each in net.memory(events[None])]
            return net.head(*memory, moments[:, net.shape :]).softmax(-1).double().numpy()


def _columns(rows: Sequences, timing: bool) -> Sequences:
    return rows if timing else [each[:, : -len(WINDOWS)] for each in rows]


def _held_out(y: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """None from a class with fewer than four items."""
    classes = (rng.permutation(np.flatnonzero(y == label)) for label in np.unique(y))
    return np.concatenate([members[3::HELD_OUT] for members in classes])
