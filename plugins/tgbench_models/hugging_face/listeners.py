"""How each kind of model is made to choose among the classes."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
import transformers

import tgbench

Tokens = tuple[int, ...]
NO_ANSWER = "(too short for any name)"


def listener(kind: str, name: str, language: str) -> "Listener":
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    if kind == "classifier":
        return Classifier(name, transformers.AutoModelForAudioClassification)
    if kind == "ctc":
        return CTC(name, transformers.AutoModelForCTC)
    if transformers.AutoConfig.from_pretrained(name).model_type == "whisper":
        return Whisper(name, language)
    return Decoder(name, transformers.AutoModelForSpeechSeq2Seq)


class Listener(ABC):
    def __init__(self, name: str, loader: Any) -> None:
        self.name = name
        self.device = "cuda" if torch.cuda.is_available() else "cpu"
        self.model = loader.from_pretrained(name).to(self.device, torch.float32).eval()
        self.extractor = transformers.AutoFeatureExtractor.from_pretrained(name)
        self.rate: int = self.extractor.sampling_rate

    @torch.inference_mode()
    def answer(self, samples: np.ndarray, names: Sequence[str]) -> str:
        inputs = self.extractor(samples, sampling_rate=self.rate, return_tensors="pt")
        return self._choose(inputs.to(self.device), names)

    @abstractmethod
    def _choose(self, inputs: Any, names: Sequence[str]) -> str: ...


class Classifier(Listener):
    def _choose(self, inputs: Any, names: Sequence[str]) -> str:
        labels = self.model.config.id2label
        by_words = {_words(name).casefold(): name for name in names}
        if by_words.keys().isdisjoint(_words(label).casefold() for label in labels.values()):
            raise tgbench.InputError(
                f"none of your classes is among its labels, such as {list(labels.values())[:10]}"
            )
        label = labels[int(self.model(**inputs).logits[0].argmax())]
        return by_words.get(_words(label).casefold(), label)


class Recogniser(Listener):
    """A name's likelihood is the sum over the ways of writing it."""

    def __init__(self, name: str, loader: Any) -> None:
        super().__init__(name, loader)
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(name)

    def _choose(self, inputs: Any, names: Sequence[str]) -> str:
        spellings = [self._known_spellings(name) for name in names]
        likelihoods = self.likelihoods(inputs, [each for own in spellings for each in own])
        by_name = likelihoods.split([len(own) for own in spellings])
        totals = torch.stack([each.logsumexp(0) for each in by_name])
        return names[int(totals.argmax())] if totals.max().isfinite() else NO_ANSWER

    def _known_spellings(self, name: str) -> list[Tokens]:
        unknown = self.tokenizer.unk_token_id
        found = {each for each in self.spellings(_words(name)) if each and unknown not in each}
        if not found:
            raise tgbench.InputError(
                f"it cannot write the class {name!r}. Name the classes in words, as they are spoken"
            )
        return sorted(found)

    def _tokens(self, text: str) -> Tokens:
        return tuple(self.tokenizer(text, add_special_tokens=False).input_ids)

    @abstractmethod
    def spellings(self, words: str) -> list[Tokens]: ...

    @abstractmethod
    def likelihoods(self, inputs: Any, transcripts: Sequence[Tokens]) -> torch.Tensor:
        """The logarithm of each transcript's probability."""


class CTC(Recogniser):
    def spellings(self, words: str) -> list[Tokens]:
        plain = [self._tokens(text) for text in (words, words.lower(), words.upper())]
        space = getattr(self.tokenizer, "word_delimiter_token_id", None)
        return plain if space is None else plain + [(*each, space) for each in plain]

    def likelihoods(self, inputs: Any, transcripts: Sequence[Tokens]) -> torch.Tensor:
        frames = self.model(**inputs).logits[0].log_softmax(-1).cpu()
        return -torch.nn.functional.ctc_loss(
            frames[:, None].expand(-1, len(transcripts), -1),
            torch.tensor([token for each in transcripts for token in each]),
            torch.full((len(transcripts),), len(frames)),
            torch.tensor([len(each) for each in transcripts]),
            blank=self.model.config.pad_token_id,
            reduction="none",
        )


class Decoder(Recogniser):
    """A model that writes token by token. A name counts only where the sentence ends with it."""

    def __init__(self, name: str, loader: Any) -> None:
        super().__init__(name, loader)
        self.prompt = [self.model.config.decoder_start_token_id]
        marks = {token for mark in ".!?" for token in self._tokens(f"a{mark}")[-1:]}
        self.endings = sorted({self.model.config.eos_token_id, *marks})

    def spellings(self, words: str) -> list[Tokens]:
        return [self._tokens(text) for text in (words, words.lower(), words.capitalize())]

    def likelihoods(self, inputs: Any, transcripts: Sequence[Tokens]) -> torch.Tensor:
        heard = self.model.get_encoder()(**inputs)
        found = []
        for tokens in transcripts:
            written = torch.tensor([[*self.prompt, *tokens]], device=self.device)
            logits = self.model(encoder_outputs=heard, decoder_input_ids=written).logits[0]
            found.append(self._likelihood(logits[len(self.prompt) - 1 :], tokens))
        return torch.stack(found)

    def _likelihood(self, logits: torch.Tensor, tokens: Tokens) -> torch.Tensor:
        """`logits` has a row for each token, and one for what follows them."""
        chances = logits.log_softmax(-1)
        ending = chances[-1, self.endings].logsumexp(0)
        return chances[range(len(tokens)), list(tokens)].sum() + ending


class Whisper(Decoder):
    def __init__(self, name: str, language: str) -> None:
        super().__init__(name, transformers.AutoModelForSpeechSeq2Seq)
        if getattr(self.model.generation_config, "is_multilingual", False):
            self.tokenizer.set_prefix_tokens(language=language, task="transcribe")
        self.prompt = self.tokenizer.prefix_tokens

    def spellings(self, words: str) -> list[Tokens]:
        return [self._tokens(f" {text}") for text in (words, words.lower(), words.capitalize())]

    def likelihoods(self, inputs: Any, transcripts: Sequence[Tokens]) -> torch.Tensor:
        """All in one pass, since each would read the 30 seconds of sound anew. The transcripts
        stand in a row, and each sees only the prompt and itself."""
        start = len(self.prompt)
        tokens, owners, positions = list(self.prompt), [-1] * start, list(range(start))
        for number, each in enumerate(transcripts):
            tokens += each
            owners += [number] * len(each)
            positions += range(start, start + len(each))
        owner = torch.tensor(owners, device=self.device)
        visible = ((owner[:, None] == owner) | (owner == -1)).tril()
        logits = self.model(
            inputs.input_features,
            decoder_input_ids=torch.tensor([tokens], device=self.device),
            decoder_position_ids=torch.tensor([positions], device=self.device),
            decoder_attention_mask=torch.where(visible, 0.0, -torch.inf)[None, None],
            use_cache=False,
        ).logits[0]
        first = logits[start - 1 : start]
        return torch.stack(
            [
                self._likelihood(torch.cat([first, logits[owner == number]]), each)
                for number, each in enumerate(transcripts)
            ]
        )


def _words(name: str) -> str:
    return " ".join(name.replace("_", " ").split())
