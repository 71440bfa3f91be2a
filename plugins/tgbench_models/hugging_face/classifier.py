"""Finds a Hugging Face model, and gives it sound at its own rate."""

import json
from collections.abc import Sequence
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

import tgbench

if TYPE_CHECKING:
    from tgbench_models.hugging_face.listeners import Listener

# By the ending of the architecture's name.
KINDS = {
    "ForCTC": "ctc",
    "ForConditionalGeneration": "decoder",
    "ForSequenceClassification": "classifier",
    "ForAudioClassification": "classifier",
}
LEAST_SECONDS = 0.1  # the first convolutions need some samples to work on


class HuggingFaceClassifier:
    """What `-m hf:NAME` stands for. It needs the extra `hf`.

    An audio classifier answers with its likeliest label. A speech recogniser answers with the
    class whose name it finds likeliest as the whole transcript.

    Parameters
    ----------
    name : str
        A model on the hub, such as "openai/whisper-tiny", or a folder from `save_pretrained`.
    language : str, default="en"
        What a multilingual Whisper model is told that it hears.
    """

    def __init__(self, name: str, language: str = "en") -> None:
        if not find_spec("transformers") or not find_spec("torch"):
            raise tgbench.InputError(f"hf:{name} needs tgbench[hf]: install it.")
        folder = Path(name).expanduser()
        self.name = str(folder.resolve()) if folder.is_dir() else name
        self.language = language
        self._kind = _kind_of(self.name)

    def predict(
        self, X: Sequence[np.ndarray], classes: Sequence[object], sample_rate: float
    ) -> list[object]:
        """For each waveform, (samples,) or (samples, 1), one of `classes` or another label."""
        from scipy.signal import resample_poly

        listener, names = self._listener, tuple(map(str, classes))
        by_name = dict(zip(names, classes, strict=True))
        answers = []
        # One by one, since padding a batch changes what some models hear.
        for wave in X:
            samples = resample_poly(np.ravel(wave), listener.rate, round(sample_rate))
            lacking = max(0, round(LEAST_SECONDS * listener.rate) - len(samples))
            answer = listener.answer(np.pad(samples, (0, lacking)).astype(np.float32), names)
            answers.append(by_name.get(answer, answer))
        return answers

    @cached_property
    def _listener(self) -> "Listener":
        from tgbench_models.hugging_face.listeners import listener

        return listener(self._kind, self.name, self.language)


def _kind_of(name: str) -> str:
    """From the model's small files, so that a wrong name shows before transformers is imported."""
    architectures = json.loads(_file(name, "config.json").read_bytes()).get("architectures") or []
    hears = any(_exists(name, f"{each}_config.json") for each in ("preprocessor", "processor"))
    for ending, kind in KINDS.items():
        if hears and any(each.endswith(ending) for each in architectures):
            return kind
    raise tgbench.InputError(
        f"hf:{name} is no audio classifier or speech recogniser with a feature extractor. Its "
        f"architecture is {', '.join(architectures) or 'not given'}."
    )


def _exists(name: str, file: str) -> bool:
    try:
        _file(name, file)
    except tgbench.InputError:
        return False
    return True


def _file(name: str, file: str) -> Path:
    from huggingface_hub import hf_hub_download

    if Path(name).is_dir():
        if not Path(name, file).is_file():
            raise tgbench.InputError(f"{name} holds no {file}. Write it with save_pretrained.")
        return Path(name, file)
    try:
        return Path(hf_hub_download(name, file))
    except Exception as error:
        raise tgbench.InputError(
            f"hf:{name} is no folder, and cannot be fetched from Hugging Face "
            f"({type(error).__name__}). Check its name, your access to it, and the connection."
        ) from None
