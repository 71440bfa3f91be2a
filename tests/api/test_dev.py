from pathlib import Path

import pytest

import tgbench
from support import cli, records, small


def test_dev_shows_the_trained_stretches_alone_and_keeps_its_records_apart():
    printed = cli("run", "core", "-m", "dtw", "-t", "order", "--seeds", 2, "--dev", "--jobs", 1)
    assert "Suite core (dev)" in printed.stdout
    assert "(stored)" not in printed.stdout
    assert records() == [] and Path("results/dev/report.html").is_file()
    results = tgbench.load_results("results/dev")
    assert results.to_text() == printed.stdout
    assert (set(results.scores.kind), set(results.scores.seed)) == ({"seen"}, {100, 101})
    (row,) = results.leaderboard().itertuples()
    assert (row.seen, row.verdict) == (1, None)


def test_dev_makes_no_test_item_at_another_tempo():
    task = small(test_stretches=[0.01])  # so quick that making an item would fail
    results = tgbench.run(models="dtw", tasks=task, seeds=[107], dev=True, out=None, jobs=1)
    assert results.scores.seed.unique().tolist() == [107]


def test_dev_refuses_the_seeds_of_the_test():
    with pytest.raises(tgbench.InputError, match="cannot use 2"):
        tgbench.run(models="dtw", seeds=[2, 100], dev=True)
