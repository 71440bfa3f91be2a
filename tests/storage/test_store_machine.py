"""Any order of runs, edits, stops, damage and reports, against a plain account of the store."""

import shutil
import tempfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

import tgbench
from support import records, write

# Each job's score tells which edit of the code and of the file `config` it was fitted with.
MODEL = """
import pathlib
from sklearn.base import BaseEstimator, RegressorMixin
class Net(RegressorMixin, BaseEstimator):
    def fit(self, X, y):
        config = int(pathlib.Path(__file__).with_name("config").read_text())
        self.score_ = ({code} * 100 + config + 1) / 10_000
    def predict(self, X):
        return [x * 0 + (1 - self.score_) ** 0.5 for x in X]
"""


class Silence(tgbench.Task):
    """Ctrl-C comes as the run reaches the seed `stop_at`."""

    name, cue, kind = "silence", "timing", "trajectory"
    conditions = tgbench.Condition.series([1], [2])

    def __init__(self, stop_at):
        self.stop_at = stop_at

    def train(self, seed=0):
        if seed == self.stop_at:
            raise KeyboardInterrupt
        return [np.zeros((2, 1))], [np.zeros((2, 1))]

    def test(self, condition, seed=0):
        return self.train(seed)

    def blind(self, condition, seed=0):
        return [np.ones((2, 1))]


def edits_by_seed(results):
    """The (code, config) behind each seed's score."""
    scores = results.scores.groupby("seed").score.first()
    return {seed: divmod(round(score * 10_000) - 1, 100) for seed, score in scores.items()}


class Store(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.code = self.config = 0
        # For each version of the code, the edits behind the jobs of its latest series, by seed.
        self.stored = {}
        self.last_code = self.last_seeds = None
        self.write_model()

    def teardown(self):
        shutil.rmtree(self.folder)

    def write_model(self):
        write(self.folder / "net.py", MODEL.format(code=self.code))
        write(self.folder / "config", str(self.config))

    def start(self, seeds, reuse, stop_at=None):
        """The results, if it ends, and the seeds of the records that it wrote."""
        before = {path: path.stat().st_ino for path in records(self.folder)}
        self.last_code, self.last_seeds = self.code, seeds
        if not reuse or self.code not in self.stored:
            self.stored[self.code] = {}
        try:
            model, task = f"{self.folder}/net.py:Net", Silence(stop_at)
            results = tgbench.run(None, model, task, seeds, out=self.folder, jobs=1, reuse=reuse)
        except KeyboardInterrupt:
            results = None
        written = [path for path in records(self.folder) if before.get(path) != path.stat().st_ino]
        by_seed = {int(path.name.split(".")[1]): path for path in written}
        assert not by_seed.keys() & self.stored[self.code].keys(), "a stored job was fitted again"
        for seed, path in by_seed.items():
            self.stored[self.code][seed] = ((self.code, self.config), path)
        return results

    def expected(self):
        return {seed: edits for seed, (edits, _) in self.stored[self.last_code].items()}

    @initialize()
    def first_run(self):
        self.run(6, reuse=False)

    @rule(seeds=st.sampled_from([2, 6]), reuse=st.booleans())
    def run(self, seeds, reuse):
        found = edits_by_seed(self.start(seeds, reuse))
        assert found == {seed: self.expected()[seed] for seed in range(seeds)}
        if not reuse:
            assert set(found.values()) == {(self.code, self.config)}

    @rule(reuse=st.booleans(), stop_at=st.sampled_from([4, 1]))
    def stop(self, reuse, stop_at):
        assert self.start(6, reuse, stop_at) is None

    @rule(code=st.integers(0, 1))
    def edit(self, code):
        self.code, self.config = code, self.config + 1
        self.write_model()

    @precondition(lambda self: self.stored.get(self.last_code))
    @rule(data=st.data(), how=st.sampled_from(["cut", "overwrite", "delete"]))
    def damage(self, data, how):
        series = self.stored[self.last_code]
        _, path = series.pop(data.draw(st.sampled_from(sorted(series))))
        content = path.read_bytes()
        place = data.draw(st.integers(100, len(content) // 2))
        if how == "delete":
            path.unlink()
        elif how == "cut":
            path.write_bytes(content[:place])
        else:
            path.write_bytes(content[:place] + b"\xff" * 100 + content[place + 100 :])

    @invariant()
    def report(self):
        results = tgbench.load_results(self.folder)
        assert edits_by_seed(results) == self.expected()
        missing = set(range(self.last_seeds)) - self.expected().keys()
        assert {failure["seed"] for failure in results.failures} == missing
        assert results.leaderboard().trajectory.isna().all() == bool(missing)


@pytest.mark.hypothesis
@pytest.mark.parametrize("share", [1 / 15, pytest.param(1 / 3, marks=pytest.mark.slow)])
def test_a_report_shows_the_latest_series_and_nothing_else(share, no_page):
    """A step is a whole run, so this takes a share of the profile's examples, and never shrinks."""
    examples = round(share * settings().max_examples)
    own = settings(max_examples=examples, stateful_step_count=8, phases=[Phase.generate])
    run_state_machine_as_test(Store, settings=own)


@pytest.mark.slow
def test_a_stopped_refit_is_not_filled_up_with_old_jobs(no_page):
    store = Store()
    try:
        store.first_run()
        store.edit(code=0)
        store.stop(reuse=False, stop_at=4)
        store.report()
        assert 0 < len(store.expected()) < 6
        store.run(6, reuse=True)
        assert set(store.expected().values()) == {(0, 1)}
    finally:
        store.teardown()
