import json
from pathlib import Path

import numpy as np
import pytest
from sklearn.base import BaseEstimator

import tgbench
from support import by_model, cli, waves
from tgbench.probing.splitting import Pool


def probe(models, X, y, **options):
    return tgbench.probe(models, X, y, seeds=1, out=None, jobs=1, **options)


def test_the_command_says_in_words_what_each_model_does():
    X, y = waves()
    rows = [f"{i},{c},{v}" for i, c in enumerate(y) for v in X[i].ravel()]
    Path("bumps.csv").write_text("\n".join(["id,label,x", *rows]))
    models = ["-m", "template-stretch", "-m", "sklearn.neighbors:KNeighborsClassifier"]
    text = " ".join(cli("probe", "bumps.csv", *models, "--seeds", 1, "--out", "out").stdout.split())
    assert "template-stretch on bumps: safe from 4 times faster to 4 times slower" in text
    assert "template-stretch on bumps-timing: notices rhythm" in text
    assert text.index("Length alone scores") < text.index("Rate invariance")
    saved = json.loads(Path("out/leaderboard.json").read_text())
    assert by_model(saved)["KNeighborsClassifier+pad"]["tasks"]["bumps"]["safe_stretches"][1] < 4
    assert "safe from 4 times faster" in Path("out/report.html").read_text()
    assert tgbench.load_results("out").to_dict() == saved


def test_the_twins_classes_hold_the_very_same_frames():
    data = waves(4)
    twin = tgbench.TimingTwin(name="t", description="", split=lambda _: tgbench.Split(data, data))
    (first, second, *_), labels = twin.train()
    assert labels[0] != labels[1]
    assert not np.array_equal(first, second)
    assert np.array_equal(np.sort(first, axis=0), np.sort(second, axis=0))


@pytest.mark.slow
def test_channels_may_come_first():
    X, y = waves(12, frames=(20, 21))
    cube = np.concatenate([X, np.square(X)], axis=2)
    assert probe("dtw", cube.swapaxes(1, 2).copy(), y, channels_first=True).scores.equals(
        probe("dtw", cube, y).scores
    )


@pytest.mark.slow
def test_a_second_probe_neither_mixes_with_the_first_nor_loses_its_report(caplog):
    tgbench.probe("dtw", *waves(12), seeds=2, jobs=1, out="out")
    first = {name: Path("out", name).read_bytes() for name in ("report.html", "leaderboard.json")}
    latest = tgbench.probe("dtw", *waves(14), seeds=1, jobs=1, out="out")
    assert tgbench.load_results("out").scores.equals(latest.scores)
    (kept,) = Path("out/earlier").iterdir()
    assert {name: (kept / name).read_bytes() for name in first} == first
    assert str(kept) in caplog.text


def verdict(results):
    (row,) = results.to_dict()["models"]
    return row["verdict"], row["reason"]


def test_too_few_items_are_inconclusive():
    assert verdict(probe("dtw", *waves(12))) == (
        "inconclusive",
        "data: there are only 4 test items, and a verdict needs 30",
    )


class Roughness(BaseEstimator):
    def fit(self, X, y):
        self.classes_ = np.unique(y)
        return self

    def predict(self, X):
        return self.classes_[[int(np.abs(np.diff(x, axis=0)).mean() > 1.5) for x in X]]


def test_a_drop_that_interpolation_explains_is_inconclusive():
    y = np.arange(120) % 2
    X = [(-1.0) ** np.arange(60) * label for label in y]
    word, reason = verdict(probe(Roughness(), X, y))
    assert word == "inconclusive"
    assert "half-sample shift, takes the score from 1.00 to 0.00" in reason


@pytest.mark.slow
def test_a_drop_that_length_explains_is_inconclusive():
    y = np.arange(120) % 2
    X = [np.ones(40 + 40 * label) for label in y]
    reason = verdict(probe(tgbench.audit.CALIBRATION_MODELS["padded neighbour"], X, y))[1]
    assert "length alone scores 1.00" in reason


