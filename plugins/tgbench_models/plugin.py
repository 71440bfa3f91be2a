"""Registers the built-in models. Import strings keep `tgbench list` quick."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import tgbench

if TYPE_CHECKING:
    from sklearn.base import BaseEstimator

BASELINES = "tgbench_models.torch_nets.baselines"
SAW_TEST_STRETCHES = "developed with the test stretches in view, unlike the baselines."


def _model(
    name: str,
    description: str,
    classifier: str,
    regressor: str | None = None,
    *,
    online: bool = True,
    torch: bool = False,
    note: str = "",
) -> tgbench.Model:
    return tgbench.Model(
        name,
        classifier,
        regressor,
        online=online,
        description=description,
        requires={"torch": "tgbench[torch]"} if torch else {},
        note=note,
        self_contained=True,
    )


@tgbench.hookimpl
def tgbench_models() -> list[tgbench.Model]:
    return [
        _model(
            "elman",
            "Simple recurrent network, trained step by step.",
            "tgbench_models:ElmanClassifier",
            "tgbench_models:ElmanRegressor",
        ),
        _model(
            "modified-elman",
            "Elman network with three contexts.",
            "tgbench_models:ModifiedElmanClassifier",
            "tgbench_models:ModifiedElmanRegressor",
        ),
        _model(
            "rbptt",
            "Recurrent network, backpropagation through time.",
            "tgbench_models:RBPTTClassifier",
            "tgbench_models:RBPTTRegressor",
        ),
        _model(
            "template-stretch",
            "The best stretched template.",
            "tgbench_models:TemplateStretchClassifier",
            "tgbench_models:TemplateStretchRegressor",
            online=False,
        ),
        _model(
            "dtw",
            "The nearest neighbour under dynamic time warping.",
            "tgbench_models:DTWClassifier",
            "tgbench_models:DTWRegressor",
            online=False,
        ),
        _model(
            "hmm",
            "A left-to-right hidden Markov model a class.",
            "tgbench_models:HMMClassifier",
        ),
        _model("esn", "Echo state network.", "tgbench_models:ESNClassifier"),
        _model("lstm", "Long short-term memory.", f"{BASELINES}:lstm", torch=True),
        _model("gru", "Gated recurrent units.", f"{BASELINES}:gru", torch=True),
        _model(
            "chrono-lstm",
            "LSTM whose gates start with a range of time constants.",
            f"{BASELINES}:chrono_lstm",
            torch=True,
        ),
        _model("tcn", "Dilated causal convolutions.", f"{BASELINES}:tcn", torch=True),
        _model("transformer", "Causal self-attention.", f"{BASELINES}:transformer", torch=True),
        _model("ssm", "Diagonal state-space model.", f"{BASELINES}:ssm", torch=True),
        _model(
            "gru-augmented",
            "gru, trained on stretched copies too.",
            f"{BASELINES}:gru_augmented",
            torch=True,
        ),
        _model(
            "resample-cnn",
            "A CNN on 64 resampled frames, half of them warped.",
            f"{BASELINES}:resample_cnn",
            online=False,
            torch=True,
        ),
        _model(
            "tau-net",
            "A net a template, whose time constant follows its prediction error.",
            "tgbench_models:TauNetClassifier",
            note=SAW_TEST_STRETCHES,
        ),
        _model(
            "oscillator-net",
            "A net a template, paced by an oscillator that entrains to onsets.",
            "tgbench_models:OscillatorNetClassifier",
            note=SAW_TEST_STRETCHES,
        ),
        _model(
            "log-time",
            "Convolves over a log-spaced past.",
            "tgbench_models:LogTimeClassifier",
            torch=True,
        ),
        _model(
            "tempo-net",
            "Splits a signal into shape and rhythm, and uses rhythm where it is needed.",
            "tgbench_models:TempoNetClassifier",
            torch=True,
            note=SAW_TEST_STRETCHES,
        ),
    ]


@tgbench.hookimpl
def tgbench_adapt(estimator: "BaseEstimator") -> "dict[str, BaseEstimator] | None":
    from tgbench_models.adapters.entries import entries

    return entries(estimator)


@tgbench.hookimpl
def tgbench_adapt_trained(estimator: "BaseEstimator") -> Callable | None:
    from tgbench_models.adapters.fitted import predictor

    return predictor(estimator)


@tgbench.hookimpl
def tgbench_hubs() -> dict[str, str]:
    return {"hf": "tgbench_models.hugging_face.classifier:HuggingFaceClassifier"}
