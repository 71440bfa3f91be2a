"""How other libraries' estimators are entered in a run."""

import numpy as np
import pytest
from aeon.classification import BaseClassifier
from aeon.classification.dictionary_based import BOSSEnsemble
from aeon.classification.distance_based import KNeighborsTimeSeriesClassifier as AeonNeighbours
from aeon.classification.feature_based import SummaryClassifier
from aeon.regression import DummyRegressor
from aeon.transformations.collection import Normalizer
from aeon.transformations.collection.channel_selection import RandomChannelSelector
from aeon.transformations.collection.feature_based import SevenNumberSummary
from aeon.transformations.collection.unequal_length import Resizer
from sklearn.base import clone
from sklearn.ensemble import VotingClassifier
from sklearn.experimental import enable_halving_search_cv  # noqa: F401
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, HalvingGridSearchCV, RandomizedSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from tslearn.neighbors import KNeighborsTimeSeriesClassifier as TslearnNeighbours
from tslearn.preprocessing import TimeSeriesResampler
from tslearn.svm import TimeSeriesSVC

import tgbench
from tgbench_models import DTWClassifier, Pad, Resample
from tgbench_models.plugin import tgbench_adapt

AS_IT_IS, TWICE, TWICE_JOINED = [""], ["+pad", "+resample"], ["+pad+joined", "+resample+joined"]


class Rising:
    """Tells whether the end of its one channel rises, and looks `span` frames back for that."""

    def __init__(self, span=1):
        self.span = span
        super().__init__()

    def _fit(self, X, y):
        assert np.shape(X)[1] == 1, "one channel only"
        return self

    def _predict(self, X):
        return (X[:, 0, -1] > X[:, 0, -1 - self.span]).astype(int)


class OneChannel(Rising, BaseClassifier):
    """aeon's default tags: one channel, and one length."""


class LikeSktime(Rising):
    """As sktime's classifiers, it has tags of its own, and none of scikit-learn's."""

    __module__ = "sktime.classification"
    fit, predict = Rising._fit, Rising._predict

    def get_tags(self):
        return {"capability:multivariate": False, "capability:unequal_length": False}

    def get_params(self, deep=True):
        return {"span": self.span}

    def set_params(self, **params):
        vars(self).update(params)
        return self


def ramps(seed):
    """Of unequal length. Only the second channel tells the class."""
    rng = np.random.default_rng(seed)
    y = np.resize(["down", "up"], 16)
    X = []
    for label in y:
        ramp = np.linspace(-1, 1, rng.integers(8, 14))
        X.append(np.column_stack([rng.normal(0, 0.1, len(ramp)), ramp if label == "up" else -ramp]))
    return X, y


def search(estimator, **grid):
    return GridSearchCV(estimator, grid, cv=2, error_score="raise")


def steps(first, last):
    return Pipeline([("first", first), ("last", last)])


LABELS = {
    "a table": (KNeighborsClassifier(), TWICE),
    "one length": (SummaryClassifier(), TWICE),
    "one channel": (BOSSEnsemble(), TWICE_JOINED),
    "search, any length": (search(AeonNeighbours(), n_neighbors=[1, 3]), AS_IT_IS),
    "search, one length": (search(SummaryClassifier()), TWICE),
    "search, one channel": (search(BOSSEnsemble(), min_window=[4, 8]), TWICE_JOINED),
    "search, tslearn": (search(TslearnNeighbours(), n_neighbors=[1, 3]), AS_IT_IS),
    "search, a value needs one length": (search(TimeSeriesSVC(), kernel=["gak", "rbf"]), TWICE),
    "search, a bad grid": (search(AeonNeighbours(), neighbours=[1]), AS_IT_IS),
    "search, a step takes one channel": (
        search(steps("passthrough", AeonNeighbours()), last=[AeonNeighbours(), BOSSEnsemble()]),
        TWICE_JOINED,
    ),
    "random search": (RandomizedSearchCV(AeonNeighbours(), {"n_neighbors": range(1, 4)}), AS_IT_IS),
    "pipeline, any length": (steps(Normalizer(), AeonNeighbours()), AS_IT_IS),
    "pipeline, one channel": (steps(Normalizer(), BOSSEnsemble()), TWICE_JOINED),
    "pipeline, resizes": (steps(Resizer(), BOSSEnsemble()), ["+joined"]),
    "pipeline, selects": (steps(RandomChannelSelector(0.1), BOSSEnsemble()), TWICE),
    "pipeline, tslearn": (steps(TimeSeriesResampler(8), TimeSeriesSVC(kernel="rbf")), AS_IT_IS),
    "pipeline, to a table": (steps(SevenNumberSummary(), KNeighborsClassifier()), AS_IT_IS),
    "pipeline, resamples": (steps(Resample(), BOSSEnsemble()), ["+joined"]),
}


