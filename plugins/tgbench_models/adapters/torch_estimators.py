"""Any `torch.nn.Module` as a classifier or a regressor. Needs the extra `torch`."""

import numpy as np
import torch
from scipy.special import softmax
from sklearn.utils.metaestimators import available_if
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from tgbench_models.adapters.torch_base import TorchEstimator
from tgbench_models.adapters.torch_batching import Answer
from tgbench_models.base import SequenceClassifier, SequenceRegressor
from tgbench_models.sequences import Sequences, SequencesLike, spread


class TorchClassifier(TorchEstimator, SequenceClassifier):
    """Train any torch module to classify sequences.

    Channels are standardised, batches hold items of like length, and the gradient's norm is
    clipped at 1. `X` is a list of (time, channels) arrays, and `y` has one label for each.

    Parameters
    ----------
    module : class, function or nn.Module
        It maps (batch, time, inputs) to (batch, time, classes) or (batch, classes). A class or
        function is called as `module(n_inputs, n_outputs, **module_params)`, so each seed gets
        its own first weights. An instance is copied as it is, so all seeds start from its weights.
        If `forward` has a parameter `mask` (True at real frames) or `lengths`, it is given. A
        module whose output changes with padding is only shown sequences of one length together.
    module_params : dict or None, default=None
        Further arguments of the class or function.
    pool : {"mean", "max", "last"}, default="mean"
        How outputs for each frame are joined.
    max_steps : int, default=600
        The most batches to train on.
    batch_size : int, default=32
        The most items in a batch.
    learning_rate : float, default=0.01
        The peak of a schedule that rises for a tenth of `max_steps`, and then falls.
    validation_fraction : float, default=0.125
        The share of the training items held out. The weights that do best on them are kept.
    patience : int, default=200
        Training ends once the held-out loss has not fallen for this many steps.
    device : str, default="auto"
        A device of torch; "auto" is CUDA where there is one. Fitted weights are kept on the CPU.
    random_state : int, RandomState or None, default=None
        Seeds the module, the held-out items and the batches.
    optimizer : {"adam", "adamw", "rmsprop", "sgd"}, class or function, default="adam"
        A class or function is called as `optimizer(parameters, lr=learning_rate)`.
    weight_decay : float or None, default=None
        Passed to the optimiser. None leaves its default: 0.01 for "adamw", and 0 for the others.

    Examples
    --------
    >>> from torch import nn
    >>> from tgbench_models import TorchClassifier
    >>> model = TorchClassifier(nn.Linear, learning_rate=0.3, max_steps=30, random_state=0)
    >>> model.fit([[0, 1, 0], [5, 4]], ["low", "high"]).predict([[4, 5, 6, 5]]).tolist()
    ['high']
    >>> model.n_weights_
    4
    """

    def predict_proba(self, X: SequencesLike) -> np.ndarray:
        """The softmax of the class scores, (items, classes)."""
        return softmax(self._read_all(self._queries(X), self._last_scores), axis=1)

    def _answers_each_frame(self) -> bool:
        return getattr(self, "per_frame_", True)  # only a fit can tell

    @available_if(_answers_each_frame)
    def predict_steps(self, X: SequencesLike) -> Sequences:
        """For each item, the class probabilities after each frame, (time, classes).

        Absent if the module answers only for the whole sequence.
        """
        items = self._queries(X)
        tracks = self._read_all(items, lambda answer: self._running_scores(answer).softmax(-1))
        return [track[: len(item)] for track, item in zip(tracks, items, strict=True)]

    def _fit(self, X: Sequences, y: np.ndarray) -> None:
        self._fit_module(X, list(torch.tensor(y, dtype=torch.long)), len(self.classes_))

    def _predict(self, X: Sequences) -> np.ndarray:
        return np.argmax(self._read_all(X, self._last_scores), axis=1)

    def _summed_loss(self, answer: Answer, targets: list[Tensor]) -> Tensor:
        labels = torch.stack(targets).to(answer.outputs.device)
        return functional.cross_entropy(self._last_scores(answer), labels, reduction="sum")

    def _running_scores(self, answer: Answer) -> Tensor:
        """The class scores that each frame would give, were it the last."""
        outputs, mask = answer
        if self.pool == "mean":
            frames_so_far = torch.ones_like(mask).cumsum(1)
            return outputs.cumsum(1) / frames_so_far[..., None]
        if self.pool == "max":
            return outputs.cummax(1).values
        return outputs

    def _last_scores(self, answer: Answer) -> Tensor:
        outputs, mask = answer
        if outputs.shape[-1] != len(self.classes_):
            raise ValueError(
                f"The module has {outputs.shape[-1]} outputs for {len(self.classes_)} classes."
            )
        if outputs.ndim == 2:
            return outputs
        return self._running_scores(answer)[torch.arange(len(mask)), mask.sum(1) - 1]


class TorchRegressor(TorchEstimator, SequenceRegressor):
    """Train any torch module to map one trajectory onto another.

    The loss is the mean squared error of standardised targets. `X` is a list of (time, channels)
    arrays, and `y` a list of (time, outputs) arrays.

    Parameters
    ----------
    module, module_params
        As in `TorchClassifier`, but the module must give (batch, time, outputs).
    pool
        Not used.
    max_steps, batch_size, learning_rate, validation_fraction, patience, device, random_state
        As in `TorchClassifier`.
    optimizer, weight_decay
        Likewise.

    Examples
    --------
    >>> from torch import nn
    >>> from tgbench_models import TorchRegressor
    >>> model = TorchRegressor(nn.Linear, learning_rate=0.2, max_steps=100, random_state=0)
    >>> model.fit([[1, 2, 3]], [[10, 20, 30]]).predict([[4, 5]])[0].round().tolist()
    [[40.0], [50.0]]
    """

    def _fit(self, X: Sequences, y: Sequences) -> None:
        frames = np.concatenate(y)
        self.target_mean_, self.target_scale_ = frames.mean(axis=0), spread(frames)
        standardised = [(target - self.target_mean_) / self.target_scale_ for target in y]
        targets = [torch.tensor(target, dtype=torch.float32) for target in standardised]
        self._fit_module(X, targets, frames.shape[1])

    def _predict(self, X: Sequences) -> Sequences:
        tracks = self._read_all(X, lambda answer: answer.outputs)
        return [
            track[: len(frames)] * self.target_scale_ + self.target_mean_
            for track, frames in zip(tracks, X, strict=True)
        ]

    def _summed_loss(self, answer: Answer, targets: list[Tensor]) -> Tensor:
        outputs, mask = answer
        wanted = pad_sequence(targets, batch_first=True).to(outputs.device)
        if outputs.shape != wanted.shape:
            raise ValueError(f"The module gave {tuple(outputs.shape)}, not {tuple(wanted.shape)}.")
        errors = (outputs - wanted).square().mean(-1) * mask
        return (errors.sum(1) / mask.sum(1)).sum()
