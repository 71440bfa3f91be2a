"""Registers the built-in models. Import strings keep `tgbench list` quick."""

import tgbench


def _model(name: str, stem: str, description: str, online: bool = False) -> tgbench.Model:
    classifier, regressor = (f"tgbench_models:{stem}{role}" for role in ("Classifier", "Regressor"))
    return tgbench.Model(name, classifier, regressor, online, description)


@tgbench.hookimpl
def tgbench_models() -> list[tgbench.Model]:
    return [
        _model("elman", "Elman", "Simple recurrent network, trained step by step.", True),
        _model("modified-elman", "ModifiedElman", "Elman network with three contexts.", True),
        _model("rbptt", "RBPTT", "Recurrent network, backpropagation through time.", True),
        _model("template-stretch", "TemplateStretch", "The best uniformly stretched template."),
        _model("dtw", "DTW", "The nearest neighbour under dynamic time warping."),
    ]
