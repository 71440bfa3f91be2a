"""Each model's fit and predict in seconds, on 96 items of `rhythm` and on ten times as many."""

import copy
import time
from collections.abc import Iterator

from tgbench.running.estimators import seeded
from tgbench.running.loading import load

import tgbench
from benchmarks.timing import one_core
from tgbench import registry
from tgbench.contracts.suite import Choice


def rows() -> Iterator[dict[str, str]]:
    task = copy.copy(tgbench.load_task("rhythm"))
    for name in registry.models():
        row = {"model": name}
        with load(Choice(name)) as (loaded,), one_core():
            for items in (8, 96, 960):  # the first only loads the kernels
                task.train_items = task.test_items = items
                data, (queries, _) = task.train(), task.test(task.condition("stretch 4"))
                model, start = seeded(loaded.estimators["classification"], 0), time.perf_counter()
                model.fit(*data)
                fitted = time.perf_counter()
                model.predict(queries)
                if items > 8:
                    row[f"fit {items}"] = f"{fitted - start:.3f}"
                    row[f"predict {items}"] = f"{time.perf_counter() - fitted:.3f}"
        yield row
