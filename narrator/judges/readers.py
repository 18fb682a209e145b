"""The two small models whose internals the heads read. Each is loaded when it is first needed."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ...core import WizardkitError
from ..downloads import fetch_model, switch_off_telemetry

Floats = NDArray[np.float32]

ENCODER = "sentence-transformers/all-mpnet-base-v2"
LANGUAGE_MODEL = "HuggingFaceTB/SmolLM2-135M"

# The middle of the encoder knows word order and spelling, and its end knows meaning.
_ENCODER_LAYERS = (6, 12)
# The language model's layer for the whole text, its last token, the token after it and the end of the frame.
_WHOLE_LAYER, _LAST_LAYER, _NEXT_LAYER, _END_LAYER = 20, 16, 20, 24
# A reading ends in this many numbers that say how likely the text was.
LIKELIHOODS = 8
_MOST_TOKENS = 128
_TOKENS_IN_A_BATCH = 800
_TEXTS_WORTH_MORE_THREADS = 32


class Readers(Protocol):
    def embed(self, texts: Sequence[str]) -> Floats:
        """For each text, the encoder's mean state at a middle layer and then at its last."""

    def read(self, texts: Sequence[str], before: str, after: str) -> Floats:
        """For each text, set between `before` and `after`, the language model's states and then `LIKELIHOODS`."""


class ModelReaders:
    """Safe to share between threads."""

    def __init__(self, notify: Callable[[str], None]) -> None:
        self._notify = notify
        self._loaded: dict[str, tuple[Any, Any]] = {}
        self._lock = threading.RLock()

    def load(self) -> None:
        self._model(ENCODER)
        self._model(LANGUAGE_MODEL)

    def embed(self, texts: Sequence[str]) -> Floats:
        tokenizer, model = self._model(ENCODER)
        import torch

        rows: dict[int, Floats] = {}
        with self._lock, _inference(len(texts)):
            tokens = tokenizer(list(texts), truncation=True, max_length=_MOST_TOKENS).input_ids
            for batch in _batches_of_equal_length(tokens):
                states = model(torch.tensor([tokens[i] for i in batch]), output_hidden_states=True).hidden_states
                means = torch.cat([states[layer].mean(1) for layer in _ENCODER_LAYERS], dim=1)
                rows.update(zip(batch, means.numpy(), strict=True))
        return np.stack([rows[i] for i in range(len(texts))])

    def read(self, texts: Sequence[str], before: str, after: str) -> Floats:
        tokenizer, model = self._model(LANGUAGE_MODEL)
        import torch

        rows: dict[int, Floats] = {}
        with self._lock, _inference(len(texts)):
            opening, closing = tokenizer([before, after]).input_ids
            bodies = tokenizer(list(texts), truncation=True, max_length=_MOST_TOKENS).input_ids
            for batch in _batches_of_equal_length(bodies):
                tokens = torch.tensor([opening + bodies[i] + closing for i in batch])
                output = model(tokens, output_hidden_states=True, use_cache=False)
                start, end = len(opening), tokens.shape[1] - len(closing)
                logits, states = output.logits[:, :-1], output.hidden_states
                log_probabilities = (logits.gather(2, tokens[:, 1:, None])[..., 0] - logits.logsumexp(2)).numpy()
                parts = [
                    states[_WHOLE_LAYER][:, start:end].mean(1).numpy(),
                    states[_LAST_LAYER][:, end - 1].numpy(),
                    states[_NEXT_LAYER][:, end].numpy(),
                    states[_END_LAYER][:, -1].numpy(),
                    _likelihoods(log_probabilities[:, start - 1 : end - 1], log_probabilities[:, end - 1 :]),
                ]
                rows.update(zip(batch, np.hstack(parts), strict=True))
        return np.stack([rows[i] for i in range(len(texts))])

    def _model(self, name: str) -> tuple[Any, Any]:
        with self._lock:
            if name not in self._loaded:
                self._loaded[name] = _load(name, self._notify)
            return self._loaded[name]


def _load(name: str, notify: Callable[[str], None]) -> tuple[Any, Any]:
    folder = fetch_model(name, notify)
    switch_off_telemetry()
    import torch
    import transformers
    from safetensors import SafetensorError

    logging: Any = transformers.logging
    logging.disable_progress_bar()
    loader: Any = transformers.AutoModel if name == ENCODER else transformers.AutoModelForCausalLM
    try:
        # Players' text is data: "<|endoftext|>" is spelt out, not obeyed.
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder, split_special_tokens=True)
        # float32 gives the same answers on every processor, and is the faster where bfloat16 is emulated.
        return tokenizer, loader.from_pretrained(folder, dtype=torch.float32)
    except (OSError, ValueError, SafetensorError) as error:
        raise WizardkitError(f"Cannot load {name}. Delete {folder} and try again to download it afresh.") from error


@contextmanager
def _inference(texts: int) -> Iterator[None]:
    """A few texts get one thread: more gain little, and are many times slower while the writer has a core."""
    import torch

    threads = torch.get_num_threads()
    torch.set_num_threads(threads if texts >= _TEXTS_WORTH_MORE_THREADS else 1)
    try:
        with torch.inference_mode():
            yield
    finally:
        torch.set_num_threads(threads)


def _batches_of_equal_length(tokens: list[list[int]]) -> Iterator[list[int]]:
    """Without padding, no work is wasted and a text reads the same in any company."""
    by_length = defaultdict(list)
    for index, row in enumerate(tokens):
        by_length[len(row)].append(index)
    for length, indices in by_length.items():
        size = max(1, _TOKENS_IN_A_BATCH // (length + 4))
        for start in range(0, len(indices), size):
            yield indices[start : start + size]


def _likelihoods(text: Floats, closing: Floats) -> Floats:
    """Summaries of the log-probabilities of a text's tokens and of those that close its frame."""
    log_length = np.full(len(text), np.log(text.shape[1]))
    summaries = [text.sum(1), text.mean(1), text.min(1), text[:, 0], text[:, -1], log_length]
    return np.stack([*summaries, closing[:, 0], closing.sum(1)], axis=1).astype(np.float32)
