"""The recurrent network of Abu-Bakar & Chater: logistic units, backpropagation through time."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from tgbench_models.base import Seed
from tgbench_models.paper_nets.network import NetworkClassifier, NetworkRegressor
from tgbench_models.paper_nets.rbptt_network import RBPTTNetwork
from tgbench_models.sequences import Sequences

UNEXPLAINED = 0.001  # the share of the targets' variance that a regressor which fits may miss


class RBPTTClassifier(RBPTTNetwork, NetworkClassifier):
    """Classify sequences with Abu-Bakar & Chater's network, trained through time.

    Each iteration sees all items, and lowers the sum of squared errors over all frames. `X` is a
    list of (time, channels) arrays, and `y` has one label for each.

    Parameters
    ----------
    hidden : int, default=24
        The number of hidden units.
    window : sequence of int, default=()
        Offsets of input frames that extra outputs must give. The paper's nets A, B and C are
        (), (-2, -1, 0, 1, 2) and (2,).
    optimizer : {"adam", "cg"}, default="adam"
        Adam with a clipped gradient, or the paper's conjugate gradient.
    max_iter : int, default=3000
        The most iterations.
    learning_rate : float, default=0.01
        Adam's step size.
    tol : float, default=1e-4
        "cg" stops once 50 iterations together gain less than this.
    restart : int or None, default=None
        "cg" also restarts after every so many iterations.
    init_range : float, default=0.5
        The first weights are uniform between minus this and this.
    scale : bool, default=True
        Map each channel onto [0, 1], and a regressor's targets into the units' range.
    random_state : int, RandomState or None, default=None
        Seeds the first weights.
    warm_start : bool, default=False
        Go on from the weights of the last fit, with either optimiser.
    n_init : int or "auto", default="auto"
        The most starts from new weights. Another is made only while a training item is wrong,
        and if none fits, the one with the lowest loss is kept. "auto" is 2 for up to 10,000
        frames in all, and 1 for more. `n_starts_` says how many were made.

    Examples
    --------
    >>> from tgbench_models import RBPTTClassifier
    >>> X, y = [[1, 0, 0, 0], [1, 1, 1, 0]], ["short", "long"]
    >>> net = RBPTTClassifier(8, max_iter=300, random_state=0).fit(X, y)
    >>> net.predict(X).tolist()
    ['short', 'long']
    >>> net.predict_steps(X)[0].shape
    (4, 2)
    """

    def _is_fit(self, outputs: Sequences, targets: Sequences) -> bool:
        pairs = zip(outputs, targets, strict=True)
        return all(output[-1].argmax() == target[-1].argmax() for output, target in pairs)


class RBPTTRegressor(RBPTTNetwork, NetworkRegressor):
    """Map one trajectory onto another with Abu-Bakar & Chater's network.

    `X` is a list of (time, channels) arrays, and `y` a list of (time, outputs) arrays. After a
    fit, `loss_curve_` holds each iteration's loss.

    Parameters
    ----------
    learning_rate : float, default=0.04
        Adam's step size.
    n_init : int or "auto", default="auto"
        As in `RBPTTClassifier`. A start fits if it explains 99.9% of the targets' variance.
    hidden, window, optimizer, max_iter, tol, restart, init_range, scale, random_state, warm_start
        As in `RBPTTClassifier`, whose order all parameters keep.

    Examples
    --------
    >>> from tgbench_models import RBPTTRegressor
    >>> X, delayed = [[1, 0, 0, 1, 1, 0]], [[0, 1, 0, 0, 1, 1]]
    >>> RBPTTRegressor(8, max_iter=300, random_state=0).fit(X, delayed).score(X, delayed) > 0.99
    True
    """

    def __init__(
        self,
        hidden: int = 24,
        window: Sequence[int] | None = (),
        optimizer: str = "adam",
        max_iter: int = 3000,
        learning_rate: float = 0.04,
        tol: float = 1e-4,
        restart: int | None = None,
        init_range: float = 0.5,
        scale: bool = True,
        random_state: Seed = None,
        warm_start: bool = False,
        n_init: int | Literal["auto"] = "auto",
    ) -> None:
        super().__init__(
            hidden=hidden,
            window=window,
            optimizer=optimizer,
            max_iter=max_iter,
            learning_rate=learning_rate,
            tol=tol,
            restart=restart,
            init_range=init_range,
            scale=scale,
            random_state=random_state,
            warm_start=warm_start,
            n_init=n_init,
        )

    def _is_fit(self, outputs: Sequences, targets: Sequences) -> bool:
        produced, wanted = np.concatenate(outputs), np.concatenate(targets)
        return np.square(produced - wanted).mean() <= UNEXPLAINED * wanted.var(axis=0).mean()
