import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from tslearn.metrics import dtw, dtw_path

from tgbench_models import DTWClassifier, DTWRegressor, TemplateStretchClassifier


@pytest.mark.parametrize(("max_stretch", "label"), [(16, "near"), (2, "far")])
def test_templates_stretch_only_within_their_range(max_stretch, label):
    model = TemplateStretchClassifier(max_stretch)
    model.fit([np.zeros(10), np.ones(100)], ["near", "far"])
    assert model.predict([np.zeros(100)]).tolist() == [label]


@given(st.integers(1, 4), st.integers(2, 40), st.sampled_from([0, 1e6]), st.integers(0, 999))
def test_dtw_agrees_with_tslearn(channels, templates, offset, seed):
    rng = np.random.default_rng(seed)
    items = [rng.random((n, channels)) + offset for n in rng.integers(1, 9, templates + 3)]
    X, queries = items[:templates], items[templates:]
    expected = [[dtw(query, template) ** 2 for template in X] for query in queries]
    distances = DTWClassifier().fit(X, np.arange(templates)).distances(queries)
    np.testing.assert_allclose(distances, expected, rtol=1e-4, atol=1e-6)


@given(st.integers(1, 3), st.integers(2, 90), st.sampled_from([2, 5, 1000]), st.integers(0, 999))
def test_dtw_names_the_first_of_the_nearest_though_it_prunes(channels, templates, values, seed):
    """Few values make ties."""
    rng = np.random.default_rng(seed)
    lengths = rng.integers(1, 25, templates + 10)
    items = [rng.integers(-values // 2, values, (n, channels)).cumsum(axis=0) for n in lengths]
    model = DTWClassifier().fit(items[:templates], np.arange(templates))
    queries = items[-12:]
    assert model.predict(queries).tolist() == model.distances(queries).argmin(axis=1).tolist()


def test_the_dtw_regressor_follows_tslearns_path():
    template, target, query = np.random.default_rng(0).random((3, 12, 2))
    path = np.array(dtw_path(query, template)[0])
    expected = [target[path[path[:, 0] == t, 1]].mean(axis=0) for t in range(12)]
    np.testing.assert_allclose(
        DTWRegressor().fit([template], [target]).predict([query])[0], expected
    )
