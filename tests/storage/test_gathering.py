"""Boards that are rebuilt from folders."""

import pytest

import tgbench
from support import SOUND, by_model, cli, small

pytestmark = pytest.mark.usefixtures("no_page")


def run(models, tasks, seeds=1, **options):
    return tgbench.run(None, models, tasks, seeds, jobs=1, **options)


def tasks_by_model(results):
    return {label: sorted(row["tasks"]) for label, row in by_model(results.to_dict()).items()}


@pytest.mark.slow
def test_good_runs_on_different_tasks_miss_no_job():
    run(["template-stretch", SOUND], small("rhythm"), seeds=2)
    run(["template-stretch", "dtw", SOUND], [small("order"), small("equal-runs")])
    results = tgbench.load_results()
    assert results.failures == []
    # A model that is not self-contained may have changed between the runs.
    assert tasks_by_model(results) == {
        "template-stretch": ["equal-runs", "order", "rhythm"],
        "dtw": ["equal-runs", "order"],
        "Sound": ["equal-runs", "order"],
        "Sound (earlier run)": ["rhythm"],
    }
    verdicts = {label: row["verdict"] for label, row in by_model(results.to_dict()).items()}
    assert [label for label, verdict in verdicts.items() if verdict] == ["template-stretch"]
    assert "incomplete" in results.to_text()

    cut = tgbench.load_results(suite=tgbench.Suite("one", ["rhythm"]), seeds=1)
    assert cut.scores[["task", "seed"]].drop_duplicates().values.tolist() == [["rhythm", 0]]
    assert len(tgbench.load_results(suite=tgbench.Suite("one", ["rhythm"]), seeds=3).failures) == 2


@pytest.mark.slow
def test_folders_merge_where_the_model_is_known_to_be_the_same():
    run(["template-stretch", SOUND], small(), [0], out="a", reuse=True)
    run(["template-stretch", SOUND], small(), [1], out="b", reuse=True)

    def seeds(**options):
        scores = tgbench.load_results("a", "b", **options).scores
        return scores.groupby("model").seed.agg(set).to_dict()

    assert seeds() == {"template-stretch": {0, 1}, "Sound": {0}, "Sound (b)": {1}}
    assert seeds(reuse=True) == {"template-stretch": {0, 1}, "Sound": {0, 1}}


@pytest.mark.slow
@pytest.mark.parametrize("edit", [{"version": 99}, {"jitter": 0.1}, {"test_stretches": [3]}])
def test_versions_of_a_task_do_not_merge(edit):
    run(SOUND, small(), out="a")
    run(SOUND, small(**edit), out="b")
    assert "versions of the task 'rhythm'" in cli("report", "a", "b", code=2).stderr


@pytest.mark.slow
def test_seeds_from_before_an_edit_of_the_task_stay_off_its_board():
    first = run("dtw", small("laps"), seeds=3)
    edited = run("dtw", small("laps", noise=0.5), seeds=1)
    assert tgbench.load_results().scores.equals(edited.scores)
    run("dtw", small("laps"), seeds=1)
    assert tgbench.load_results().scores.equals(first.scores)


def test_a_folder_without_records_is_refused():
    with pytest.raises(tgbench.InputError, match="holds no records"):
        tgbench.load_results("nowhere")


@pytest.mark.slow
def test_an_earlier_run_loses_only_the_tasks_that_were_edited_since():
    run(SOUND, [small("rhythm"), small("order")])
    run(SOUND, small("rhythm", jitter=0.1))
    assert tasks_by_model(tgbench.load_results()) == {
        "Sound": ["rhythm"],
        "Sound (earlier run)": ["order"],
    }
