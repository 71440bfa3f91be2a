from benchopt import BaseSolver

from tgbench_models import TemplateStretchClassifier


class Solver(BaseSolver):
    name = "template-stretch"

    def set_objective(self, train: tuple) -> None:
        self.train = train

    def run(self, _: object) -> None:
        self.model = TemplateStretchClassifier().fit(*self.train)

    def get_result(self) -> dict:
        return {"model": self.model}
