import numpy as np

from tgbench.formats.arrays import from_arrays
from tgbench.probing.splitting import MAX_TEST_VALUES, Pool


def noise(items, seed, groups=None):
    X = np.random.default_rng(seed).normal(size=(items, 100, 100))
    return from_arrays(X, np.arange(items) % 2, groups, channels_first=False)


def test_a_test_set_beyond_the_limit_is_thinned_out_evenly(caplog):
    X, y = Pool.of(noise(4, 0), noise(240, 1)).split(0).test
    assert 0.8 * MAX_TEST_VALUES < sum(frames.size for frames in X) <= MAX_TEST_VALUES
    assert y.mean() == 0.5
    assert "180 of the 240 test items" in caplog.text


def test_what_is_thinned_out_of_a_large_group_is_not_trained_on():
    split = Pool.of(noise(440, 0, groups=np.arange(440) // 220), None).split(0)
    assert (len(split.train[1]), len(split.test[1])) == (220, 180)
