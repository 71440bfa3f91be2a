import tgbench
from example.task import Gallop


@tgbench.hookimpl
def tgbench_models() -> list[tgbench.Model]:
    return [tgbench.Model("example", classifier="example.model:Centroids")]


@tgbench.hookimpl
def tgbench_tasks() -> list[tgbench.Task]:
    return [Gallop()]
