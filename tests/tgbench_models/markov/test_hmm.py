import itertools

import numpy as np
import pytest
from scipy.special import logsumexp
from scipy.stats import norm

import tgbench
from support import waves
from tgbench_models import HMMClassifier
from tgbench_models.markov import kernels, training

STATES, REACH = 4, 2


def random_chain(rng):
    shares = rng.random((STATES, 1 + REACH)) * training.allowed_moves(STATES, REACH)
    with np.errstate(divide="ignore"):
        log_moves = np.log(shares / shares.sum(axis=1, keepdims=True))
    return kernels.Chain(rng.normal(size=(STATES, 2)), rng.uniform(0.2, 2, (STATES, 2)), log_moves)


def every_path(chain, frames):
    """Each path's states and moves, and its log probability together with the frames."""
    densities = norm.logpdf(frames[:, None], chain.means, np.sqrt(chain.variances)).sum(axis=2)
    for moves in itertools.product(range(1 + REACH), repeat=len(frames) - 1):
        path = np.cumsum([0, *moves])
        if path[-1] < STATES:
            moving = sum(chain.log_moves[pair] for pair in zip(path[:-1], moves, strict=True))
            yield path, moves, moving + densities[np.arange(len(frames)), path].sum()


def enumerated_likelihood(chain, frames):
    return logsumexp([log_probability for _, _, log_probability in every_path(chain, frames)])


@pytest.mark.parametrize("scale", [1, 100], ids=["near", "so far that probabilities underflow"])
@pytest.mark.parametrize("length", [1, 2, 6])
def test_likelihoods_are_sums_over_every_path(length, scale):
    rng = np.random.default_rng(length)
    chain, frames = random_chain(rng), scale * rng.normal(size=(length, 2))
    expected = [enumerated_likelihood(chain, frames[: t + 1]) for t in range(length)]
    np.testing.assert_allclose(kernels.prefix_log_likelihoods(chain, frames), expected, rtol=1e-12)
    assert kernels.log_likelihood(chain, frames) == pytest.approx(expected[-1], rel=1e-12)


@pytest.mark.parametrize("length", [1, 2, 6])
def test_expectations_are_means_over_every_path(length):
    rng = np.random.default_rng(length)
    chain, frames = random_chain(rng), rng.normal(size=(length, 2))
    total = enumerated_likelihood(chain, frames)
    occupancy, counts = np.zeros((length, STATES)), np.zeros((STATES, 1 + REACH))
    for path, moves, log_probability in every_path(chain, frames):
        occupancy[np.arange(length), path] += np.exp(log_probability - total)
        for pair in zip(path[:-1], moves, strict=True):
            counts[pair] += np.exp(log_probability - total)
    found = kernels.expectations(chain, frames)
    assert found.log_likelihood == pytest.approx(total)
    np.testing.assert_allclose(found.occupancy, occupancy, atol=1e-12)
    np.testing.assert_allclose(found.moves, counts, atol=1e-12)


def test_a_classifier_gives_densities_in_the_units_of_its_input():
    rng = np.random.default_rng(0)
    X = [rng.normal(size=(8, 2)) * [1000, 0.1] + 5 for _ in range(4)]
    model = HMMClassifier(STATES, REACH, variance_floor=0.1).fit(X, [0, 0, 0, 1])
    query = X[0][:5]
    expected = []
    for means, variances, log_moves in model.chains_:
        raw = means * model.spread_ + model.centre_, variances * model.spread_**2, log_moves
        expected.append(enumerated_likelihood(kernels.Chain(*raw), query))
    np.testing.assert_allclose(model.log_likelihoods([query])[0], expected)
    joint = np.exp(expected) * [0.75, 0.25]
    np.testing.assert_allclose(model.predict_proba([query])[0], joint / joint.sum())
    np.testing.assert_allclose(model.predict_steps([query])[0][-1], joint / joint.sum())


def test_baum_welch_climbs_to_the_model_that_made_the_data():
    rng = np.random.default_rng(0)
    means, deviations = np.array([[0.0], [3], [-2]]), np.array([[0.5], [1], [0.3]])
    paths = [np.arange(3).repeat(rng.geometric([0.1, 0.25, 0.2])) for _ in range(200)]
    X = [rng.normal(means[path], deviations[path]) for path in paths]
    chain, climb = training.initial_chain(X, 3, 1, 0.01), []
    for _ in range(10):
        chain, log_likelihood = training.reestimate(chain, X, 0.01)
        climb.append(log_likelihood)
    assert np.diff(climb).min() > -1e-3
    np.testing.assert_allclose(chain.means, means, atol=0.1)
    np.testing.assert_allclose(np.sqrt(chain.variances), deviations, rtol=0.1)
    np.testing.assert_allclose(np.exp(chain.log_moves[:, 1]), [0.1, 0.25, 0], atol=0.04)


def test_items_of_one_frame_and_constant_channels_keep_the_floor():
    X = [[[0, 7]], [[1, 7]], [[1, 7], [1, 7]]]
    model = HMMClassifier(variance_floor=0.05).fit(X, ["low", "high", "high"])
    assert all((chain.variances == 0.05).all() for chain in model.chains_)
    assert model.predict([[[0, 7]], [[1, 7]] * 500]).tolist() == ["low", "high"]


def test_a_long_and_alien_item_has_probabilities():
    model = HMMClassifier(states=8).fit(*waves(8))
    alien = 1e4 * np.random.default_rng(0).normal(size=20_000)
    np.testing.assert_allclose(model.predict_steps([alien])[0].sum(axis=1), 1)


def test_it_learns_order_at_the_trained_tempos():
    task = tgbench.load_task("order", test_items=48)
    model = HMMClassifier().fit(*task.train(100))
    assert model.score(*task.test(task.condition("stretch 1"), 100)) > 0.9


def test_the_series_for_adding_logarithms_agrees_with_numpy():
    for a, b in itertools.product([-np.inf, -3.0, 0.0], [-np.inf, *np.linspace(-50, 50, 1001)]):
        assert kernels._log_add(a, b) == pytest.approx(np.logaddexp(a, b), rel=0, abs=1e-13)