@pytest.mark.parametrize(("estimator", "suffixes"), LABELS.values(), ids=LABELS)
def test_the_label_says_what_had_to_be_done(estimator, suffixes):
    assert list(tgbench_adapt(estimator)) == suffixes


@pytest.mark.parametrize(
    "estimator",
    [
        search(Ridge(), alpha=[1, 2]),
        search(DummyRegressor()),
        search(steps(Resample(), DummyRegressor())),
        search(DTWClassifier()),
        steps(Resample(), KNeighborsClassifier()),
    ],
    ids=["table regressor", "aeon regressor", "piped regressor", "built-in", "complete pipeline"],
)
def test_regressors_and_estimators_of_sequences_are_left_alone(estimator):
    assert tgbench_adapt(estimator) is None


LEARNERS = {
    "one channel": OneChannel(),
    "one channel, searched": search(OneChannel(), span=[1, 2]),
    "sktime, searched": search(LikeSktime(), span=[1, 2]),
    "aeon, searched": search(AeonNeighbours(distance="dtw"), n_neighbors=[1, 3]),
    "tslearn, searched": search(TslearnNeighbours(), n_neighbors=[1, 3]),
    "resampled, searched": search(
        steps(Resample(), OneChannel()), first=[Resample(6), Resample(8)], last__span=[1, 2]
    ),
    "resampled, swapped": search(steps(Resample(), OneChannel()), last=[OneChannel(2)]),
    "three steps, searched": search(
        make_pipeline(Pad(), Normalizer(), OneChannel()), pad__length=[8], onechannel__span=[1, 2]
    ),
    "a search in a pipeline": steps(Resample(), search(LikeSktime(), span=[1, 2])),
    "halving": HalvingGridSearchCV(
        steps(Resample(), OneChannel()),
        {"first__length": [6, 8]},
        resource="last__span",
        max_resources=3,
        cv=2,
    ),
}


@pytest.mark.parametrize("estimator", LEARNERS.values(), ids=LEARNERS)
def test_an_entry_learns_from_several_channels_of_unequal_length(estimator):
    *_, entry = tgbench_adapt(estimator).values()
    assert clone(entry).fit(*ramps(0)).score(*ramps(1)) == 1


def test_a_search_still_chooses_among_its_values():
    tuned = search(steps(Resample(), OneChannel()), last__span=[0, 2])
    fitted = tgbench_adapt(tuned)["+joined"].fit(*ramps(0))
    assert fitted.cv_results_["mean_test_score"].tolist() == [0.5, 1]
    assert tuned.param_grid == {"last__span": [0, 2]}


@pytest.mark.slow
def test_boss_learns_an_order_that_no_single_channel_shows():
    task = tgbench.load_task("order")
    X, y = task.train()
    entry = tgbench_adapt(BOSSEnsemble(max_ensemble_size=5, random_state=0))["+resample+joined"]
    entry.set_params(resample__length=48).fit(X[:96], y[:96])
    assert entry.score(*task.test(task.conditions[0])) > 0.85


@pytest.mark.slow
def test_a_model_that_needs_equal_lengths_is_entered_twice():
    models = {"table": KNeighborsClassifier(1), "aeon": "aeon.classification:DummyClassifier"}
    models["summary"] = SummaryClassifier(estimator=KNeighborsClassifier(1))
    models["chosen"] = make_pipeline(Resample(16), AeonNeighbours(distance="euclidean"))
    models["vote"] = VotingClassifier([("dtw", DTWClassifier())])
    results = tgbench.run(models=models, tasks="rhythm", seeds=1, out=None, jobs=1)
    scores = results.leaderboard().set_index("model")["rate"]
    assert results.failures == []
    assert sorted(scores.index) == [
        "aeon",
        "chosen",
        "summary+pad",
        "summary+resample",
        "table+pad",
        "table+resample",
        "vote",
    ]
    assert scores["chosen"] > 0.9
    assert scores["table+resample"] > 0.9 > 0.5 > scores["table+pad"]
