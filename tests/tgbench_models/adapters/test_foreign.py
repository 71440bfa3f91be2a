import numpy as np
import pytest
from aeon.classification.distance_based import KNeighborsTimeSeriesClassifier as AeonNeighbours
from aeon.classification.feature_based import SummaryClassifier
from sklearn.model_selection import GridSearchCV
from tslearn.neighbors import KNeighborsTimeSeriesClassifier as TslearnNeighbours
from tslearn.svm import TimeSeriesSVC
from tslearn.utils import to_time_series_dataset

from tgbench_models import ForeignClassifier


def noise(lengths, seed):
    """Labels that follow no rule, so that any change of layout changes the predictions."""
    rng = np.random.default_rng(seed)
    return [rng.normal(size=(n, 3)) for n in rng.choice(lengths, 30)], rng.choice(
        ["a", "b", "c"], 30
    )


@pytest.mark.parametrize(
    ("model", "lengths", "layout"),
    [
        (AeonNeighbours(distance="dtw"), range(8, 14), lambda X: [x.T.copy() for x in X]),
        (SummaryClassifier(random_state=0), [9], lambda X: np.array(X).swapaxes(1, 2)),
        (TslearnNeighbours(1), range(8, 14), to_time_series_dataset),
    ],
    ids=["aeon-ragged", "aeon-equal", "tslearn"],
)
def test_adapted_classifiers_predict_as_when_called_directly(model, lengths, layout):
    (X, y), (queries, _) = noise(lengths, 0), noise(lengths, 1)
    adapted = ForeignClassifier(model).fit(X, y)
    model.fit(layout(X), y)
    labels = adapted.predict(queries).tolist()
    assert labels == model.predict(layout(queries)).tolist() and len(set(labels)) > 1
    np.testing.assert_array_equal(
        adapted.predict_proba(queries), model.predict_proba(layout(queries))
    )
    assert adapted.device_ == "cpu"


def test_an_svc_that_was_not_asked_for_probabilities_offers_none():
    svc = TimeSeriesSVC(kernel="linear")
    for model in (svc, GridSearchCV(svc, {"C": [1, 2]}, cv=2)):
        assert not hasattr(ForeignClassifier(model).fit(*noise([9], 0)), "predict_proba")
