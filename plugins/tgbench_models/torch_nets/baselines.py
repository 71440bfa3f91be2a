"""The configurations in which the torch networks stand on the boards.

They run on the CPU, so that a score does not depend on whether the machine has a GPU.
"""

from sklearn.pipeline import Pipeline

from tgbench_models.adapters.augmented import Augmented
from tgbench_models.adapters.fixed_length import Resample
from tgbench_models.adapters.regimen import like_a_baseline
from tgbench_models.torch_nets.attention import Transformer
from tgbench_models.torch_nets.convolutional import CNN, TCN
from tgbench_models.torch_nets.recurrent import GRU, LSTM
from tgbench_models.torch_nets.selective import Mamba
from tgbench_models.torch_nets.state_space import SSM

lstm = like_a_baseline("lstm", LSTM, device="cpu", learning_rate=0.01)
gru = like_a_baseline("gru", GRU, device="cpu", learning_rate=0.01)
tcn = like_a_baseline("tcn", TCN, device="cpu")
transformer = like_a_baseline("transformer", Transformer, device="cpu")
ssm = like_a_baseline("ssm", SSM, device="cpu")
ssm_told = like_a_baseline("ssm-told", SSM, device="cpu", told_tempo=True)
# It stays at chance for longer than the others before it finds a cue.
mamba = like_a_baseline("mamba", Mamba, device="cpu", learning_rate=0.007, patience=500)

lstm_augmented = Augmented(lstm.classifier, stretch=4)
gru_augmented = Augmented(gru.classifier, stretch=2)

# It answers once for the whole clip, so there is no readout to choose.
_cnn = like_a_baseline("cnn", CNN, device="cpu", pool="mean").classifier
resample_cnn = Augmented(
    Pipeline([("resample", Resample(64, flatten=False)), ("cnn", _cnn)]),
    stretch=1,
    warp=8,
    copies=8,
    balance=True,
)
