"""Any OpenAI-compatible server.

Servers disagree about stop strings, prefilled replies and log-probabilities, so none of those is used. A parameter
that a server rejects is dropped from then on.
"""

import json
import os
import re
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import replace
from typing import Any

import openai

from ...core.settings import Settings
from ...core.text import one_line
from ...prompts import Message
from .base import ModelError, OverBudgetError, Request
from .profile import ROOMY_CONTEXT, Profile, level_for
from .reasoning import reasons_unannounced, without_reasoning
from .server_errors import explain, is_placeholder, pause_before_retry, server_message, timed_out
from .server_replies import Reply

_TRIES = 3
_SECONDS_TO_LIST = 5
_NO_KEY = "no-key-needed"
_REASONING_TOKENS = 4096
_FEWER_REASONING_TOKENS = 1024
_LONGEST_REPLY = 100_000
_CHARACTERS_PER_TOKEN = 4
_SMALL_NAME = re.compile(r"(?<![\w.])(?:\d+m|[012](?:\.\d+)?b)(?![a-z0-9])|smollm2", re.IGNORECASE)
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
# Each optional parameter, and the words by which a server's complaint about it is known.
_OPTIONAL = {
    "max_tokens": "max_tokens",
    "max_completion_tokens": "max_completion_tokens",
    "temperature": "temperature",
    "seed": "seed",
    "response_format": "response_format|json_schema",
    "extra_body": "generation_config",
    "stream_options": "stream_options",
    "stream": "stream",
    "system": "system",
}


