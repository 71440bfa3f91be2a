from typing import ClassVar

from benchopt import BaseDataset

import tgbench


class Dataset(BaseDataset):
    name = "task"
    parameters: ClassVar = {"task": ["numeric"], "draw": [0]}

    def get_data(self) -> dict:
        task = tgbench.load_task(self.task)
        tests = {each.name: task.test(each, self.draw) for each in task.conditions}
        return {"train": task.train(self.draw), "tests": tests}
