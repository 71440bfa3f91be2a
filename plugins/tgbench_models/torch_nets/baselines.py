"""The configurations in which the torch networks stand on the boards."""

from sklearn.pipeline import Pipeline

from tgbench_models.adapters.augmented import Augmented
from tgbench_models.adapters.fixed_length import Resample
from tgbench_models.adapters.torch_estimators import TorchClassifier
from tgbench_models.torch_nets import modules as torch_modules

lstm = TorchClassifier(torch_modules.LSTM)
gru = TorchClassifier(torch_modules.GRU)
chrono_lstm = TorchClassifier(torch_modules.ChronoLSTM)
tcn = TorchClassifier(torch_modules.TCN)
transformer = TorchClassifier(torch_modules.Transformer)
ssm = TorchClassifier(torch_modules.SSM)

gru_augmented = Augmented(gru, stretch=2)
resample_cnn = Augmented(
    Pipeline(
        [("resample", Resample(64, flatten=False)), ("cnn", TorchClassifier(torch_modules.CNN))]
    ),
    stretch=1,
    warp=8,
    copies=8,
    balance=True,
)
