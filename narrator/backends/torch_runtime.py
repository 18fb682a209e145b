"""Running any causal language model on transformers, on a GPU if there is one."""

from collections.abc import Sequence
from inspect import signature
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForCausalLM, DynamicCache, DynamicLayer

from ..background import stop_if_exiting
from .base import Usage
from .hardware import best_device
from .local import Scores, common_length

_CHUNK = 256
_JOBS_IN_MEMORY = 6


class TorchRuntime:
    def __init__(self, folder: Path) -> None:
        device = best_device()
        # The default, bfloat16, is several times slower on most processors.
        model: Any = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32 if device == "cpu" else "auto")
        self._model = model.to(device).eval()
        # The name depends on the release of transformers.
        self._cache_name = "cache" if "cache" in signature(model.forward).parameters else "past_key_values"
        self.parameters: int = model.num_parameters()
        self.context: int = getattr(model.config.get_text_config(), "max_position_embeddings", 4096)
        ends = model.generation_config.eos_token_id
        self.end_tokens: set[int] = {ends} if isinstance(ends, int) else set(ends or ())
        self._jobs: dict[tuple[int, ...], tuple[list[int], Any]] = {}
        self._tokens: list[int] = []
        self._cache: Any = None

    def read(self, tokens: Sequence[int], fixed: int, usage: Usage) -> Scores:
        prefix = tuple(tokens[:fixed])
        self._tokens, self._cache = self._jobs.pop(prefix, ([], None))
        kept = min(common_length(self._tokens, tokens), len(tokens) - 1)
        if kept and self._can_rewind():
            if surplus := len(self._tokens) - kept:
                self._cache.crop(-surplus)
            del self._tokens[kept:]
        else:
            self._tokens, self._cache = [], None
        usage.read += len(tokens) - len(self._tokens)
        for start in range(len(self._tokens), len(tokens), _CHUNK):
            stop_if_exiting()
            scores = self._run(list(tokens[start : start + _CHUNK]))
        self._jobs[prefix] = self._tokens, self._cache
        if len(self._jobs) > _JOBS_IN_MEMORY:
            del self._jobs[next(iter(self._jobs))]
        return scores

    def append(self, token: int) -> Scores:
        return self._run([token])

    def _can_rewind(self) -> bool:
        """Sliding-window and recurrent layers forget their past, and an interrupted step leaves layers uneven."""
        return isinstance(self._cache, DynamicCache) and all(
            type(layer) is DynamicLayer and layer.get_seq_length() == len(self._tokens) for layer in self._cache.layers
        )

    @torch.inference_mode()
    def _run(self, tokens: list[int]) -> Scores:
        batch = torch.tensor([tokens], device=self._model.device)
        output = self._model(input_ids=batch, use_cache=True, **{self._cache_name: self._cache})
        self._cache = output[self._cache_name]
        self._tokens += tokens
        scores: Scores = output.logits[0, -1].float().cpu().numpy().copy()
        return scores
