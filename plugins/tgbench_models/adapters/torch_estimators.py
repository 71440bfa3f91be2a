"""Any `torch.nn.Module` as a classifier or a regressor. Needs the extra `torch`."""

from typing import Self

import numpy as np
import torch
from numpy.typing import ArrayLike
from scipy.special import softmax
from sklearn.utils.metaestimators import available_if
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from tgbench_models import require
from tgbench_models.adapters.torch_base import POOLS, TorchEstimator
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
    pool : {"mean", "max", "last", "auto"}, default="mean"
        How outputs for each frame are joined. With "auto" the module is built with three sets of
        outputs, one for each way. They train together, and `pool_` is the best on held-out items.
    max_steps : int, default=600
        The most batches to train on.
    batch_size : int, default=32
        The most items in a batch.
    learning_rate : float, default=0.01
        The peak of the schedule.
    validation_fraction : float, default=0.125
        The share of the training items held out, up to 400 of them. The weights that do best on
        them are kept.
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
    schedule : {"cycle", "flat"}, default="cycle"
        "cycle" raises the rate for a tenth of `max_steps`, and then lowers it. "flat" is for
        training to the end, whenever that comes: it holds the rate, keeps a running average of the
        weights, and gives the loss eight passes over the items to start falling.
    input_noise : float, default=0
        The standard deviation of noise that is added to the standardised frames in training.
    told_tempo : bool, default=False
        `fit` and `predict` take each item's `stretch`, and the module's `forward` gets 1 / stretch
        as `dt`, of shape (batch,). Such a model stands apart on the boards.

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

    @property
    def decides_by_probability(self) -> bool:
        """Whether `predict` is the likeliest class of `predict_proba`, which saves a run a call."""
        return type(self).predict is TorchClassifier.predict

    def check_params(self) -> None:
        """Raise a ValueError that names the first bad parameter."""
        super().check_params()
        if self.pool == "auto" and isinstance(self.module, nn.Module):
            require.refuse("pool", "'mean', 'max' or 'last' when module is an instance", "auto")

    def fit(
        self,
        X: SequencesLike,
        y: ArrayLike,
        origins: ArrayLike | None = None,
        stretch: ArrayLike | None = None,
    ) -> Self:
        """Learn from X and y. Items with one value in `origins`, such as an item and its copies,
        are held out together. `stretch` gives each item's, with `told_tempo`."""
        self._fit(*self._training_set(X, y), origins, stretch)
        return self

    def predict(self, X: SequencesLike, stretch: ArrayLike | None = None) -> np.ndarray:
        """A label for each (time, channels) array of X."""
        indices = self._predict(self._queries(X), stretch)
        return self.classes_[indices]

    def predict_proba(self, X: SequencesLike, stretch: ArrayLike | None = None) -> np.ndarray:
        """The softmax of the class scores, (items, classes)."""
        return softmax(self._read_all(self._queries(X), stretch, self._chosen_scores), axis=1)

    def _answers_each_frame(self) -> bool:
        return getattr(self, "per_frame_", True)  # only a fit can tell

    @available_if(_answers_each_frame)
    def predict_steps(self, X: SequencesLike, stretch: ArrayLike | None = None) -> Sequences:
        """For each item, the class probabilities after each frame, (time, classes).

        Absent if the module answers only for the whole sequence.
        """

        def read(answer: Answer) -> Tensor:
            return _running_scores(self._readouts(answer)[self.pool_], self.pool_).softmax(-1)

        items = self._queries(X)
        tracks = self._read_all(items, stretch, read)
        return [track[: len(item)] for track, item in zip(tracks, items, strict=True)]

    @property
    def _pools(self) -> tuple[str, ...]:
        return POOLS if self.pool == "auto" else (self.pool,)

    def _fit(
        self,
        X: Sequences,
        y: np.ndarray,
        origins: ArrayLike | None = None,
        stretch: ArrayLike | None = None,
    ) -> None:
        targets = list(torch.tensor(y, dtype=torch.long))
        outputs = len(self._pools) * len(self.classes_)
        self.pool_ = self._pools[self._fit_module(X, targets, outputs, origins, stretch)]

    def _predict(self, X: Sequences, stretch: ArrayLike | None = None) -> np.ndarray:
        return np.argmax(self._read_all(X, stretch, self._chosen_scores), axis=1)

    def _summed_losses(self, answer: Answer, targets: list[Tensor]) -> Tensor:
        labels = torch.stack(targets).to(answer.outputs.device)
        losses = [
            functional.cross_entropy(_scores(outputs, answer.mask, pool), labels, reduction="sum")
            for pool, outputs in self._readouts(answer).items()
        ]
        return torch.stack(losses)

    def _readouts(self, answer: Answer) -> dict[str, Tensor]:
        """The module's outputs for each way of pooling that is trained."""
        count, classes = answer.outputs.shape[-1], len(self.classes_)
        if count != len(self._pools) * classes:
            needed = " and three readouts" if self.pool == "auto" else ""
            raise ValueError(f"The module has {count} outputs for {classes} classes{needed}.")
        return dict(zip(self._pools, answer.outputs.split(classes, dim=-1), strict=True))

    def _chosen_scores(self, answer: Answer) -> Tensor:
        return _scores(self._readouts(answer)[self.pool_], answer.mask, self.pool_)


