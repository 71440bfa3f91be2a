"""Registers the built-in models. Import strings keep `tgbench list` quick."""

from typing import Any

import tgbench

TORCH = {"torch": "tgbench[torch]"}


def _pair(name: str, stem: str, description: str, online: bool = True) -> tgbench.Model:
    classifier, regressor = (f"tgbench_models:{stem}{role}" for role in ("Classifier", "Regressor"))
    return tgbench.Model(name, classifier, regressor, online, description)


def _classifier(name: str, stem: str, description: str, **more: Any) -> tgbench.Model:
    return tgbench.Model(name, f"tgbench_models:{stem}Classifier", None, True, description, **more)


def _torch(name: str, description: str, online: bool = True) -> tgbench.Model:
    classifier = f"tgbench_models.torch_nets.baselines:{name.replace('-', '_')}"
    return tgbench.Model(name, classifier, None, online, description, TORCH)


@tgbench.hookimpl
def tgbench_models() -> list[tgbench.Model]:
    return [
        _pair("elman", "Elman", "Simple recurrent network, trained step by step."),
        _pair("modified-elman", "ModifiedElman", "Elman network with three contexts."),
        _pair("rbptt", "RBPTT", "Recurrent network, backpropagation through time."),
        _pair("template-stretch", "TemplateStretch", "The best stretched template.", online=False),
        _pair("dtw", "DTW", "The nearest neighbour under dynamic time warping.", online=False),
        _classifier("esn", "ESN", "Echo state network."),
        _torch("lstm", "Long short-term memory."),
        _torch("gru", "Gated recurrent units."),
        _torch("chrono-lstm", "LSTM whose gates start with a range of time constants."),
        _torch("tcn", "Dilated causal convolutions."),
        _torch("transformer", "Causal self-attention."),
        _torch("ssm", "Diagonal state-space model."),
        _torch("gru-augmented", "gru, trained on stretched copies too."),
        _torch("resample-cnn", "A CNN on 64 resampled frames, half of them warped.", online=False),
        _classifier("tau-net", "TauNet", "Adapts its time constant to lower its prediction error."),
        _classifier("oscillator-net", "OscillatorNet", "An oscillator sets its time constant."),
        _classifier("log-time", "LogTime", "Convolves over a log-spaced past.", requires=TORCH),
        _classifier(
            "tempo-net",
            "TempoNet",
            "Splits a signal into shape and rhythm, and uses rhythm where it is needed.",
            requires=TORCH,
            note="developed with the test stretches in view, unlike the baselines.",
        ),
    ]


@tgbench.hookimpl
def tgbench_adapt(estimator: Any) -> dict[str, Any] | None:
    from tgbench_models.adapters.foreign import adapt

    return adapt(estimator)