class Server:
    def __init__(self, model: str, settings: Settings, notify: Callable[[str], None]) -> None:
        self.name = f"openai:{model}"
        level = level_for(settings.profile, 1e9 if _SMALL_NAME.search(model) else None)
        self.profile = Profile(level, remote=True)
        self._model = model
        self._notify = notify
        self._timeout = settings.timeout
        self._key = os.environ.get("OPENAI_API_KEY", "").strip() or _NO_KEY
        self.has_key = self._key != _NO_KEY
        if not (self._key.isascii() and self._key.isprintable()):
            raise ModelError("OPENAI_API_KEY holds characters that no key has. Copy it again.", lasting=True)
        if not (self.has_key or settings.base_url):
            raise ModelError("Name the server with --base-url, or set OPENAI_API_KEY to use OpenAI.", lasting=True)
        self._client = openai.OpenAI(
            api_key=self._key, base_url=settings.base_url, timeout=self._timeout, max_retries=0
        )
        self._secret = _NO_KEY if is_placeholder(self._key) else self._key
        self.address = str(self._client.base_url).rstrip("/").replace(self._secret, "[key]")
        self._rejected: set[str] = set()
        self._headroom = 0
        self._must_ask_to_sample = False
        # Until one whole reply has been seen, what looks like an answer may turn out to be reasoning.
        self._safe_to_stream: bool | None = None

    def list_models(self) -> list[str]:
        seconds = min(self._timeout, _SECONDS_TO_LIST)
        try:
            listing = json.loads(self._client.models.with_raw_response.list(timeout=seconds).text)
            return sorted(one_line(str(model["id"])).replace(self._secret, "[key]") for model in listing["data"] or ())
        except openai.APITimeoutError:
            raise ModelError(
                f"{self.address} did not answer within {seconds:g} seconds. Check the server, or correct --base-url."
            ) from None
        except openai.NotFoundError:
            raise self._not_compatible() from None
        except openai.APIError as error:
            raise explain(error, self._model, self.address, self._key) from None
        except (ValueError, LookupError, TypeError):
            raise self._not_compatible() from None

    def prepare(self, messages: Sequence[Message]) -> None:
        """Nothing: servers keep their own caches, and tokens may cost money."""

    def write(self, request: Request) -> Generator[str, None, None]:
        yield from self._answer(request, {})

    def choose(self, request: Request, options: Sequence[str]) -> str | None:
        """One of `options`, or None if the model will not pick one. A schema is sent, but never trusted."""
        schema = {
            "type": "object",
            "properties": {"answer": {"type": "string", "enum": list(options)}},
            "required": ["answer"],
            "additionalProperties": False,
        }
        wish = {"type": "json_schema", "json_schema": {"name": "verdict", "strict": True, "schema": schema}}
        for temperature in (0.0, 0.7):
            request.usage.check_cap()
            *_, reply = self._answer(replace(request, temperature=temperature), {"response_format": wish})
            if choice := _named_option(reply, options):
                return choice
        return None

    def _answer(self, request: Request, extras: dict[str, Any]) -> Iterator[str]:
        reply = yield from self._ask(request, extras)
        answer = without_reasoning(reply.text)
        if reply.cut_short and not self._headroom and (self.profile.capable or not answer.strip()):
            self._headroom = _REASONING_TOKENS  # It probably spent its budget on reasoning.
            request.usage.check_cap()
            reply = yield from self._ask(request, extras)
            answer = without_reasoning(reply.text)
        if reasons_unannounced(reply.text):
            self._safe_to_stream = False
        elif self._safe_to_stream is False and reply.cut_short:
            answer = ""  # The reasoning never ended.
        elif self._safe_to_stream is None and not reply.cut_short:
            self._safe_to_stream = True
        yield answer.replace(self._secret, "")

    def _ask(self, request: Request, extras: dict[str, Any]) -> Generator[str, None, Reply]:
        failures, headroom = 0, self._headroom
        while True:
            body = self._body(request, headroom, extras)
            try:
                reply = yield from self._send(body)
            except openai.APIError as error:
                problem = explain(error, self._model, self.address, self._key)
                if isinstance(problem, OverBudgetError):
                    if headroom > _FEWER_REASONING_TOKENS:  # Some servers count the allowance against the context.
                        headroom = _FEWER_REASONING_TOKENS
                        continue
                    self.profile = replace(self.profile, context=ROOMY_CONTEXT // 2)
                elif not problem.lasting:
                    if self._drop_rejected(error, body):
                        continue
                    failures += 1
                    if failures < _TRIES and (pause := pause_before_retry(error, failures)) is not None:
                        time.sleep(pause)
                        continue
                raise problem from None  # The cause may quote the key.
            if reply.answered:
                # An id that is a bare UUID marks `transformers serve`, which ignores the temperature by default.
                self._must_ask_to_sample |= bool(_UUID.fullmatch(reply.id))
                self._count(request, reply)
                return reply
            if not body.get("stream"):
                raise self._not_compatible()
            self._rejected.add("stream")

    def _body(self, request: Request, headroom: int, extras: dict[str, Any]) -> dict[str, Any]:
        messages = list(request.messages)
        if "system" in self._rejected and messages[0]["role"] == "system":
            messages[:2] = [Message(role="user", content="\n\n".join(turn["content"] for turn in messages[:2]))]
        limit = "max_completion_tokens" if "max_tokens" in self._rejected else "max_tokens"
        body: dict[str, Any] = {"model": self._model, "messages": messages, limit: request.max_tokens + headroom}
        body |= {"temperature": request.temperature, "seed": request.seed, **extras}
        if self._must_ask_to_sample:
            body["extra_body"] = {"generation_config": '{"do_sample": true}'}
        if request.watched and self._safe_to_stream and "stream" not in self._rejected:
            body |= {"stream": True, "stream_options": {"include_usage": True}}
        return {name: value for name, value in body.items() if name not in self._rejected}

    def _send(self, body: dict[str, Any]) -> Generator[str, None, Reply]:
        reply = Reply()
        deadline = time.monotonic() + self._timeout
        try:
            with self._client.chat.completions.with_streaming_response.create(**body) as response:
                whole = b""
                for piece in response.parse() if body.get("stream") else response.iter_bytes():
                    # The client's timeout is for each read, so a trickle would never trip it.
                    if time.monotonic() > deadline:
                        raise timed_out(self.address)
                    if isinstance(piece, bytes):
                        whole += piece
                    else:
                        reply.add(piece.to_dict(warnings=False))
                        yield without_reasoning(reply.text).replace(self._secret, "")
                    if len(whole) > 10 * _LONGEST_REPLY or len(reply.text) > _LONGEST_REPLY:
                        raise self._not_compatible()
                if whole:
                    reply.add(json.loads(whole))
        except (ModelError, openai.APIError):
            raise
        except (ValueError, AttributeError):
            raise self._not_compatible() from None
        except Exception as error:  # Once a reply has begun, the client passes on its HTTP library's own errors.
            if "Timeout" in type(error).__name__:
                raise timed_out(self.address) from None
            raise ModelError(f"{self.address} broke off its reply. Try again.") from None
        return reply

    def _drop_rejected(self, error: openai.APIError, body: dict[str, Any]) -> bool:
        status = getattr(error, "status_code", None)
        complaint = f"{error.param} {server_message(error, self._key)}"
        # A chat template that raises an error about the system turn can come back as a server error.
        if status not in (400, 422) and not (status == 500 and "system role" in complaint.lower()):
            return False
        sent = {*body, body["messages"][0]["role"]}
        for name, pattern in _OPTIONAL.items():
            if name in sent and name not in self._rejected and re.search(rf"\b(?:{pattern})\b", complaint, re.I):
                self._rejected.add(name)
                return True
        return False

    def _count(self, request: Request, reply: Reply) -> None:
        estimate = sum(len(message["content"]) for message in request.messages) // _CHARACTERS_PER_TOKEN
        request.usage.read += reply.read or estimate
        request.usage.written += reply.written or len(reply.text) // _CHARACTERS_PER_TOKEN
        if reply.read and estimate > 2048 and reply.read < 0.7 * estimate and self.profile.context >= ROOMY_CONTEXT:
            self.profile = replace(self.profile, context=ROOMY_CONTEXT // 2)
            self._notify(
                f"{self.address} read only {reply.read:,} tokens of the prompt, so it will get less of the story. "
                "Raise the server's context size to give it all."
            )

    def _not_compatible(self) -> ModelError:
        return ModelError(f"{self.address} does not answer as an OpenAI-compatible server does. Check --base-url.")


def _named_option(reply: str, options: Sequence[str]) -> str | None:
    """The option that the reply gives as its answer, starts with, or is alone in naming."""
    text = reply.lower().replace("defense", "defence")
    option = f"({'|'.join(map(re.escape, options))})"
    named = set(re.findall(rf"\b{option}\b", text))
    if stated := re.search(rf"answer\W{{1,6}}{option}\b", text):
        return stated[1]
    # "First, let me compare them. The second is better" has not answered with its first word.
    if (leading := re.match(rf"\W*{option}\b(,?)", text)) and not (leading[2] and len(named) > 1):
        return leading[1]
    return named.pop() if len(named) == 1 and not re.search(r"\bnot\b|n't\b", text) else None
