import threading
from pathlib import Path

import numpy as np
import pytest
import soundfile
from recordings import RATE, gaits, noise, notes, probe, routes, row
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import BaggingClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

import tgbench
from support import cli_json, records, write
from tgbench.models.trained import is_fitted
from tgbench_models import DTWClassifier, Pad

HEARS_PITCH = """
import threading
import numpy as np

lock = threading.Lock()  # which no pickle can hold

def predict(X, sample_rate):
    answers = []
    for wave in X:
        assert wave.ndim == 1 and wave.dtype == np.float32
        first = wave[: len(wave) // 2]
        hertz = np.abs(np.fft.rfft(first, sample_rate)).argmax()
        answers.append("rise" if 550 < hertz < 650 else "fall" if 840 < hertz < 960 else "other")
    return answers
"""


def brief_only():
    def predict(X):
        """Right, but for items of over 250 frames."""
        first = ["high first" if x.argmax() < x.argmin() else "low first" for x in X]
        return [each if len(x) <= 250 else "too long" for each, x in zip(first, X, strict=True)]

    return predict


@pytest.mark.slow
def test_a_function_is_tested_as_it_is_on_all_the_items(no_page):
    results = probe(brief_only(), *routes(), out="out", seeds=3)
    own, said = row(results), " ".join(results.findings())
    assert (own["safe_stretches"], own["test_items"], own["seeds"]) == ([0.25, 2], 90, 1)
    assert "predict on data: safe from 4 times faster to 2 times slower" in said
    assert "is not tested, since that takes training" in said
    assert tgbench.load_results("out").to_dict() == results.to_dict()


def test_a_function_that_cannot_be_pickled_runs_in_this_process(caplog):
    lock, inner = threading.Lock(), brief_only()

    def predict(X):
        with lock:
            return inner(X)

    np.random.seed(1)
    assert row(probe(predict, *routes()))["safe_stretches"] == [0.25, 2]
    assert np.random.random() == np.random.RandomState(1).random()
    assert "runs in this process" in caplog.text
    assert "AttributeError" in probe(lambda X: lock.missing, *routes(8)).failures[0]["error"]


class Plain:
    def __init__(self, width=3):
        self.width, self.means = width, None

    def fit(self, X, y):
        self.means = [x.mean() for x in X]
        return self

    def predict(self, X): ...


class Private(Plain):
    def fit(self, X, y):
        self._means = [x.mean() for x in X]
        return self


class Wrapping:
    def __init__(self):
        self.inner = DTWClassifier()

    def fit(self, X, y):
        self.inner.fit(X, y)
        return self

    def predict(self, X): ...


def test_settings_and_fitted_parameters_are_no_sign_of_a_fit():
    fitted = KNeighborsClassifier(1).fit([[0], [1]], [0, 1])
    assert not is_fitted(BaggingClassifier(fitted))
    assert not is_fitted(LinearDiscriminantAnalysis().set_output(transform="pandas"))


@pytest.mark.parametrize(
    "make",
    [Plain, Private, Wrapping, DTWClassifier, lambda: make_pipeline(Pad(), KNeighborsClassifier())],
)
def test_a_fitted_estimator_is_not_refitted_unasked(make):
    X, y = routes(12)
    assert not is_fitted(make())
    with pytest.raises(tgbench.InputError, match=r"already fitted.*trained=True.*trained=False"):
        probe(make().fit(X, y), X, y)


@pytest.mark.slow
def test_a_poor_model_keeps_its_poor_score_until_it_is_refitted():
    X, y = routes()
    poor = DTWClassifier().fit(X[:10], np.roll(y[:10], 1))
    as_it_is = row(probe(poor, X, y, trained=True))
    assert (as_it_is["seen"], as_it_is["safe_stretches"]) == (0, None)
    refitted = probe(poor, X, y, trained=False)
    assert row(refitted)["seen"] == 1
    assert "were fitted on data" in " ".join(refitted.findings())


@pytest.mark.slow
def test_a_model_of_one_length_is_judged_with_the_window_kept():
    X, y = gaits(180)
    table = np.array(X)[:, :, 0]
    fitted = KNeighborsClassifier(1).fit(table[:90], y[:90])
    results = probe({"model": fitted, "method": fitted.predict}, table[90:], y[90:], trained=True)
    assert results.failures == []
    assert row(results, "model") == row(results, "method")
    assert row(results, "model")["safe_stretches"][1] < 2
    assert "fails on items of other lengths than 64 frames" in results.findings()[0]
    assert "is expecting 64 features" in results.findings()[0]


