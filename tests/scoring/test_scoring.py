import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import tgbench
from support import ORDER, TIMING, by_model, invented, scorecard
from tgbench.scoring.uncertainty import estimate, not_told_apart, paired_p


@given(st.permutations("abc"), st.permutations([TIMING, ORDER]), st.integers(0, 99))
def test_boards_ignore_the_order_of_models_and_tasks(labels, tasks, salt):
    def model(label):
        def score(task, condition, seed):
            return np.random.default_rng(
                [salt, seed, *(label + task.label + condition.name).encode()]
            ).random()

        return score

    usual = invented({label: model(label) for label in "abc"}).to_dict()["models"]
    assert invented({label: model(label) for label in labels}, tasks).to_dict()["models"] == usual


@pytest.mark.parametrize(
    ("failing", "timing", "order", "overall"),
    [
        ([], "rate", "interval", "both"),
        (["o warp"], "rate", "stretch only", "rate"),
        (["t stretch"], "none", "interval", "interval"),
        (["o stretch"], "rate", "none", "rate"),
        (["t seen", "o warp", "o stretch"], "not learned", "none", "neither"),
    ],
)
def test_verdicts(failing, timing, order, overall):
    results = invented(
        {"m": lambda task, c, _: 0.79 if f"{task.label} {c.kind}" in failing else 0.8}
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
        return None if (task.label, seed) == ("t", 3) else 1.0

    results = invented({"partial": partial, "whole": lambda *_: 0.1})
    row = by_model(results.to_dict())["partial"]
    assert (row["rate"], row["verdict"], row["interval"]["score"]) == (None, None, 1)
    rate_board = results.to_text().split("\n\n")[0]
    assert rate_board.index("whole") < rate_board.index("partial")


def test_a_control_is_not_ranked_but_its_failures_count():
    cards = [scorecard("m", lambda *_: 1.0), scorecard("c", lambda *_: None, control=True)]
    results = tgbench.Results([TIMING, ORDER], cards)
    assert list(by_model(results.to_dict())) == ["m"]
    assert {failure["model"] for failure in results.failures} == {"c"}


def test_no_label_makes_a_model_a_control():
    label = "length alone (control)"
    assert list(by_model(invented({label: lambda *_: 1.0}).to_dict())) == [label]


def test_rounding_error_does_not_fail_an_exact_pass():
    exact = 0.7 + 0.1
    assert exact < 0.8
    row = by_model(invented({"m": lambda *_: exact}).to_dict())["m"]
    assert (row["verdict"], row["unsure"], row["tasks"]["t"]["seeds_learned"]) == ("both", False, 5)
    # Each of these is rounded down before the mean is taken, which comes out just below the mark.
    thirds = invented({"m": lambda task, condition, seed: [14, 11, 11][seed] / 15}, seeds=3)
    assert by_model(thirds.to_dict())["m"]["verdict"] == "both"


def test_exactly_nine_tenths_of_a_score_are_kept():
    results = invented({"m": lambda task, condition, _: 2 / 3 if condition.kind == "seen" else 0.6})
    assert by_model(results.to_dict())["m"]["tasks"]["t"]["safe_stretches"] == [0.5, 2]


@pytest.mark.parametrize(
    ("score", "text"), [(0.7996, "0.7996"), (0.797, "0.797"), (0.794, "0.79"), (0.803, "0.80")]
)
def test_a_score_that_fails_is_never_printed_as_the_mark(score, text):
    printed = invented({"m": lambda *_: score}).to_text()
    assert set(re.findall(r"0\.\d\d+", printed)) == {text}


def test_the_mark_of_a_tie_claims_no_equality():
    results = invented({"a": lambda *_: 1.0, "b": lambda task, c, seed: float(seed)}, seeds=2)
    text = " ".join(results.to_text().split())
    assert "2= b 0.50" in text
    assert "= not told apart from the leader" in text
    assert "tied" not in text


def by_seed(task, condition, seed):
    return [0.9, 0.5, 0.1][seed]


def test_models_are_ranked_on_the_seeds_that_they_share():
    cards = [
        scorecard("many", by_seed, seeds=[0, 1, 2]),
        scorecard("copy", by_seed, seeds=[0]),
        scorecard("other", lambda *_: 0.7, seeds=[0, 1]),
    ]
    results = tgbench.Results([TIMING, ORDER], cards)
    rows = by_model(results.to_dict())
    assert [rows[name]["rate"]["rank"] for name in ("many", "copy", "other")] == [1, 1, 3]
    assert (rows["many"]["rate"]["score"], rows["many"]["rate"]["score_on_common_seeds"]) == (
        0.5,
        0.9,
    )
    assert "ranked on the common ones (0)" in " ".join(results.to_text().split())


def test_models_without_a_common_seed_get_no_rank():
    cards = [scorecard("a", by_seed, seeds=[0]), scorecard("b", by_seed, seeds=[1])]
    results = tgbench.Results([TIMING, ORDER], cards)
    assert [row["rate"]["rank"] for row in results.to_dict()["models"]] == [None, None]
    assert "no seed in common" in results.to_text()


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
    assert not_told_apart(leader, {"close": close}) == set()
    assert not_told_apart(leader, {"close": close, "equal": leader}) == {"close", "equal"}


def test_coverage_and_false_alarms_by_simulation():
    draws = np.random.default_rng(1).normal(0.6, 0.08, (4000, 2, 5))
    estimates = [[estimate(dict(enumerate(seeds))) for seeds in pair] for pair in draws.tolist()]
    assert np.mean([a.low <= 0.6 <= a.high for a, _ in estimates]) >= 0.9
    assert np.mean([not not_told_apart(a, {"b": b}) for a, b in estimates]) <= 0.07
