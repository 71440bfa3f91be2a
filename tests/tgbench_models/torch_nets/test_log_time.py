import tgbench
from tgbench_models import LogTimeClassifier


def test_log_time_survives_a_stretch():
    task = tgbench.load_task("rhythm")
    net = LogTimeClassifier(max_steps=60, random_state=0).fit(*task.train())
    assert net.score(*task.test(task.condition("stretch 8"))) > 0.95
