import numpy as np
import pytest
from scipy.stats import binomtest

from tgbench.probing.evidence import Tally


@pytest.mark.parametrize("right", [40, 50])
def test_independent_items_get_the_exact_binomial_interval(right):
    tally = Tally.of(np.arange(100) // 2 < right, np.arange(100) % 2, np.arange(100))
    exact = binomtest(2 * right, 100).proportion_ci()
    assert tally.interval == pytest.approx((2 * exact.low - 1, 2 * exact.high - 1), abs=0.01)


def test_testing_an_item_again_adds_nothing():
    right, truth, items = np.arange(40) < 32, np.arange(40) % 2, np.arange(40)
    thrice = [np.tile(each, 3) for each in (right, truth, items, items)]
    again = Tally.of(*thrice, seeds=np.arange(120) // 40)
    assert again.interval == pytest.approx(Tally.of(right, truth, items).interval)


def test_intervals_cover_the_truth_where_speakers_differ():
    rng, speakers, truth = np.random.default_rng(0), np.arange(240) // 30, np.arange(240) % 2
    covered = {"by speaker": 0, "by item": 0}
    for _ in range(200):
        right = rng.random(240) < rng.uniform(0.5, 1, 8)[speakers]
        for name, groups in zip(covered, (speakers, np.arange(240)), strict=True):
            low, high = Tally.of(right, truth, groups).interval
            covered[name] += low <= 0.5 <= high
    assert covered["by item"] < 170 < 185 <= covered["by speaker"]


def test_a_few_groups_of_one_class_each_can_all_be_right_by_luck():
    def perfect(count):
        groups = np.arange(40 * count) // 40
        return Tally.of(np.ones(len(groups)), groups % 2, groups)

    assert not perfect(4).beats_chance
    assert perfect(8).beats_chance


def test_a_difference_is_paired_by_item():
    truth, items = np.arange(200) % 2, np.arange(200)
    before, after = (Tally.of(items < count, truth, items) for count in (150, 138))
    assert before.interval[0] < after.score
    assert before.minus(after).size == pytest.approx(0.12)
    assert before.minus(after).p < 0.01
