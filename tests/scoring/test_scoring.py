import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import balanced_accuracy_score

from support import ORDER, TIMING, by_model, invented
from tgbench.scoring.controls import LENGTH_CONTROL
from tgbench.scoring.scores import classification_score, trajectory_score
from tgbench.scoring.uncertainty import estimate, paired_p, tied_with

pairs = st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2)), max_size=30)


@given(pairs, st.randoms())
def test_the_score_is_adjusted_balanced_accuracy_in_any_order(extra, random):
    items = [(0, 0), (1, 1), (2, 2), *extra]
    expected = max(0, balanced_accuracy_score(*zip(*items, strict=True), adjusted=True))
    random.shuffle(items)
    assert classification_score(*np.array(items).T) == pytest.approx(expected)


def test_a_trajectory_is_scored_against_the_blind_predictor():
    truth, blind = np.array([1.0, 3.0]), np.array([2.0, 2.0])
    scores = [trajectory_score(truth, np.array(p), blind) for p in ([1, 3], [1, 2], [2, 2], [9, 9])]
    assert scores == [1, 0.5, 0, 0]


@given(st.permutations("abc"), st.permutations([TIMING, ORDER]), st.integers(0, 99))
def test_boards_ignore_the_order_of_models_and_tasks(labels, tasks, salt):
    def model(label):
        def score(task, condition, seed):
            return np.random.default_rng(
                [salt, seed, *(label + task.name + condition.name).encode()]
            ).random()

        return score

    usual = invented({label: model(label) for label in "abc"}).to_dict()["models"]
    assert invented({label: model(label) for label in labels}, tasks).to_dict()["models"] == usual


@pytest.mark.parametrize(
    ("failing", "timing", "order", "overall"),
    [
        ([], "rate", "interval", "both"),
        (["o warp"], "rate", "stretch only", "rate"),
        (["t stretch", "o stretch"], "none", "interval", "interval"),
        (["t seen", "o warp", "o stretch"], "not learned", "none", "neither"),
    ],
)
def test_verdicts(failing, timing, order, overall):
    results = invented(
        {"m": lambda task, c, _: 0.79 if f"{task.name} {c.kind}" in failing else 0.8}
    )
    row = by_model(results.to_dict())["m"]
    assert (row["tasks"]["t"]["verdict"], row["tasks"]["o"]["verdict"]) == (timing, order)
    assert (row["verdict"], row["unsure"]) == (overall, False)


def test_a_verdict_is_unsure_where_its_interval_spans_the_mark():
    results = invented({"m": lambda task, condition, seed: 1.0 if seed else 0.5})
    assert "both?" in results.to_text()


def test_one_seed_gives_no_interval():
    assert by_model(invented({"m": lambda *_: 1.0}, seeds=1).to_dict())["m"]["rate"]["low"] is None


def test_a_failed_job_leaves_its_board_without_a_score():
    def partial(task, condition, seed):
        return None if (task.name, seed) == ("t", 3) else 1.0

    results = invented({"partial": partial, "whole": lambda *_: 0.1})
    row = by_model(results.to_dict())["partial"]
    assert (row["rate"], row["verdict"], row["interval"]["score"]) == (None, None, 1)
    rate_board = results.to_text().split("\n\n")[0]
    assert rate_board.index("whole") < rate_board.index("partial")


def test_a_failed_length_control_is_reported_though_it_is_not_ranked():
    results = invented({"m": lambda *_: 1.0, LENGTH_CONTROL: lambda *_: None})
    assert list(by_model(results.to_dict())) == ["m"]
    assert {failure["model"] for failure in results.failures} == {LENGTH_CONTROL}


def test_the_worst_task_and_the_passed_range():
    results = invented({"m": lambda task, c, _: 0.2 if c.stretch == 0.5 else 1.0})
    rate = by_model(results.to_dict())["m"]["rate"]
    assert (rate["worst_task"], rate["octaves"]) == ("t", 1)


def test_intervals_and_tests_agree_with_scipy():
    a, b = np.random.default_rng(0).normal(0.5, 0.05, (2, 5))
    first, second = (estimate(dict(enumerate(each))) for each in (a, b))
    assert (first.low, first.high) == pytest.approx(stats.ttest_1samp(a, 0).confidence_interval())
    assert paired_p(first, second) == pytest.approx(stats.ttest_rel(a, b).pvalue)


def test_holm_ties_what_a_lone_test_would_tell_apart():
    leader = estimate(dict(enumerate([0.9] * 5)))
    close = estimate(dict(enumerate([0.89, 0.88, 0.86, 0.89, 0.85])))
    assert 0.025 < paired_p(leader, close) < 0.05
    assert tied_with(leader, {"close": close}) == set()
    assert tied_with(leader, {"close": close, "equal": leader}) == {"close", "equal"}


def test_coverage_and_false_alarms_by_simulation():
    draws = np.random.default_rng(1).normal(0.6, 0.08, (4000, 2, 5))
    estimates = [[estimate(dict(enumerate(seeds))) for seeds in pair] for pair in draws.tolist()]
    assert np.mean([a.low <= 0.6 <= a.high for a, _ in estimates]) >= 0.9
    assert np.mean([not tied_with(a, {"b": b}) for a, b in estimates]) <= 0.07
