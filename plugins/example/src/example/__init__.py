import tgbench
from example.task import Gallop


@tgbench.hookimpl
def tgbench_models() -> list[tgbench.Model]:
    # Self-contained: it reads no file and no environment variable, so stored jobs are reused.
    classifier = "example.model:Centroids"
    return [tgbench.Model("example", classifier, self_contained=True)]


@tgbench.hookimpl
def tgbench_tasks() -> list[tgbench.Task]:
    return [Gallop()]
