"""The compiled kernels against independent implementations."""

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from tgbench_models import (
    ElmanClassifier,
    ElmanRegressor,
    ModifiedElmanClassifier,
    ModifiedElmanRegressor,
    RBPTTClassifier,
    RBPTTRegressor,
)
from tgbench_models.paper_nets import optimisers

sizes, seeds = st.integers(1, 4), st.integers(0, 999)


def ragged(rng, *widths):
    lengths = rng.integers(1, 9, 3)
    return [[rng.random((length, width)) for length in lengths] for width in widths]


@given(sizes, st.integers(1, 20), sizes, sizes, seeds)
def test_elman_steps_agree_with_autograd(inputs, hidden, outputs, contexts, seed):
    X, y = ragged(np.random.default_rng(seed), inputs, outputs)
    plain = {"anneal": False, "shuffle": False, "scale": False, "warm_start": True}
    net = ElmanRegressor(hidden, contexts, max_iter=3, init_range=0.5, random_state=seed, **plain)
    net.fit(X, y)
    W, V = (
        torch.tensor(w, dtype=float, requires_grad=True)
        for w in (net.hidden_weights_, net.output_weights_)
    )
    one, optimiser = torch.ones(1), torch.optim.SGD([W, V], net.learning_rate)
    for frames, targets in zip(X, y, strict=True):
        context = torch.zeros(contexts * hidden)
        for frame, target in zip(torch.tensor(frames), torch.tensor(targets), strict=True):
            h = torch.tanh(torch.cat([one, frame, context]) @ W / 2)
            optimiser.zero_grad()
            ((torch.tanh(V @ torch.cat([one, h]) / 2) - target).square().sum() / 2).backward()
            optimiser.step()
            context = torch.cat([h.detach(), context])[: len(context)]
    net.fit(X, y)
    np.testing.assert_allclose(net.hidden_weights_, W.detach(), atol=2e-5)
    np.testing.assert_allclose(net.output_weights_, V.detach(), atol=2e-5)


def test_elman_units_are_tanh_over_their_whole_range():
    net = ElmanRegressor(1, max_iter=1, scale=False).fit([[0.0]], [[0.0]])
    net.hidden_weights_[:, 0] = [0, 1, 0]  # the bias, the input and the context
    drive = np.concatenate([np.linspace(-20, 20, 100_001), [1e30, 1e30, -1e30]])
    states = net.hidden_states([drive])[0][:, 0]
    np.testing.assert_allclose(states, np.tanh(drive / 2), atol=1e-6, rtol=0)
    assert np.abs(states).max() <= 1


def test_a_huge_query_spoils_no_other():
    X, y = ragged(np.random.default_rng(0), 2, 1)
    net = ElmanRegressor(4, max_iter=30, random_state=0).fit(X, y)
    assert np.array_equal(net.predict([X[0] * 1e60, X[1]])[1], net.predict([X[1]])[0])


def test_growing_an_elman_net_keeps_its_outputs():
    X, y = ragged(np.random.default_rng(0), 2, 1)
    net = ElmanRegressor(6, contexts=2, max_iter=30, warm_start=True, random_state=0).fit(X, y)
    before = np.concatenate(net.predict(X))
    net.set_params(hidden=10, max_iter=1, learning_rate=1e-12).fit(X, y)
    assert net.hidden_states(X)[0].shape[1] == 10
    np.testing.assert_allclose(np.concatenate(net.predict(X)), before, atol=1e-5)


def test_units_that_are_added_learn():
    X, y = ragged(np.random.default_rng(0), 2, 1)
    net = ElmanRegressor(2, max_iter=30, warm_start=True, random_state=0).fit(X, y)
    net.set_params(hidden=4).fit(X, y)
    assert net.output_weights_[0, -2:].all()
    assert net.hidden_weights_[1:3, -2:].all()


@pytest.mark.parametrize(("optimizer", "tolerance"), [("adam", 1e-4), ("cg", 1e-6)])
@given(sizes, st.integers(1, 12), sizes, st.sampled_from([(), (2,), (-2, -1, 0, 1, 2)]), seeds)
def test_rbptt_gradient_agrees_with_autograd(
    optimizer, tolerance, inputs, hidden, outputs, window, seed
):
    X, y = ragged(np.random.default_rng(seed), inputs, outputs)
    net = RBPTTRegressor(hidden, window, optimizer, max_iter=1, scale=False, random_state=seed)
    loss, gradient = net.fit(X, y).objective(X, y)(net.weights_)
    flat, width = torch.tensor(net.weights_, dtype=float, requires_grad=True), net.n_outputs_
    W, bias, R, V, c = flat.split([inputs * hidden, hidden, hidden**2, hidden * width, width])
    expected = 0
    for frames, targets in zip(X, y, strict=True):
        h = torch.full((hidden,), 0.5, dtype=float)
        for t, frame in enumerate(torch.tensor(frames)):
            h = torch.sigmoid(frame @ W.view(inputs, hidden) + h @ R.view(hidden, hidden) + bias)
            near = [frames[t + k] if 0 <= t + k < len(frames) else np.zeros(inputs) for k in window]
            wanted = torch.tensor(np.concatenate([targets[t], *near]))
            expected += (torch.sigmoid(h @ V.view(hidden, width) + c) - wanted).square().sum()
    expected.backward()
    assert loss == pytest.approx(expected.item(), rel=tolerance)
    np.testing.assert_allclose(gradient, flat.grad, atol=tolerance * (1 + np.abs(gradient).max()))


