"""The models whose internals the heads read. Each is loaded when it is first needed."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ...core import WizardkitError
from ..downloads import fetch_model, switch_off_telemetry

Floats = NDArray[np.float32]

ENCODER = "sentence-transformers/all-mpnet-base-v2"
LANGUAGE_MODEL = "HuggingFaceTB/SmolLM2-135M"
INFERENCE_MODEL = "MoritzLaurer/deberta-v3-large-zeroshot-v2.0"
"""Says whether one text follows from another. It is only for College objectives, so `load` leaves it out."""
JUDGES_MODELS = (ENCODER, LANGUAGE_MODEL, INFERENCE_MODEL)

# The middle of the encoder knows word order and spelling, and its end knows meaning.
_ENCODER_LAYERS = (6, 12)
# The language model's layer for the whole text, its last token, the token after it and the end of the frame.
_WHOLE_LAYER, _LAST_LAYER, _NEXT_LAYER, _END_LAYER = 20, 16, 20, 24
# A reading ends in this many numbers that say how likely the text was.
LIKELIHOODS = 8
_MOST_TOKENS = 128
_INFERENCE_LAYERS, _MOST_TOKENS_IN_A_PAIR, _PAIRS_IN_A_BATCH = (18, 20, 22), 512, 30
_TOKENS_IN_A_BATCH = 800
_MANY_TEXTS = 32
# The tokens with which every claim begins.
_CLAIM_OPENING = 4


class Readers(Protocol):
    def embed(self, texts: Sequence[str]) -> Floats:
        """For each text, the encoder's mean state at a middle layer and then at its last."""

    def read(self, texts: Sequence[str], before: str, after: str) -> Floats:
        """For each text, set between `before` and `after`, the language model's states and then `LIKELIHOODS`."""

    def infer(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        """For each premise and claim, the inference model's mean states for the two, and then how well it follows."""


class ModelReaders:
    """Safe to share between threads."""

    def __init__(self, notify: Callable[[str], None]) -> None:
        self._notify = notify
        self._loaded: dict[str, tuple[Any, Any]] = {}
        self._lock = threading.RLock()
        self._ahead: dict[str, Future[Floats]] = {}

    def load(self, names: Sequence[str] = (ENCODER, LANGUAGE_MODEL)) -> None:
        for name in (name for name in names if name not in self._loaded):
            fetch_model(name, self._notify)  # Outside the lock, so that the others can be used meanwhile.
            self._model(name)

    @contextmanager
    def embedding_ahead(self, texts: Sequence[str]) -> Iterator[None]:
        """Embed `texts` on a second thread, so that the block can use the language model meanwhile."""
        encoder = self._model(ENCODER)
        with self._lock, _inference(len(texts)), ThreadPoolExecutor(1) as pool:
            self._ahead = {text: pool.submit(_embed, *encoder, [text]) for text in dict.fromkeys(texts)}
            try:
                yield
            finally:
                self._ahead = {}

    def embed(self, texts: Sequence[str]) -> Floats:
        with self._lock:
            if all(text in self._ahead for text in texts):
                return np.vstack([self._ahead[text].result() for text in texts])
            wait(self._ahead.values())  # A tokenizer cannot serve two threads at once.
            return _embed(*self._model(ENCODER), texts)

    def read(self, texts: Sequence[str], before: str, after: str) -> Floats:
        tokenizer, model = self._model(LANGUAGE_MODEL)
        import torch

        rows = {}
        with self._lock, _inference(len(texts)):
            opening, closing = tokenizer([before, after]).input_ids
            bodies = tokenizer(list(texts), truncation=True, max_length=_MOST_TOKENS).input_ids
            # A pass costs much the same for one short text as for a few, and padding at the end changes nothing.
            batches = [list(range(len(texts)))] if len(texts) < _MANY_TEXTS else _batches_of_equal_length(bodies)
            for batch in batches:
                framed = [torch.tensor(opening + bodies[i] + closing) for i in batch]
                tokens = torch.nn.utils.rnn.pad_sequence(framed, batch_first=True)
                output = model(tokens, output_hidden_states=True, use_cache=False)
                logits = output.logits[:, :-1]
                log_probabilities = (logits.gather(2, tokens[:, 1:, None])[..., 0] - logits.logsumexp(2)).numpy()
                for row, index in enumerate(batch):
                    states = [layer[row, : len(framed[row])].numpy() for layer in output.hidden_states]
                    rows[index] = _reading(states, log_probabilities[row], len(opening), len(bodies[index]))
        return np.stack([rows[i] for i in range(len(texts))])

    def infer(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        tokenizer, model = self._model(INFERENCE_MODEL)
        rows = []
        with self._lock, _inference(len(pairs)):
            for start in range(0, len(pairs), _PAIRS_IN_A_BATCH):
                premises, claims = map(list, zip(*pairs[start : start + _PAIRS_IN_A_BATCH], strict=True))
                cut = {"truncation": "only_first", "max_length": _MOST_TOKENS_IN_A_PAIR}
                batch = tokenizer(premises, claims, padding=True, return_tensors="pt", **cut)
                output = model(**batch, output_hidden_states=True)
                for row, tokens in enumerate(batch.input_ids.tolist()):
                    middle, end = (place for place, token in enumerate(tokens) if token == tokenizer.sep_token_id)
                    spans = slice(middle + 1 + _CLAIM_OPENING, end), slice(1, middle)
                    means = [output.hidden_states[n][row, span].mean(0) for n in _INFERENCE_LAYERS for span in spans]
                    rows.append(np.hstack([*means, output.logits[row, 0] - output.logits[row, 1]]))
        return np.stack(rows)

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
    kinds = {ENCODER: "", LANGUAGE_MODEL: "ForCausalLM", INFERENCE_MODEL: "ForSequenceClassification"}
    loader = getattr(transformers, f"AutoModel{kinds[name]}")
    try:
        # Players' text is data: "<|endoftext|>" is spelt out, not obeyed.
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder, split_special_tokens=True)
        if name == INFERENCE_MODEL:
            # Too long a premise loses its start, since the end is where a spell comes undone.
            tokenizer.truncation_side = "left"
            return tokenizer, _widened_as_it_runs(loader.from_pretrained(folder, dtype=torch.float16))
        # float32 gives the same answers on every processor, and is the faster where bfloat16 is emulated.
        return tokenizer, loader.from_pretrained(folder, dtype=torch.float32)
    except (OSError, ValueError, SafetensorError) as error:
        raise WizardkitError(f"Cannot load {name}. Delete {folder} and try again to download it afresh.") from error


def _widened_as_it_runs(model: Any) -> Any:
    """It works in float32, but keeps its large weights in the float16 that they come in, at half the memory."""
    import torch
    from torch.nn.utils.parametrize import register_parametrization

    class Widened(torch.nn.Module):
        def forward(self, weight: torch.Tensor) -> torch.Tensor:
            return weight.float()

    for part in list(model.modules()):
        if part is model.get_input_embeddings():
            part.register_forward_hook(lambda _, __, rows: rows.float())
        elif isinstance(part, torch.nn.Linear):
            part.bias.data = part.bias.data.float()
            register_parametrization(part, "weight", Widened(), unsafe=True)
        elif isinstance(part, torch.nn.LayerNorm | torch.nn.Embedding):
            part.float()
    return model


@contextmanager
def _inference(texts: int) -> Iterator[None]:
    """A few texts get one thread: more gain little, and are many times slower while the writer has a core."""
    import torch

    threads = torch.get_num_threads()
    torch.set_num_threads(threads if texts >= _MANY_TEXTS else 1)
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


def _embed(tokenizer: Any, model: Any, texts: Sequence[str]) -> Floats:
    import torch

    rows: dict[int, Floats] = {}
    with _inference(len(texts)):
        tokens = tokenizer(list(texts), truncation=True, max_length=_MOST_TOKENS).input_ids
        for batch in _batches_of_equal_length(tokens):
            states = model(torch.tensor([tokens[i] for i in batch]), output_hidden_states=True).hidden_states
            means = torch.cat([states[layer].mean(1) for layer in _ENCODER_LAYERS], dim=1)
            rows.update(zip(batch, means.numpy(), strict=True))
    return np.stack([rows[i] for i in range(len(texts))])


def _reading(states: list[Floats], log_probabilities: Floats, start: int, length: int) -> Floats:
    """The states for a text of `length` tokens from `start`, then how likely it and the close of its frame were."""
    end = start + length
    text, closing = log_probabilities[start - 1 : end - 1], log_probabilities[end - 1 : len(states[0]) - 1]
    likelihoods = [text.sum(), text.mean(), text.min(), text[0], text[-1], np.log(length), closing[0], closing.sum()]
    whole, last = states[_WHOLE_LAYER][start:end].mean(0), states[_LAST_LAYER][end - 1]
    return np.hstack([whole, last, states[_NEXT_LAYER][end], states[_END_LAYER][-1], likelihoods], dtype=np.float32)
