import shutil
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import balanced_accuracy_score

from support import ROOT, by_model, cli, cli_json, install, write
from tgbench.kinds.classification import classification_score
from tgbench.kinds.trajectory import trajectory_score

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


COUNTING = """
import numpy as np
from tgbench.kinds.base import Kind, Packed, Stimuli

class Counting(Kind):
    role, own_board = "regressor", "Counts"
    def pack(self, draw, queries):
        truth = np.array(draw.shuffled([y for _, y in draw.tests]))
        return Packed((draw.train[1],), {"truth": truth}, {"example": draw.train[0][0]})
    def unpack(self, targets): return targets[0].copy()
    def check_answers(self, answers, queries, targets): return np.asarray(answers)
    def score(self, arrays, chosen):
        return float((arrays["truth"] == arrays["predicted"])[chosen].mean())
    def export_array(self, y): return y
    def export_columns(self, y): return ["count"]
    def export_cells(self, target, time): return [target]
    def stimuli(self, dataset): return Stimuli({"item": dataset[0][0]}, True)
    def recorded_stimuli(self, arrays): return Stimuli({"item": arrays["example"]}, True)

KIND = Counting()
"""
PLUGIN = """
import numpy as np, tgbench
class Pulses(tgbench.Task):
    name, cue, kind = "pulses", "timing", "counting"
    conditions = tgbench.Condition.series([1], [2])
    def train(self, seed=0): return self.test(self.conditions[0])
    def test(self, condition, seed=0):
        counts = np.arange(1, 5)
        return [tgbench.render([[1], [0]] * n, [condition.stretch] * 2 * n) for n in counts], counts
class Counter:
    def fit(self, X, y): pass
    def predict(self, X): return [min(3, len(tgbench.runs(x)[0]) // 2) for x in X]
@tgbench.hookimpl
def tgbench_tasks(): return [Pulses()]
@tgbench.hookimpl
def tgbench_models(): return [tgbench.Model("counter", regressor=Counter)]
"""


@pytest.mark.slow
def test_a_new_kind_is_one_new_module():
    env = install("pulses", PLUGIN)
    shutil.copytree(ROOT / "tgbench", "site/tgbench")
    write("site/tgbench/kinds/counting.py", COUNTING)
    printed = cli_json("run", "-m", "counter", "-t", "pulses", "--seeds", 1, env=env)
    assert by_model(printed)["counter"]["counting"]["score"] == 0.75
    assert "Counts" in cli("report", "results", env=env).stdout
    assert "pulses: example items" in Path("results/report.html").read_text()
    cli("export", "pulses", "--format", "csv", "--out", ".", env=env)
    assert Path("train.csv").read_text().startswith("id,count,time,x1\n0,1,0,1.0\n")
    cli("show", "pulses", env=env)
    assert Path("pulses.png").stat().st_size > 1000