@given(st.integers(1, 20), st.integers(1, 100), st.integers(1, 40), st.integers(1, 14), seeds)
def test_rbptt_gradient_is_the_same_in_single_and_double_precision(
    inputs, hidden, outputs, items, seed
):
    """Single precision has matrix products of its own, whose tiles these sizes do not fill."""
    rng = np.random.default_rng(seed)
    lengths = rng.integers(1, 6, items)
    X, y = ([rng.random((length, width)) for length in lengths] for width in (inputs, outputs))
    weights = rng.uniform(-0.2, 0.2, (inputs + 1 + hidden) * hidden + (hidden + 1) * outputs)
    loss, gradient = RBPTTRegressor(hidden).objective(X, y)(weights.astype(np.float32))
    exact_loss, exact = RBPTTRegressor(hidden, optimizer="cg").objective(X, y)(weights)
    assert loss == pytest.approx(exact_loss, rel=1e-4)
    np.testing.assert_allclose(gradient, exact, atol=1e-5 * (1 + np.abs(exact).max()))


@pytest.mark.parametrize("optimizer", ["adam", "cg"])
def test_each_optimiser_learns_to_remember(optimizer):
    X = list(np.random.default_rng(0).integers(2, size=(12, 8, 1)))
    y = [np.pad(x[:-2], ((2, 0), (0, 0))) for x in X]
    net = RBPTTRegressor(8, optimizer=optimizer, max_iter=500, random_state=0)
    assert net.fit(X, y).score(X, y) > 0.95


def test_conjugate_gradient_goes_on_while_its_small_gains_add_up():
    def gentle_slope(weights):
        return 1e-5 * weights[0], np.array([1e-5])

    def steps(tol):
        return len(optimisers.conjugate_gradient(gentle_slope, np.zeros(1), 200, tol, None)) - 1

    assert (steps(1e-4), steps(1e-3)) == (200, optimisers.PATIENCE)


def test_rbptt_goes_on_from_its_weights_with_the_other_optimiser():
    X, y = ragged(np.random.default_rng(0), 2, 1)
    net = RBPTTRegressor(4, optimizer="cg", max_iter=20, warm_start=True, random_state=0)
    reached = net.fit(X, y).loss_curve_[-1]
    net.set_params(optimizer="adam").fit(X, y)
    assert net.loss_curve_[0] == pytest.approx(reached, rel=1e-3)
    with pytest.raises(ValueError, match="sizes of the layers"):
        net.set_params(hidden=5).fit(X, y)


def test_rbptt_starts_again_only_if_it_does_not_fit():
    X = [[1, 0, 0, 0], [1, 1, 1, 0]]
    net = RBPTTClassifier(8, max_iter=300, random_state=0)
    assert net.fit(X, ["short", "long"]).n_starts_ == 1
    assert net.fit([X[0], X[0]], ["one", "other"]).n_starts_ == 2


def test_rbptt_keeps_the_best_of_its_starts():
    X, y = ragged(np.random.default_rng(0), 2, 1)
    nets = [RBPTTRegressor(3, max_iter=1, n_init=n, random_state=0).fit(X, y) for n in range(1, 9)]
    losses = [net.loss_curve_.min() for net in nets]
    assert losses == sorted(losses, reverse=True)
    assert losses[-1] < losses[0]
    assert nets[-1].score(X, y) > nets[0].score(X, y)


def test_a_large_training_set_gets_one_start():
    X = [np.ones(6000), np.ones(6000)]
    assert RBPTTClassifier(2, max_iter=1).fit(X, ["one", "other"]).n_starts_ == 1
    with pytest.raises(ValueError, match="n_init"):
        RBPTTClassifier(n_init="many").check_params()


@pytest.mark.parametrize(
    ("cls", "defaults"),
    [
        (ElmanRegressor, {"contexts": 1, "learning_rate": 0.1}),
        (ModifiedElmanClassifier, {"contexts": 3, "learning_rate": 0.01}),
        (ModifiedElmanRegressor, {"contexts": 3, "learning_rate": 0.1}),
        (RBPTTRegressor, {"learning_rate": 0.04}),
    ],
)
def test_a_variant_takes_positional_arguments_and_keeps_its_own_defaults(cls, defaults):
    assert cls(8).get_params().items() >= {"hidden": 8, **defaults}.items()


def test_outputs_that_are_all_off_give_equal_probabilities():
    net = ElmanClassifier(2, max_iter=1).fit([[0, 1], [1, 0]], ["a", "b"])
    net.output_weights_[:, 0] = -1000
    assert net.predict_proba([[0, 1]]).tolist() == [[0.5, 0.5]]