@pytest.mark.slow
def test_a_fitted_classifier_of_aeon_gets_its_own_layout():
    from aeon.classification.distance_based import KNeighborsTimeSeriesClassifier

    X, y = gaits(60)
    model = KNeighborsTimeSeriesClassifier(distance="euclidean")
    assert not is_fitted(model)
    model.fit(np.array(X[:30]).swapaxes(1, 2), y[:30])
    assert row(probe(model, X[30:], y[30:], trained=True))["seen"] == 1


@pytest.mark.slow
def test_answers_outside_the_classes_are_wrong_and_numbers_match_text():
    X, y = routes()

    def predict(X):
        return [int(x.argmax() < x.argmin()) if len(x) % 4 else None for x in X]

    results = probe(predict, X, np.where(y == "high first", "1", "0"))
    share = np.mean([len(x) % 4 == 0 for x in X])
    assert results.failures == []
    assert row(results)["outside_classes"] == pytest.approx(share)
    assert row(results)["seen"] == pytest.approx(1 - 2 * share)
    assert "are none of your classes, such as None" in results.findings()[0]


@pytest.mark.slow
def test_the_workers_share_the_items_and_change_no_answer(no_page):
    source = """
    import os, numpy as np
    def predict(X):
        open(f"{os.getppid()}.worker", "w").close()
        return np.random.choice(["high first", "low first"], len(X))
    """
    write("model.py", source)
    both = probe("model.py:predict", *routes(), jobs=2, out="out")
    assert len(list(Path().glob("*.worker"))) == 2
    assert probe("model.py:predict", *routes()).to_dict() == both.to_dict()
    with np.load(records("out")[0]) as record:
        assert np.bincount(record["item"]).tolist() == [len(row(both)["conditions"])] * 90


@pytest.mark.slow
def test_a_trained_models_fault_is_a_failure():
    models = {
        "ZeroDivisionError": lambda X: 1 / 0,
        "returned 1 answers for 8 items": lambda X: ["a"],
        "Return the likeliest label": lambda X: np.ones((len(X), 2)),
        "it takes sound": lambda X, sample_rate: [],
        "That was at 4 times faster": lambda X: [str(x[35, 0]) for x in X],
    }
    failures = probe(models, *routes(8)).failures
    assert [each["model"] in each["error"] for each in failures] == [True] * 5


@pytest.mark.parametrize(
    ("models", "options", "message"),
    [
        (DTWClassifier(), {"trained": True}, "is not trained"),
        ([len, DTWClassifier()], {}, "probe them apart"),
        ("model.py", {}, "If it is a function, model.py:predict"),
        (object(), {}, "no classifier"),
        (len, {"cue": "rythm"}, "Did you mean 'rhythm'"),
        (len, {"trained": "yes"}, "True or False"),
        (len, {"trained": False}, "no fit method"),
    ],
)
def test_bad_requests_are_refused(models, options, message):
    with pytest.raises(tgbench.InputError, match=message):
        probe(models, *routes(12), **options)


@pytest.mark.slow
def test_a_function_gets_a_folder_of_sound_as_waveforms_at_their_pitch():
    for number, (wave, label) in enumerate(zip(*notes(40), strict=True)):
        Path("notes", label).mkdir(parents=True, exist_ok=True)
        soundfile.write(f"notes/{label}/{number}.wav", wave, RATE)
    write("ear.py", HEARS_PITCH)
    found = cli_json("probe", "notes", "-m", "ear.py:predict", "--cue", "order", "--jobs", 1)
    own = found["models"][0]["tasks"]["notes"]
    assert own["safe_stretches"] == [0.25, 4]
    assert own["conditions"]["0.5 and back"] == own["conditions"]["2 and back"] == 1
    assert tgbench.load_results("results/probe").to_dict() == found


class Pitches:
    """Rigid templates of the loudest frequency in each tenth of a sound."""

    def fit(self, X, y):
        self.model = KNeighborsClassifier(1).fit(self.features(X), y)

    def predict(self, X):
        return self.model.predict(self.features(X))

    def features(self, X):
        parts = [np.array_split(wave[:, 0], 10) for wave in X]
        return [[np.abs(np.fft.rfft(part, 512)).argmax() for part in own] for own in parts]


