"""Trains one of the chapter's nets until it names every training item, as all of its nets did."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from tgbench_papers.abu_bakar.network import PaperNet
from tgbench_papers.starts import Starts, Trained


@dataclass(frozen=True)
class Training:
    """Each start takes `iterations` of `optimizer`. If none of an attempt fits, the best goes on
    with Adam, for up to `rounds` rounds of `round_steps`."""

    optimizer: str
    iterations: int
    adam_rate: float
    round_steps: int
    rounds: int
    init_range: float = 0.5
    restart: int | None = None
    starts: Starts = field(default_factory=Starts)

    def run(
        self,
        seed: int,
        new_net: Callable[..., PaperNet],
        X: Sequence[np.ndarray],
        y: np.ndarray,
        fits: Callable[[PaperNet], bool],
    ) -> Trained[PaperNet]:
        """`new_net` takes the regressor's parameters, and `fits` judges the training items."""

        def train(net: PaperNet) -> Trained[PaperNet]:
            net.fit(X, y)
            return Trained(net, net.regressor.loss_curve_.min(), fits(net))

        def begin(start_seed: int) -> Trained[PaperNet]:
            net = new_net(
                optimizer=self.optimizer,
                max_iter=self.iterations,
                learning_rate=self.adam_rate,
                init_range=self.init_range,
                restart=self.restart,
                random_state=start_seed,
            )
            return train(net)

        def go_on(trained: Trained[PaperNet]) -> Trained[PaperNet]:
            for _ in range(self.rounds):
                trained.net.regressor.set_params(optimizer="adam", max_iter=self.round_steps)
                trained = train(trained.net)
                if trained.fitted:
                    break
            return trained

        return self.starts.best(seed, begin, go_on)
