import numpy as np
import pytest

from tgbench_models import OscillatorNetClassifier, TauNetClassifier


@pytest.mark.parametrize("cls", [TauNetClassifier, OscillatorNetClassifier])
def test_an_adaptive_clock_runs_slower_on_slower_input(cls):
    def beats(frames):
        return np.tile(np.eye(2).repeat(frames, axis=0), (20, 1))

    net = cls(random_state=0).fit([beats(8)] * 2, [0, 1])
    quick, usual, slow = (net.rates([beats(frames)])[0][-40:].mean() for frames in (7, 8, 10))
    assert quick > usual > slow
