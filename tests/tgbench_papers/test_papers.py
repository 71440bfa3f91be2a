import numpy as np
import pytest

import tgbench
from tgbench_models import TemplateStretchClassifier
from tgbench_papers import identification_curves, sithcon
from tgbench_papers.abu_bakar.held_out import NAMED, rotated
from tgbench_papers.abu_bakar.network import PaperNet, judge, recognition_points
from tgbench_papers.plugin import tgbench_claims


def test_the_frames_of_sequence_321():
    X, y = tgbench.load_task("numeric-all").train()
    fast, slow = PaperNet("A", frames=11).padded(
        [x for x, c in zip(X, y, strict=True) if c == "321"]
    )
    rows = [" ".join("".join(map(str, row)) for row in each.astype(int)) for each in (fast, slow)]
    assert rows[0] == "000 001 010 100 000 000 000 000 000 000 000"
    assert rows[1] == "000 001 001 001 010 010 010 100 100 100 000"


def test_113322_is_recognised_at_step_5():
    task = tgbench.load_task("numeric-all")
    (X, y), (medium, labels) = task.train(), task.test(task.conditions[-1])
    points = recognition_points(X + medium, [*y, *labels])
    assert points[len(X) + labels.tolist().index("132")] == 5


@pytest.mark.parametrize(
    ("leads", "expected"),
    [
        ([-1, 0.3, 0.3], (True, True)),
        ([0, 0.2, 0.3], (True, False)),
        ([0, 0.3, 0.2], (False, False)),
        ([0, -0.3, 0.3], (False, False)),
    ],
)
def test_the_winner_rule(leads, expected):
    assert judge(np.column_stack([leads, np.zeros(3)]), target=0, recognition_point=2) == expected


def test_each_token_that_the_text_does_not_name_is_held_out_once_in_four_seeds():
    task = tgbench.load_task("ba-wa")
    splits = [rotated(task, seed) for seed in range(8)]
    assert {len(split.train()[0]) for split in splits} == {32}
    assert len({str(split.held_out) for split in splits}) > 4
    for label, named in NAMED.items():
        held_out = [rate for split in splits[:4] for rate in split.held_out[label]]
        assert sorted(held_out) == sorted([*range(2, 11), *3 * [named]])


def test_the_morse_signals():
    assert len(set(sithcon.CODES)) == 43
    assert sithcon.signal(".-", 1).ravel().tolist() == [1, 0, 1, 1, 1, 0, 0, 0]


def test_every_experiment_may_be_reused():
    readings = [reading for claim in tgbench_claims() for reading in claim.readings.values()]
    assert {experiment.self_contained for reading in readings for experiment in reading} == {True}


def test_the_best_reading_comes_first():
    claims = {claim.id: claim for claim in tgbench_claims()}
    assert list(claims["wang-fig5"].readings) == [
        "one sequence, whole error",
        "one sequence, half error",
    ]
    assert next(iter(claims["abu-bakar-exp1-c30"].readings)) == "restart every 100"


class FixedThreshold:
    def predict(self, X):
        return ["pi" if x[:, :2].sum() > 5 else "bi" for x in X]


def test_identification_curves_tell_a_ratio_from_a_threshold():
    fixed = identification_curves(FixedThreshold(), "vot")
    assert fixed.boundaries == pytest.approx(5.5, abs=0.1)
    relative = TemplateStretchClassifier().fit(*tgbench.load_task("vot-overlap").train())
    assert identification_curves(relative, "vot").slope > 0.2 > 0.01 > abs(fixed.slope)
