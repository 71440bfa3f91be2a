"""How the torch baselines are trained, so that a newcomer can be trained alike."""

from functools import partial
from typing import Any

from torch.optim import AdamW

import tgbench
from tgbench_models.adapters.torch_estimators import TorchClassifier, TorchRegressor
from tgbench_models.adapters.torch_module import ModuleChoice

SHARED: dict[str, Any] = {
    "schedule": "flat",
    "max_steps": 4000,
    "patience": 200,
    "batch_size": 16,
    "learning_rate": 0.005,
    "optimizer": partial(AdamW, fused=True),  # in one pass, which small nets feel
    "weight_decay": 0.05,
}
CLASSIFIER: dict[str, Any] = {"pool": "auto", "input_noise": 0.2}


def like_a_baseline(
    name: str, module: ModuleChoice, *, online: bool = False, **params: Any
) -> tgbench.Model:
    """A classifier and a regressor that train a torch module as the baselines are trained.

    That is until the held-out loss stops falling, and with the readout chosen on held-out items.

    Parameters
    ----------
    name : str
        The model's label on the boards.
    module : class or function
        As in `TorchClassifier`. It must give as many outputs as it is built for.
    online : bool
        Declares that its output at a frame never depends on later frames.
    **params
        Any other parameters of `TorchClassifier`, which replace the baselines' values.

    Examples
    --------
    >>> from torch import nn
    >>> from tgbench_models import like_a_baseline
    >>> model = like_a_baseline("linear", nn.Linear, max_steps=60, learning_rate=0.1)
    >>> model.classifier.fit([[0, 1, 0], [5, 4]], ["low", "high"]).predict([[5, 5]]).tolist()
    ['high']
    """
    classifier = TorchClassifier(module, **(SHARED | CLASSIFIER | params))
    return tgbench.Model(name, classifier, TorchRegressor(module, **(SHARED | params)), online)
