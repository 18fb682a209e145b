"""Writing with a model on this computer, a token at a time. Both runtimes share this sampler."""

import re
import threading
from collections.abc import Generator, Sequence
from pathlib import Path
from typing import Literal, Protocol

import numpy as np
from jinja2 import TemplateError
from numpy.typing import NDArray
from transformers import AutoTokenizer

from ...prompts import Message
from .base import OverBudgetError, Request, Usage
from .profile import Level, Profile, level_for
from .reasoning import without_reasoning

Scores = NDArray[np.float32]

# A token must be this likely, beside the likeliest, to be drawn: a small model's long tail is mostly nonsense.
_MIN_SHARE = 0.1
_AVOID_PENALTY = 6.0
_LONGEST_REPEAT = 3


class Runtime(Protocol):
    context: int
    end_tokens: set[int]

    def read(self, tokens: Sequence[int], fixed: int, usage: Usage) -> Scores:
        """The next token's scores after `tokens`, of which the first `fixed` are worth caching for good."""

    def append(self, token: int) -> Scores:
        """The next token's scores after one more."""


class LocalWriter:
    def __init__(
        self, name: str, folder: Path, runtime: Runtime, setting: Level | Literal["auto"], size: float
    ) -> None:
        self.name = name
        self.profile = Profile(level_for(setting, size), runtime.context, prefill=True, parameters=size)
        self._runtime = runtime
        self._tokenizer = AutoTokenizer.from_pretrained(folder)
        if isinstance(template := self._tokenizer.chat_template, str):
            # Some chat formats start with today's date, which would spoil the cached prefixes every midnight.
            self._tokenizer.chat_template = re.sub(r"strftime_now\(.*?\)", '"1 September 2025"', template)
        self._end_tokens = runtime.end_tokens | set(self._tokenizer.all_special_ids)
        self._busy = threading.Lock()

    def prepare(self, messages: Sequence[Message]) -> None:
        with self._busy:
            self._runtime.read(*self._encode(Request(messages)), Usage())

    def write(self, request: Request) -> Generator[str, None, None]:
        random = np.random.default_rng(request.seed)
        with self._busy:
            avoided = self._word_tokens(request.avoid)
            before = self._tokens(request.opening)
            scores = self._runtime.read(*self._encode(request), request.usage)
            written: list[int] = []
            while len(written) < request.max_tokens:
                scores[avoided] -= _AVOID_PENALTY
                scores[_repeats(written)] -= _AVOID_PENALTY
                token = _sample(scores, request.temperature, random)
                if token in self._end_tokens:
                    return
                written.append(token)
                request.usage.written += 1
                request.likelihoods.append(_log_probability(scores, token))
                # Decoded with the opening's last token, because some tokenizers drop a leading space.
                text = self._decode(before[-1:] + written).removeprefix(self._decode(before[-1:]))
                yield without_reasoning(text.rstrip("\ufffd"))
                scores = self._runtime.append(token)

    def choose(self, request: Request, options: Sequence[str]) -> str:
        """By likelihood. Only the tokens that tell the options apart are weighed, so a long one is not punished."""
        random = np.random.default_rng(request.seed)
        gap = " " * bool(request.opening)
        with self._busy:
            left = {option: self._tokens(gap + option) for option in options}
            scores, place = self._runtime.read(*self._encode(request), request.usage), 0
            while len(left) > 1:
                ending = max(self._end_tokens, key=lambda token: scores[token])
                wanted = {option: (*tokens, ending)[place] for option, tokens in left.items()}
                tokens = sorted(set(wanted.values()))
                token = tokens[_sample(scores[tokens], request.temperature, random)]
                left = {option: left[option] for option in left if wanted[option] == token}
                request.usage.written += 1
                if token == ending or len(left) == 1:
                    break
                scores, place = self._runtime.append(token), place + 1
        return next(iter(left))

    def _encode(self, request: Request) -> tuple[list[int], int]:
        """The prompt's tokens, and how many of them come before the last message."""
        prompt = self._format(request.messages) + request.opening
        tokens = self._tokens(prompt)
        if len(tokens) + request.max_tokens > self._runtime.context:
            raise OverBudgetError(f"The prompt is too long for {self.name}.")
        last_message = max(prompt.rfind(request.messages[-1]["content"], 0, len(prompt) - len(request.opening)), 0)
        return tokens, common_length(tokens, self._tokens(prompt[:last_message]))

    def _format(self, messages: Sequence[Message]) -> str:
        if not self._tokenizer.chat_template:
            return "".join(f"{message['content']}\n\n" for message in messages)
        turns = [{"role": message["role"], "content": message["content"]} for message in messages]
        try:
            return self._apply_template(turns)
        except TemplateError:  # Some chat formats have no system turn.
            merged = {"role": "user", "content": "\n\n".join(turn["content"] for turn in turns[:2])}
            return self._apply_template([merged, *turns[2:]])

    def _apply_template(self, turns: list[dict[str, str]]) -> str:
        return str(
            self._tokenizer.apply_chat_template(
                turns, tokenize=False, add_generation_prompt=True, enable_thinking=False
            )
        )

    def _tokens(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False, verbose=False))

    def _decode(self, tokens: list[int]) -> str:
        return str(self._tokenizer.decode(tokens, clean_up_tokenization_spaces=False))

    def _word_tokens(self, words: frozenset[str]) -> list[int]:
        """Only words of one token: the first piece of a longer word starts innocent words too."""
        spellings = (self._tokens(f" {form}") for word in words for form in (word, word.capitalize()))
        return sorted({tokens[0] for tokens in spellings if len(tokens) == 1})


def common_length(first: Sequence[int], second: Sequence[int]) -> int:
    differences = (place for place, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differences, min(len(first), len(second)))


def _repeats(tokens: list[int]) -> list[int]:
    """The tokens that would make the line repeat a stretch of itself."""
    ending = tokens[-_LONGEST_REPEAT:]
    places = range(_LONGEST_REPEAT, len(tokens))
    return [tokens[place] for place in places if tokens[place - _LONGEST_REPEAT : place] == ending]


def _log_probability(scores: Scores, token: int) -> float:
    return float(scores[token] - scores.max() - np.log(np.exp(scores - scores.max()).sum()))


def _sample(scores: Scores, temperature: float, random: np.random.Generator) -> int:
    if temperature == 0:
        return int(scores.argmax())
    likely = np.flatnonzero(scores >= scores.max() + np.log(_MIN_SHARE))
    weights = np.exp((scores[likely] - scores.max()).astype(np.float64) / temperature)
    return int(random.choice(likely, p=weights / weights.sum()))
