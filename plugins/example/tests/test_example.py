import tgbench
from example.model import Centroids
from example.task import Gallop


def test_the_model_keeps_the_contract():
    tgbench.testing.check(Centroids())


def test_the_task_has_no_shortcut():
    assert [each for each in tgbench.audit.calibrate(Gallop()) if each.passed is False] == []
