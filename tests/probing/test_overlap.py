import numpy as np
import pytest
from recordings import gaits, noise, overlapping, smooth_noise, typists

import tgbench
from tgbench.probing.splitting import Pool


def labelled(X, y, name="X", groups=None):
    return tgbench.Labelled(X, y, [f"{name}[{number}]" for number in range(len(X))], groups)


@pytest.mark.parametrize("hop", [1, 2, 20, 30])
def test_windows_of_one_recording_stay_on_one_side(hop):
    X, y = overlapping(hop=hop)
    order = np.random.default_rng(0).permutation(len(X))
    pool = Pool.of(labelled([X[number] for number in order], y[order]), None)
    assert "which leaves 20" in pool.remarks[0]
    for seed in range(3):
        recordings = order[pool.tested(seed)] // 6
        assert set(np.bincount(recordings)) == {0, 6}


def standardised(x):
    return (x - x.mean(axis=0)) / x.std(axis=0)


@pytest.mark.parametrize(
    "normalise", [standardised, lambda x: x - x.mean(), lambda x: np.float32(x / np.abs(x).max())]
)
def test_windows_that_were_each_normalised_are_still_recognised(normalise):
    X, y = overlapping(hop=20)
    pool = Pool.of(labelled([normalise(x) for x in X], y), None)
    assert pool.groups.tolist() == (np.arange(120) // 6).tolist()


def test_windows_of_events_are_recognised_by_their_gaps():
    streams = np.random.default_rng(0).random((10, 600, 1)) < 0.1
    X = [1.0 * stream[start : start + 400] for stream in streams for start in (0, 100, 200)]
    pool = Pool.of(labelled(X, np.arange(30) // 3 % 2), None)
    assert pool.groups.tolist() == (np.arange(30) // 3).tolist()


def test_copies_and_excerpts_join_the_users_groups():
    rng = np.random.default_rng(0)
    X = [rng.normal(size=(30, 3)) for _ in range(8)]
    X[2], X[5] = X[1].copy(), X[3][7:19]
    pool = Pool.of(labelled(X, np.arange(8) % 2, groups=np.arange(8) // 2), None)
    assert pool.groups.tolist() == [0, 0, 0, 0, 0, 0, 1, 1]


def with_one_pose_at_both_ends():
    rng, rest = np.random.default_rng(0), np.tile(np.arange(9.0), (12, 1))
    return [np.vstack([rest, rng.normal(size=(9, 9)), rest]) for _ in range(20)], np.arange(20) % 2


def normalised_gaits():
    X, y = gaits()
    return [standardised(x) for x in X], y


@pytest.mark.parametrize("make", [typists, noise, with_one_pose_at_both_ends, normalised_gaits])
def test_items_that_are_merely_alike_stay_apart(make):
    assert Pool.of(labelled(*make()), None).remarks == ()


def test_test_items_that_share_frames_with_training_are_named_and_left_out():
    (X, y), (tested, labels) = noise(20), noise(10, seed=1)
    tested[3] = np.vstack([X[5][25:], tested[3][:25]])
    tested[6] = np.vstack([tested[6][:25], X[8][:15]])
    pool = Pool.of(labelled(X, y), labelled(tested, labels, "test"))
    assert pool.places.tolist() == [0, 1, 2, 4, 5, 7, 8, 9]
    assert "2 of the 10 test items share frames" in pool.remarks[0]
    assert "test[3] does with X[5]" in pool.remarks[0]
    with pytest.raises(tgbench.InputError, match="20 of the 20 test items share frames"):
        Pool.of(labelled(X, y), labelled(X, y))


def test_one_recording_a_class_cannot_be_split():
    streams = [smooth_noise(np.random.default_rng(seed), 400) for seed in range(2)]
    X = [stream[start : start + 40] for stream in streams for start in range(0, 360, 20)]
    with pytest.raises(tgbench.InputError, match=r"share frames.*two separate recordings"):
        Pool.of(labelled(X, np.arange(36) // 18), None).split(0)
