"""The networks of Wang, Liu & Ahalt: Elman's, and theirs with several context layers."""

from tgbench_models.base import Seed
from tgbench_models.paper_nets.elman_network import ElmanNetwork
from tgbench_models.paper_nets.network import NetworkClassifier, NetworkRegressor
from tgbench_models.sequences import Sequences, SequencesLike


class ElmanClassifier(ElmanNetwork, NetworkClassifier):
    """Classify sequences with Elman's network, trained as Wang et al. train it.

    The weights change after every frame, and no gradient passes through the context. `X` is a
    list of (time, channels) arrays, and `y` has one label for each.

    Parameters
    ----------
    hidden : int, default=32
        The number of hidden units.
    contexts : int, default=1
        How many past hidden states feed back.
    learning_rate : float, default=0.01
        The size of each frame's step down the gradient.
    max_iter : int, default=40000
        How many sequences are presented.
    init_range : float, default=1.0
        The first weights are uniform between minus this and this.
    anneal : bool, default=True
        Lower the learning rate linearly to 0 over the fit.
    shuffle : bool, default=True
        Present the items in a new order on each pass.
    scale : bool, default=True
        Map each channel onto [0, 1], and a regressor's targets into the units' range.
    warm_start : bool, default=False
        Go on from the last fit. Hidden units that are added start with zero weights, as in the
        paper, and random biases, without which they would never learn.
    random_state : int, RandomState or None, default=None
        Seeds the first weights and the order of the items.

    Examples
    --------
    >>> from tgbench_models import ElmanClassifier
    >>> X, y = [[0, 1, 0], [3, 2, 3]], ["low", "high"]
    >>> net = ElmanClassifier(8, max_iter=2000, random_state=0).fit(X, y)
    >>> net.predict(X).tolist()
    ['low', 'high']
    """


class ElmanRegressor(ElmanNetwork, NetworkRegressor):
    """Map one trajectory onto another, frame by frame, with Elman's network.

    `X` is a list of (time, channels) arrays, and `y` a list of (time, outputs) arrays.

    Parameters
    ----------
    learning_rate : float, default=0.1
        The size of each frame's step down the gradient.
    hidden, contexts, max_iter, init_range, anneal, shuffle, scale, warm_start, random_state
        As in `ElmanClassifier`, and in its order.

    Examples
    --------
    >>> from tgbench_models import ElmanRegressor
    >>> X, y = [[0, 1, 2, 3]], [[9, 6, 3, 0]]
    >>> net = ElmanRegressor(8, max_iter=2000, random_state=0).fit(X, y)
    >>> net.score(X, y) > 0.99
    True
    >>> net.hidden_states(X)[0].shape
    (4, 8)
    """

    def __init__(
        self,
        hidden: int = 32,
        contexts: int = 1,
        learning_rate: float = 0.1,
        max_iter: int = 40_000,
        init_range: float = 1.0,
        anneal: bool = True,
        shuffle: bool = True,
        scale: bool = True,
        warm_start: bool = False,
        random_state: Seed = None,
    ) -> None:
        super().__init__(
            hidden=hidden,
            contexts=contexts,
            learning_rate=learning_rate,
            max_iter=max_iter,
            init_range=init_range,
            anneal=anneal,
            shuffle=shuffle,
            scale=scale,
            warm_start=warm_start,
            random_state=random_state,
        )

    def hidden_states(self, X: SequencesLike) -> Sequences:
        """For each item, the hidden units' activity, (time, hidden)."""
        inputs = self.input_scaling_.apply(self._queries(X))
        return self._run(inputs, n_states=self.hidden_weights_.shape[1]).states


class ModifiedElmanClassifier(ElmanClassifier):
    """Classify sequences with Wang et al.'s network, which hears several past hidden states.

    `X` is a list of (time, channels) arrays, and `y` has one label for each.

    Parameters
    ----------
    hidden : int, default=16
        The number of hidden units.
    contexts : int, default=3
        How many past hidden states feed back.
    learning_rate, max_iter, init_range, anneal, shuffle, scale, warm_start, random_state
        As in `ElmanClassifier`.

    Examples
    --------
    >>> from tgbench_models import ModifiedElmanClassifier
    >>> net = ModifiedElmanClassifier(8, max_iter=2000, random_state=0)
    >>> net.fit([[0, 1, 2], [2, 1, 0]], ["up", "down"]).predict([[2, 2, 1, 0]]).tolist()
    ['down']
    """

    def __init__(
        self,
        hidden: int = 16,
        contexts: int = 3,
        learning_rate: float = 0.01,
        max_iter: int = 40_000,
        init_range: float = 1.0,
        anneal: bool = True,
        shuffle: bool = True,
        scale: bool = True,
        warm_start: bool = False,
        random_state: Seed = None,
    ) -> None:
        super().__init__(
            hidden=hidden,
            contexts=contexts,
            learning_rate=learning_rate,
            max_iter=max_iter,
            init_range=init_range,
            anneal=anneal,
            shuffle=shuffle,
            scale=scale,
            warm_start=warm_start,
            random_state=random_state,
        )


class ModifiedElmanRegressor(ElmanRegressor):
    """Map one trajectory onto another with Wang et al.'s network of several contexts.

    `X` is a list of (time, channels) arrays, and `y` a list of (time, outputs) arrays.

    Parameters
    ----------
    hidden, contexts
        As in `ModifiedElmanClassifier`.
    learning_rate, max_iter, init_range, anneal, shuffle, scale, warm_start, random_state
        As in `ElmanRegressor`.

    Examples
    --------
    >>> from tgbench_models import ModifiedElmanRegressor
    >>> pulse, echo = [1, 0, 0, 0], [0, 0, 1, 0]
    >>> net = ModifiedElmanRegressor(max_iter=2000, random_state=0).fit([pulse], [echo])
    >>> int(net.predict([pulse])[0].argmax())
    2
    """

    def __init__(
        self,
        hidden: int = 16,
        contexts: int = 3,
        learning_rate: float = 0.1,
        max_iter: int = 40_000,
        init_range: float = 1.0,
        anneal: bool = True,
        shuffle: bool = True,
        scale: bool = True,
        warm_start: bool = False,
        random_state: Seed = None,
    ) -> None:
        super().__init__(
            hidden=hidden,
            contexts=contexts,
            learning_rate=learning_rate,
            max_iter=max_iter,
            init_range=init_range,
            anneal=anneal,
            shuffle=shuffle,
            scale=scale,
            warm_start=warm_start,
            random_state=random_state,
        )