class KnowsSpeakers(BaseEstimator):
    def fit(self, X, y):
        self.speakers_, self.label_ = {x[0, 0] for x in X}, y[0]
        return self

    def predict(self, X):
        assert not self.speakers_ & {x[0, 0] for x in X}, "a speaker is on both sides"
        return [self.label_] * len(X)


@pytest.mark.slow
def test_a_group_stays_on_one_side():
    speakers, y = np.arange(48) // 8, np.arange(48) % 2
    X = [np.full(12, float(speaker)) for speaker in speakers]
    assert probe(KnowsSpeakers(), X, y, groups=speakers).failures == []
    assert "both sides" in probe(KnowsSpeakers(), X, y).failures[0]["error"]


@pytest.mark.parametrize("labels", [np.arange(72) % 3, np.arange(72) // 24], ids=["mixed", "pure"])
def test_each_seed_holds_out_a_third_of_the_groups_with_every_class(labels):
    speakers = np.arange(72) // 8
    X = [np.full((12, 1), float(speaker)) for speaker in speakers]
    pool = Pool.of(tgbench.Labelled(X, labels, [""] * 72, speakers), None)
    held_out = set()
    for seed in range(4):
        (train, _), (test, tested) = pool.split(seed)
        speaking = frozenset(x[0, 0] for x in test)
        assert not speaking & {x[0, 0] for x in train}
        assert np.bincount(tested).min() >= 7
        assert len(test) == 24
        held_out.add(speaking)
    assert len(held_out) > 1


@pytest.mark.parametrize(
    ("X", "y", "options", "message"),
    [
        (np.ones((4, 9)), [0, 0, 0, 0], {}, "two classes"),
        (np.ones((4, 9)), [0, 0, 0, 1], {}, r"X\[3\]: it is the only item of class 1"),
        (np.ones((4, 3)), [0, 0, 1, 1], {}, "has 3 frames"),
        (np.ones((4, 9)), [0, 1], {}, "4 items"),
        (np.ones((4, 9)), [0, 0, 1, 1], {"timout": 1}, "Did you mean 'timeout'"),
        (np.ones((4, 9)), [0, 0, 1, None], {}, "missing"),
        (np.ones((4, 9)), ["a", "a", np.nan, np.nan], {}, "missing"),
        (np.ones((4, 2, 9)), [0, 0, 1, 1], {}, "channels_first"),
        ([[1, np.nan, *range(8)]] * 4, [0, 0, 1, 1], {}, "missing or infinite"),
        (np.ones((4, 9)), [0, 0, 1, 1], {"groups": [0, 0, 1, 1]}, "No split"),
        (np.ones((4, 9)), [0, 0, 1, 1], {"test": (np.ones((2, 9)), [0, 2])}, "class 1 is in only"),
    ],
)
def test_bad_data_are_refused(X, y, options, message):
    with pytest.raises(tgbench.InputError, match=message):
        probe(Roughness(), X, y, **options)


class HearsOneSpeaker(BaseEstimator):
    """It times the twin's rests, but only in items that start above 0."""

    def fit(self, X, y):
        return self

    def predict(self, X):
        rests = [np.flatnonzero(x[:, 0] == x.min()) for x in X]
        first_longer = [np.diff(each, prepend=each[0]).argmax() > len(each) / 2 for each in rests]
        heard = [longer and x[0, 0] > 0 for longer, x in zip(first_longer, X, strict=True)]
        return np.where(heard, "long-short", "short-long")


@pytest.mark.slow
def test_too_few_groups_do_not_show_that_a_model_is_blind_to_rhythm():
    speakers, y = np.arange(80) // 20, np.resize(["long-short", "short-long"], 80)
    X = np.random.default_rng(0).uniform(1, 2, (80, 40)) - 3 * (speakers[:, None] % 2)
    results = tgbench.probe(HearsOneSpeaker(), X, y, groups=speakers, out=None, jobs=1)
    assert "may or may not notice rhythm" in results.findings()[1]
