"""With tiny models that the tests build, so that nothing is downloaded."""

import json
from pathlib import Path

import numpy as np
import pytest
import soundfile

import tgbench
from support import cli, cli_json, waves
from tgbench_models.hugging_face.classifier import HuggingFaceClassifier

pytestmark = pytest.mark.slow

PITCHES = {"lo": 400, "hi": 2000}
TINY = {
    "hidden_size": 16,
    "num_hidden_layers": 1,
    "num_attention_heads": 1,
    "intermediate_size": 16,
    "conv_dim": [16, 16],
    "conv_kernel": [40, 8],
    "conv_stride": [10, 8],
    "num_conv_pos_embeddings": 4,
    "num_conv_pos_embedding_groups": 1,
    "feat_extract_norm": "layer",
    "apply_spec_augment": False,
    "layerdrop": 0,
}
LETTERS = ["<pad>", "<s>", "</s>", "<unk>", "|", *"HILO.!?A"]


def tones(labels, rate, seconds=0.1):
    rng, times = np.random.default_rng(0), np.arange(round(seconds * rate)) / rate
    return [
        0.5 * np.sin(2 * np.pi * PITCHES[label] * rng.uniform(0.9, 1.1) * times) for label in labels
    ]


def teach(model, targets):
    """To name the two pitches; and save it in the folder `model`."""
    import torch
    import transformers

    extractor = transformers.Wav2Vec2FeatureExtractor()
    sound = extractor(tones(list(PITCHES) * 8, 16_000), sampling_rate=16_000, return_tensors="pt")
    optimiser = torch.optim.Adam(model.parameters(), 0.01)
    for _ in range(80):
        optimiser.zero_grad()
        model(sound.input_values, labels=torch.tensor(targets * 8)).loss.backward()
        optimiser.step()
    model.save_pretrained("model")
    extractor.save_pretrained("model")


@pytest.fixture
def transformers():
    import transformers

    transformers.set_seed(0)
    return transformers


def letters(transformers):
    Path("vocab.json").write_text(json.dumps({each: n for n, each in enumerate(LETTERS)}))
    transformers.Wav2Vec2CTCTokenizer("vocab.json").save_pretrained("model")
    return [[LETTERS.index(letter) for letter in word.upper()] for word in PITCHES]


def test_an_audio_classifier_is_probed_at_another_sample_rate(transformers):
    config = transformers.Wav2Vec2Config(**TINY, id2label={0: "Lo", 1: "HI"})
    teach(transformers.Wav2Vec2ForSequenceClassification(config), [0, 1])
    labels = list(PITCHES) * 15
    for number, (label, wave) in enumerate(zip(labels, tones(labels, 8000, 0.4), strict=True)):
        Path("tones", label).mkdir(parents=True, exist_ok=True)
        soundfile.write(f"tones/{label}/{number}.wav", wave[number:], 8000)
    (found,) = cli_json("probe", "tones", "-m", "hf:model", "--jobs", 1)["models"]
    assert (found["model"], found["tasks"]["tones"]["safe_stretches"]) == ("hf:model", [0.25, 4])

    model, sounds = HuggingFaceClassifier("model"), tones(PITCHES, 8000)
    assert model.predict(sounds, ["lo", "middle"], 8000) == ["lo", "HI"]
    with pytest.raises(tgbench.InputError, match="none of your classes"):
        model.predict(sounds, ["cat", "dog"], 8000)


def test_a_recogniser_answers_with_the_likeliest_name(transformers):
    config = transformers.Wav2Vec2Config(**TINY, vocab_size=len(LETTERS), pad_token_id=0)
    teach(transformers.Wav2Vec2ForCTC(config), letters(transformers))
    model, sounds = HuggingFaceClassifier("model"), tones(PITCHES, 8000)
    assert model.predict(sounds, ["hi", "lo", "oil"], 8000) == ["lo", "hi"]
    assert model.predict(sounds, ["h", "l"], 8000) == ["l", "h"]
    with pytest.raises(tgbench.InputError, match="cannot write the class '7'"):
        model.predict(sounds, ["hi", 7], 8000)


def test_a_recogniser_that_writes_token_by_token(transformers):
    sizes = {"hidden_size": 32, "intermediate_size": 32, "vocab_size": len(LETTERS)}
    for part in ("encoder", "decoder"):
        sizes |= {f"{part}_num_hidden_layers": 1, f"{part}_num_attention_heads": 2}
    config = transformers.MoonshineConfig(**sizes, pad_token_id=0)
    words = [[*word, LETTERS.index("</s>")] for word in letters(transformers)]
    teach(transformers.MoonshineForConditionalGeneration(config), words)
    answers = HuggingFaceClassifier("model").predict(tones(PITCHES, 8000), ["HI", "L", "LO"], 8000)
    assert answers == ["LO", "HI"]


def test_whisper_scores_all_names_in_one_pass_as_it_would_one_by_one(transformers):
    import torch

    from tgbench_models.hugging_face.listeners import Decoder, Whisper

    special = ["<|endoftext|>", "<|startoftranscript|>", "<|notimestamps|>"]
    vocabulary = {each: number for number, each in enumerate([*special, *"Ġahilo.!?"])}
    transformers.WhisperTokenizer(vocabulary, []).save_pretrained("model")
    transformers.WhisperFeatureExtractor().save_pretrained("model")
    sizes = {"d_model": 12, "vocab_size": len(vocabulary), "init_std": 0.5}
    sizes |= {f"{name}_token_id": 0 for name in ("pad", "bos", "eos", "decoder_start")}
    config = transformers.WhisperConfig(**sizes, encoder_layers=1, decoder_layers=1)
    transformers.WhisperForConditionalGeneration(config).save_pretrained("model")
    whisper = Whisper("model", "en")
    sound = whisper.extractor(tones(["lo"], 16_000), sampling_rate=16_000, return_tensors="pt")
    names = [whisper.spellings(name)[0] for name in ("hi", "lo", "hi all")]
    with torch.inference_mode():
        together, apart = (each.likelihoods(whisper, sound, names) for each in (Whisper, Decoder))
    assert len(set(together.tolist())) == 3
    assert together.tolist() == pytest.approx(apart.tolist(), abs=1e-3)


def test_a_folder_that_holds_no_model_of_sound_is_refused():
    Path("text").mkdir()
    with pytest.raises(tgbench.InputError, match=r"holds no config\.json"):
        HuggingFaceClassifier("text")
    Path("text/config.json").write_text('{"architectures": ["BertForSequenceClassification"]}')
    with pytest.raises(tgbench.InputError, match="no audio classifier"):
        tgbench.probe("hf:text", *waves(4), out=None)
    assert "cannot be fitted" in cli("run", "-m", "hf:text", code=2).stderr
