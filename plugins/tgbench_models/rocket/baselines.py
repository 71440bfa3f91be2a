"""The configuration in which aeon's MiniRocket stands on the boards."""

from aeon.classification.convolution_based import MiniRocketClassifier
from sklearn.pipeline import Pipeline

from tgbench_models.adapters.fixed_length import Resample
from tgbench_models.adapters.foreign import ForeignClassifier

# It needs one length. Resampling hides the tempo from it, which padding would not.
minirocket = Pipeline(
    [
        ("resample", Resample(256, flatten=False)),
        ("model", ForeignClassifier(MiniRocketClassifier())),
    ]
)