def _running_scores(outputs: Tensor, pool: str) -> Tensor:
    """The class scores that each frame would give, were it the last."""
    if pool == "mean":
        frames_so_far = torch.arange(1, outputs.shape[1] + 1, device=outputs.device)
        return outputs.cumsum(1) / frames_so_far[:, None]
    if pool == "max":
        return outputs.cummax(1).values
    return outputs


def _scores(outputs: Tensor, mask: Tensor, pool: str) -> Tensor:
    if outputs.ndim == 2:
        return outputs
    return _running_scores(outputs, pool)[torch.arange(len(mask)), mask.sum(1) - 1]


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
    optimizer, weight_decay, schedule, input_noise, told_tempo
        Likewise.

    Examples
    --------
    >>> from torch import nn
    >>> from tgbench_models import TorchRegressor
    >>> model = TorchRegressor(nn.Linear, learning_rate=0.2, max_steps=100, random_state=0)
    >>> model.fit([[1, 2, 3]], [[10, 20, 30]]).predict([[4, 5]])[0].round().tolist()
    [[40.0], [50.0]]
    """

    def fit(self, X: SequencesLike, y: SequencesLike, stretch: ArrayLike | None = None) -> Self:
        """Learn from X and y. `stretch` gives each item's, with `told_tempo`."""
        self._fit(*self._training_set(X, y), stretch)
        return self

    def predict(self, X: SequencesLike, stretch: ArrayLike | None = None) -> Sequences:
        """A (time, outputs) array for each (time, channels) array of X."""
        return self._predict(self._queries(X), stretch)

    def _fit(self, X: Sequences, y: Sequences, stretch: ArrayLike | None = None) -> None:
        frames = np.concatenate(y)
        self.target_mean_, self.target_scale_ = frames.mean(axis=0), spread(frames)
        standardised = [(target - self.target_mean_) / self.target_scale_ for target in y]
        targets = [torch.tensor(target, dtype=torch.float32) for target in standardised]
        self._fit_module(X, targets, frames.shape[1], None, stretch)

    def _predict(self, X: Sequences, stretch: ArrayLike | None = None) -> Sequences:
        tracks = self._read_all(X, stretch, lambda answer: answer.outputs)
        return [
            track[: len(frames)] * self.target_scale_ + self.target_mean_
            for track, frames in zip(tracks, X, strict=True)
        ]

    def _summed_losses(self, answer: Answer, targets: list[Tensor]) -> Tensor:
        outputs, mask = answer
        wanted = pad_sequence(targets, batch_first=True).to(outputs.device)
        if outputs.shape != wanted.shape:
            raise ValueError(f"The module gave {tuple(outputs.shape)}, not {tuple(wanted.shape)}.")
        errors = (outputs - wanted).square().mean(-1) * mask
        return (errors.sum(1) / mask.sum(1)).sum(0, keepdim=True)
