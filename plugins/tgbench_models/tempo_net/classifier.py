"""One network that is rate-invariant where timing matters, and interval-invariant elsewhere."""

import math
from typing import cast

import numpy as np
import torch

import tgbench
from tgbench_models import require
from tgbench_models.adapters import torch_devices
from tgbench_models.adapters.augmented import stretch_range
from tgbench_models.adapters.torch_estimators import TorchClassifier
from tgbench_models.base import Seed, SequenceClassifier, generator
from tgbench_models.sequences import Sequences, SequencesLike
from tgbench_models.tempo_net.conditioning import Conditioning
from tgbench_models.tempo_net.events import (
    WINDOWS,
    Events,
    find_events,
    shape_features,
    timing_features,
)
from tgbench_models.tempo_net.network import EventNet

HELD_OUT = 8  # one item in this many of each class decides whether timing is needed
WORTH_TIMING = 0.04  # the accuracy that timing must add on those items
TRAINING_COPIES = 4000
TIMING_COLUMNS = len(WINDOWS)


class TempoNetClassifier(SequenceClassifier):
    """Classify sequences by their shape, and by their rhythm only if shape is not enough.

    The network runs over a signal's events. It is online, and never sees an absolute duration.
    `X` is a list of (time, channels) arrays, and `y` has one label for each. After a fit,
    `uses_timing_` says whether it hears rhythm.

    Parameters
    ----------
    hidden : int, default=32
        The channels of each convolution.
    events : int, default=64
        About how many events an item may have.
    stretch : float, default=4
        Training copies are stretched by up to this factor either way. That teaches the net what
        sampling does to a signal; the invariance does not depend on it.
    timing : bool or "auto", default="auto"
        Whether timing is used. With "auto", held-out items decide.
    max_steps : int, default=700
        The number of batches to train on. A trial fit takes a third as many.
    random_state : int, RandomState or None, default=None
        Seeds the copies, the first weights and the batches.
    device : str, default="cpu"
        Where the network is trained, as in `TorchClassifier`.

    Examples
    --------
    >>> import numpy as np
    >>> from tgbench_models import TempoNetClassifier
    >>> up = np.linspace(0, 1, 10)
    >>> net = TempoNetClassifier(max_steps=20, random_state=0).fit([up, 1 - up], ["up", "down"])
    >>> net.predict([up.repeat(16)]).tolist(), net.uses_timing_
    (['up'], False)
    """

    def __init__(
        self,
        hidden: int = 32,
        events: int = 64,
        stretch: float = 4,
        timing: bool | str = "auto",
        max_steps: int = 700,
        random_state: Seed = None,
        device: torch_devices.Device = "cpu",
    ) -> None:
        self.hidden = hidden
        self.events = events
        self.stretch = stretch
        self.timing = timing
        self.max_steps = max_steps
        self.random_state = random_state
        self.device = device

    @property
    def copy_stretches(self) -> tuple[float, float] | None:
        """The least and the greatest stretch of a training copy, which the boards show."""
        return stretch_range(self.stretch)

    def check_params(self) -> None:
        """Raise a ValueError that names the first bad parameter."""
        require.counts(hidden=self.hidden, events=self.events, max_steps=self.max_steps)
        require.positive(stretch=self.stretch)
        if not require.is_flag(self.timing) and self.timing != "auto":
            require.refuse("timing", "'auto', True or False", self.timing)
        require.seed(self.random_state)
        torch_devices.check_name(self.device)

    def predict_proba(self, X: SequencesLike) -> np.ndarray:
        """The softmax of the class scores, (items, classes)."""
        inputs = self._inputs(self._queries(X))
        return self.network_.predict_proba(inputs)

    def predict_steps(self, X: SequencesLike) -> Sequences:
        """For each item, the class probabilities after each frame, (time, classes)."""
        return [self._steps(frames) for frames in self._queries(X)]

    def _predict(self, X: Sequences) -> np.ndarray:
        return self.network_.predict(self._inputs(X))

    def _fit(self, X: Sequences, y: np.ndarray) -> None:
        rng = generator(self.random_state)
        self.conditioning_ = Conditioning.of(X, self.events)
        sources = np.resize(rng.permutation(len(X)), max(len(X), TRAINING_COPIES))
        rows = []
        for source in sources:
            frames = self._at_another_tempo(X[source], rng)
            rows.append(self._rows(frames, coarseness=rng.uniform(0.9, 1.1)))
        labels = y[sources]
        if self.timing == "auto":
            held_out = np.isin(sources, _held_out(y, rng))
            self.uses_timing_ = self._needs_timing(rows, labels, held_out, rng)
        else:
            self.uses_timing_ = bool(self.timing)
        self.network_ = self._trained(rows, labels, self.uses_timing_, self.max_steps, rng)
        self.device_ = self.network_.device_
        self.n_weights_ = self.network_.n_weights_

    def _at_another_tempo(self, frames: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        """As if the recording were resampled, or as if it had been sampled at another rate."""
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
        steps = math.ceil(self.max_steps / 3)

        def accuracy(timing: bool) -> float:
            net = self._trained([rows[i] for i in training], labels[training], timing, steps, rng)
            return net.score(_columns([rows[i] for i in testing], timing), labels[testing])

        by_shape = accuracy(timing=False)
        if by_shape >= 1 - WORTH_TIMING:
            return False
        return accuracy(timing=True) > by_shape + WORTH_TIMING

    def _trained(
        self,
        rows: Sequences,
        labels: np.ndarray,
        timing: bool,
        steps: int,
        rng: np.random.Generator,
    ) -> TorchClassifier:
        net = TorchClassifier(
            EventNet,
            {"timing": TIMING_COLUMNS if timing else 0, "hidden": self.hidden},
            pool="last",
            max_steps=steps,
            validation_fraction=0,
            device=self.device,
            random_state=int(rng.integers(2**31)),
        )
        return net.fit(_columns(rows, timing), labels)

    def _events(self, frames: np.ndarray, step: float) -> Events:
        return find_events(self.conditioning_.apply([frames])[0], step)

    def _rows(self, frames: np.ndarray, coarseness: float = 1) -> np.ndarray:
        """A row an event: its shape, and then its timing at the moment at which it is left."""
        step = self.conditioning_.step * coarseness
        events = self._events(frames, step)
        left = np.append(events.times[1:], len(frames) - 0.5)
        timing = timing_features(events.times, np.arange(len(left)), left)
        return np.hstack([shape_features(events.places, step), timing])

    def _inputs(self, X: Sequences) -> Sequences:
        return _columns([self._rows(frames) for frames in X], self.uses_timing_)

    def _steps(self, frames: np.ndarray) -> np.ndarray:
        rows = self._rows(frames)
        events = self._events(frames, self.conditioning_.step)
        now = np.arange(len(frames)) + 0.5
        present = rows[events.latest]
        present[:, -TIMING_COLUMNS:] = timing_features(events.times, events.latest, now)
        of_events, of_frames = self.network_.tensors(_columns([rows, present], self.uses_timing_))
        net = cast(EventNet, self.network_.module_)
        with torch.no_grad():
            scores = net.at_frames(of_events, torch.tensor(events.latest), of_frames)
        return torch_devices.to_numpy(scores.softmax(-1))


def _columns(rows: Sequences, timing: bool) -> Sequences:
    return rows if timing else [each[:, :-TIMING_COLUMNS] for each in rows]


def _held_out(y: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """None from a class with fewer than four items."""
    chosen = []
    for label in np.unique(y):
        members = rng.permutation(np.flatnonzero(y == label))
        chosen.append(members[3::HELD_OUT])
    return np.concatenate(chosen)