@pytest.mark.slow
def test_a_model_can_be_fitted_on_waveforms():
    results = probe(Pitches, *notes(90, seconds=(0.7, 0.7)), sample_rate=RATE)
    assert row(results)["safe_stretches_if_whole"] == [0.25, 4]
    assert row(results, task="data-timing")["verdict"] == "rate"


@pytest.mark.slow
def test_a_folder_opens_after_probes_of_both_kinds(no_page, caplog):
    probe("dtw", *routes(), out="out")
    latest = probe(brief_only(), *routes(), out="out")
    assert row(tgbench.load_results("out"), "predict") == row(latest)
    assert "dtw is left out on data" in caplog.text
    with caplog.at_level("INFO"):
        assert row(probe(brief_only(), *routes(), out="out", reuse=True)) == row(latest)
    assert "stored answers are reused" in caplog.text


@pytest.mark.slow
def test_a_table_of_several_channels_is_not_flattened_by_guess():
    X, y = gaits(8)
    cube = np.tile(np.array(X).swapaxes(1, 2), (1, 2, 1))
    fitted = KNeighborsClassifier(1).fit(cube.reshape(8, -1), y)
    (failure,) = probe(fitted, cube, y, trained=True, channels_first=True).failures
    assert "flattens the items as in training" in failure["error"]


@pytest.mark.slow
def test_a_padded_array_comes_back_at_least_as_wide():
    X, y = routes(8)
    table = np.array([np.pad(x[:, 0], (0, 500 - len(x)), constant_values=np.nan) for x in X])
    results = probe(lambda X: ["high first"] * len(X.reshape(-1, 500)), table, y)
    assert results.failures == []


@pytest.mark.slow
def test_a_cue_that_is_given_later_reaches_the_stored_results(no_page):
    probe(brief_only(), *noise(40), out="out")
    told = probe(brief_only(), *noise(40), out="out", cue="order", reuse=True)
    assert tgbench.load_results("out").findings() == told.findings()


@pytest.mark.slow
def test_more_items_do_not_turn_one_step_into_a_safe_range():
    def predict(X):
        return ["jog" if np.abs(np.diff(x[:, 0])).mean() > 0.2 else "walk" for x in X]

    results = probe(predict, *gaits())
    assert row(results)["surely_safe_stretches"] == [0.71, 1]
    assert results.findings()[0].startswith("predict on data: not safe")


@pytest.mark.slow
def test_a_score_below_chance_and_a_single_group_are_pointed_out():
    X, y = routes()
    assert "is below chance" in probe(brief_only(), X, np.roll(y, 1)).findings()[0]
    assert "all of one group" in probe(brief_only(), X, y, groups=[0] * 90).findings()[0]


@pytest.mark.slow
def test_two_speakers_get_an_answer_unless_each_is_a_class():
    X, y = routes()
    results = probe(brief_only(), X, y, groups=np.arange(90) // 45)
    assert row(results)["safe_stretches"] == [0.25, 2]
    assert "of only two groups" in results.findings()[0]
    assert row(probe(brief_only(), X, y, groups=y))["safe_stretches"] is None
    copies = probe(brief_only(), X[:4] * 30, np.tile(y[:4], 30), groups=[0, 0, 1, 1] * 30)
    assert row(copies)["safe_stretches"] is None


@pytest.mark.slow
def test_the_tempos_can_be_added_to_and_a_trained_model_gets_no_board():
    results = probe(brief_only(), *routes(), stretches=[1.25, 0.9, 1, 2.2])
    assert "safe from 4 times faster to 2.2 times slower" in results.findings()[0]
    assert "1.11 times faster" in results.to_text()
    assert results.to_dict()["models"][0]["interval"] is None
    assert "verdict" not in probe(brief_only(), *routes()).to_text()


@pytest.mark.parametrize("stretches", [[5], [0], ["2"], [float("nan")], np.arange(1, 4, 0.1)])
def test_tempos_that_cannot_be_tested_are_refused(stretches):
    with pytest.raises(tgbench.InputError, match="stretch"):
        probe(brief_only(), *routes(), stretches=stretches)


@pytest.mark.slow
def test_sound_without_a_sample_rate_is_pointed_out():
    def said(X, y):
        return " ".join(probe(lambda X: [y[0]] * len(X), X, y).findings())

    assert "pass sample_rate" in said(*notes(30, (0.1, 0.15)))
    assert "sample_rate" not in said(*routes())
