import pytest

import tgbench
from tgbench_models import TempoNetClassifier


@pytest.mark.parametrize(("name", "timing"), [("rhythm", True), ("order", False)])
def test_tempo_net_uses_timing_only_where_it_is_needed(name, timing):
    task = tgbench.load_task(name)
    net = TempoNetClassifier(max_steps=150, random_state=0).fit(*task.train())
    X, y = task.test(task.conditions[-1])
    assert net.uses_timing_ is timing
    assert net.score(X, y) > 0.95
    last_steps = [steps[-1].argmax() for steps in net.predict_steps(X[:20])]
    assert (net.classes_[last_steps] == net.predict(X[:20])).all()
