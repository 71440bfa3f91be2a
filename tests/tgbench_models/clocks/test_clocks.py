"""The two clock models, and above all their clocks."""

import numpy as np
import pytest

import tgbench
from tgbench_models import OscillatorNetClassifier, TauNetClassifier

TASKS = ["rhythm", "laps", "equal-runs"]
LABELS = ["short-long", "long-short"]

both = pytest.mark.parametrize("cls", [TauNetClassifier, OscillatorNetClassifier])


def tunes(stretch):
    """Two tunes that differ only in rhythm, and are no task's."""
    notes = np.eye(4)[[0, 1, 2, 3, 1, 0, 2]]
    rhythms = np.array([[5, 5, 10, 5, 10, 5, 5], [5, 10, 5, 10, 5, 5, 5]])
    return [tgbench.render(notes, stretch * rhythm) for rhythm in rhythms]


def final_rates(model, X):
    return np.array([rates[-1] for rates in model.rates(X)])


def slope(model, task, seed):
    """The regression of the clock's log speed at an item's last frame on the item's log tempo,
    over every item at every stretch."""
    tempos, speeds = [], []
    for condition in task.conditions:
        X, _ = task.test(condition, seed)
        tempos += [1 / condition.stretch] * len(X)
        speeds += list(final_rates(model, X))
    return np.polyfit(np.log(tempos), np.log(speeds), 1)[0]


@pytest.mark.slow
@pytest.mark.parametrize("name", TASKS)
@both
def test_the_clock_follows_the_tempo_and_recognition_the_clock(cls, name):
    task = tgbench.load_task(name, test_items=48)
    model = cls(random_state=0).fit(*task.train(0))
    assert 0.8 <= slope(model, task, 0) <= 1.2
    unseen = [task.test(task.condition(f"stretch {stretch}"), 0) for stretch in (0.5, 4)]
    accuracy, chance = np.mean([model.score(*items) for items in unseen]), 1 / len(model.classes_)
    assert (accuracy - chance) / (1 - chance) >= 0.7


@pytest.mark.parametrize("stretch", [0.6, 1, 2.2, 5.4])
@both
def test_one_tempo_in_training_serves_for_others(cls, stretch):
    model = cls(random_state=0).fit(tunes(1), LABELS)
    assert model.predict(tunes(stretch)).tolist() == LABELS
    np.testing.assert_allclose(final_rates(model, tunes(stretch)), 1 / stretch, rtol=0.1)


@both
def test_a_tune_is_found_in_a_context(cls):
    model = cls(random_state=0).fit(tunes(1), LABELS)
    context = tgbench.render(np.eye(4)[[3, 2, 3]], [15, 15, 15])
    X = [np.concatenate([context, tune, context]) for tune in tunes(3)]
    assert model.predict(X).tolist() == LABELS


@pytest.mark.parametrize("stretch", [0.8, 1.25])
def test_it_is_the_error_that_moves_a_time_constant(stretch):
    """With one start there is nothing to choose among."""
    wave = np.sin(np.linspace(0, 12, 80))
    query = [tgbench.resample(wave[:, None], round(80 * stretch))]
    adapting = TauNetClassifier(starts=1, random_state=0).fit([wave], [0])
    rigid = TauNetClassifier(starts=1, adaptation=1e-9, random_state=0).fit([wave], [0])
    assert final_rates(adapting, query) == pytest.approx(1 / stretch, rel=0.03)
    assert final_rates(rigid, query) == pytest.approx(1)


def test_a_time_constant_follows_a_tempo_that_changes_within_the_item():
    model = TauNetClassifier(starts=1, random_state=0).fit([np.sin(np.linspace(0, 30, 200))], [0])
    steps = np.geomspace(1, 0.7, 238)
    (rates,) = model.rates([np.sin(30 / 199 * (steps.cumsum() - 1))])
    np.testing.assert_allclose(rates[40:], steps[40:], rtol=0.15)


def test_training_averages_away_the_noise_of_single_items():
    rng = np.random.default_rng(0)
    clean = np.sin(np.linspace(0, 9, 64))
    X = [clean + rng.normal(0, 0.2, 64) for _ in range(30)]
    model = TauNetClassifier(templates=1, random_state=0).fit(X, [0] * 30)
    ((net,),) = model.nets_
    learned = (net.weights * model.unit_ + model.centre_).ravel()
    assert np.diff(learned, 2).std() < 0.4 * np.diff(X[0], 2).std()
    assert np.corrcoef(learned, clean)[0, 1] > 0.95


@both
def test_a_class_of_two_tunes_gets_a_net_for_each(cls):
    X = [*tunes(1), tunes(1)[0][::-1]]
    model = cls(random_state=0).fit(X, ["either", "either", "backwards"])
    assert [len(nets) for nets in model.nets_] == [1, 2]


@both
def test_neither_the_clock_nor_the_answer_looks_ahead(cls):
    model = cls(random_state=0).fit(tunes(1), LABELS)
    frames = tunes(2)[0]
    (rates,), (steps,) = model.rates([frames]), model.predict_steps([frames])
    prefixes = [frames[: t + 1] for t in range(len(frames))]
    np.testing.assert_array_equal(final_rates(model, prefixes), rates)
    np.testing.assert_array_equal([early[-1] for early in model.predict_steps(prefixes)], steps)


@pytest.mark.parametrize("params", [{}, {"hidden": 1}, {"adaptation": 1e6}, {"tolerance": 1e-9}])
@both
def test_degenerate_items_have_finite_answers(cls, params):
    model = cls(random_state=0, **params).fit([[3.0], [3.0, 3.0], [3.0, 4.0, 3.0]], [0, 1, 2])
    X = [[3.0], np.full(300, 3.0), [1e200, -1e200, 0], np.tile([3.0, 4.0], 200)]
    np.testing.assert_allclose(model.predict_proba(X).sum(axis=1), 1)
    rates = np.concatenate(model.rates(X))
    assert np.isfinite(rates).all() and rates.min() > 0
