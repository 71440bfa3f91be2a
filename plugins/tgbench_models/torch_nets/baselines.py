"""The configurations in which the torch networks stand on the boards.

They run on the CPU, so that a score does not depend on whether the machine has a GPU.
"""

from sklearn.pipeline import Pipeline

from tgbench_models.adapters.augmented import Augmented
from tgbench_models.adapters.fixed_length import Resample
from tgbench_models.adapters.torch_estimators import TorchClassifier
from tgbench_models.torch_nets.attention import Transformer
from tgbench_models.torch_nets.convolutional import CNN, TCN
from tgbench_models.torch_nets.recurrent import GRU, LSTM, ChronoLSTM
from tgbench_models.torch_nets.state_space import SSM

lstm = TorchClassifier(LSTM, device="cpu")
gru = TorchClassifier(GRU, device="cpu")
chrono_lstm = TorchClassifier(ChronoLSTM, device="cpu")
tcn = TorchClassifier(TCN, device="cpu")
transformer = TorchClassifier(Transformer, device="cpu")
ssm = TorchClassifier(SSM, device="cpu")

gru_augmented = Augmented(TorchClassifier(GRU, device="cpu"), stretch=2)
resample_cnn = Augmented(
    Pipeline(
        [
            ("resample", Resample(64, flatten=False)),
            ("cnn", TorchClassifier(CNN, device="cpu")),
        ]
    ),
    stretch=1,
    warp=8,
    copies=8,
    balance=True,
)
