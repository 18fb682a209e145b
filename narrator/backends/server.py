"""A model on any OpenAI-compatible server. What the server shows of itself along the way goes into the profile."""

import re
import threading
import time
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import replace
from typing import Any

from ...core.settings import Settings
from ...prompts import Message
from ..prose import whole_sentences
from .base import OverBudgetError, Request
from .choices import option_in, option_in_json, reminder_of, schema_for, tokens_for
from .profile import Reasoning
from .reasoning import reasons_unannounced, shows_reasoning, without_reasoning
from .server_errors import Complaint
from .server_link import Link
from .server_profiles import learn_profile
from .server_replies import Reply
from .server_requests import EVERY_SWITCH, Schema, body_for, rejected_part

_TRIES = 3
_REASONING_TOKENS = 4096
_FEWER_REASONING_TOKENS = 1024
_LONGEST_REPLY = 100_000
_CHARACTERS_PER_TOKEN = 4
_SMALLEST_CONTEXT = 1000
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


class Server:
    def __init__(self, model: str, settings: Settings, notify: Callable[[str], None]) -> None:
        self.name = f"openai:{model}"
        self._model, self._level, self._notify = model, settings.profile, notify
        self._link, self._timeout = Link(settings), settings.timeout
        self._learning = threading.RLock()
        self.profile, self._settled = learn_profile(self._link, model, self._level)

    def prepare(self, messages: Sequence[Message]) -> None:
        """Nothing: servers keep their own caches, and tokens may cost money."""

    def write(self, request: Request) -> Generator[str, None, None]:
        """A reply that the server cut off loses its unfinished sentence. One that it refused is empty."""
        request = request if self.profile.prefill else replace(request, opening="")
        reply = yield from self._answer(request, None)
        answer = self._answer_in(reply, request)
        yield whole_sentences(answer) if reply.cut_short and not request.opening else answer

    def choose(self, request: Request, options: Sequence[str]) -> str | None:
        """One of `options`, exactly as given, or None if the model will not pick one."""
        if len(set(options)) < 2:
            return next(iter(options), None)
        request = replace(request, opening="", max_tokens=max(request.max_tokens, tokens_for(options)))
        *earlier, last = request.messages
        reminded = [*earlier, Message(role=last["role"], content=last["content"] + reminder_of(options))]
        for attempt in (request, replace(request, messages=reminded)):
            request.usage.check_cap()
            reply = _result_of(self._answer(attempt, schema_for(options)))
            if reply.refused:
                break
            answer = self._answer_in(reply, attempt)
            # LM Studio holds a reasoning model to the schema from its first token, and calls the JSON its reasoning.
            if choice := option_in_json(answer.strip() or reply.thoughts, options):
                return choice
            if choice := option_in(whole_sentences(answer) if reply.cut_short else answer, options):
                return choice
        return None

    def _answer(self, request: Request, schema: Schema) -> Generator[str, None, Reply]:
        """Asks again, with room, if reasoning may have used up the reply."""
        roomy = self.profile.reasons and not request.opening
        reply = yield from self._ask(request, schema, _REASONING_TOKENS if roomy else 0)
        if reply.cut_short and not roomy and not request.opening:
            # Far too little text for the tokens means that they went elsewhere.
            hidden = 2 * len(without_reasoning(reply.text).encode(errors="replace")) < request.max_tokens
            if hidden or _reasoned(reply):
                self._learn_reasoning("marked")
            if self.profile.reasons or (self.profile.reasoning == "unknown" and (self.profile.capable or schema)):
                request.usage.check_cap()
                reply = yield from self._ask(replace(request, watched=False), schema, _REASONING_TOKENS)
        if reasons_unannounced(reply.text):
            self._learn_reasoning("unopened")
        elif reply.reasoned or (_reasoned(reply) and self.profile.reasoning != "unopened"):
            self._learn_reasoning("marked")
        elif self.profile.reasoning == "unknown" and not (reply.cut_short or reply.refused or schema):
            self._learn(reasoning="none")
        return reply

    def _answer_in(self, reply: Reply, request: Request) -> str:
        endless = reply.cut_short and self.profile.reasoning == "unopened" and not shows_reasoning(reply.text)
        answer = "" if reply.refused or endless else without_reasoning(reply.text)
        if request.opening:  # Some versions of llama.cpp say the opening again.
            echo = answer.lstrip()
            if echo.startswith(request.opening) or (request.opening.startswith(echo) and not reply.finish):
                answer = echo[len(request.opening) :]
        return self._link.without_keys(answer)

    def _ask(self, request: Request, schema: Schema, headroom: int) -> Generator[str, None, Reply]:
        failures, may_stream, began = 0, not schema, time.monotonic()
        while True:
            body = {"model": self._model, **body_for(request, self.profile, headroom, schema, may_stream)}
            try:
                reply = yield from self._send(body, request)
            except Complaint as complaint:
                if complaint.is_refusal:
                    return Reply(refused=True)
                if (less := _less_headroom(complaint, request, headroom)) < headroom:
                    headroom = less
                    continue
                problem = self._link.explain(complaint, self._model)
                if isinstance(problem, OverBudgetError):
                    self._shrink_after_refusal(complaint.context, request)
                    raise problem from None
                part = rejected_part(complaint, body, self.profile)
                if part and (complaint.status == 404 or not problem.lasting):
                    self._reject(part)
                    continue
                failures += 1
                # A gateway's own timeout comes as an error, and is no more worth sitting through again than ours.
                is_last = failures == _TRIES or time.monotonic() - began > self._timeout / 3
                if problem.lasting or is_last or (pause := complaint.pause(failures)) is None:
                    raise problem from None
                time.sleep(pause)
                continue
            if reply.answered and (reply.finish or not reply.streamed):
                self._learn_from(reply, request)
                return reply
            if not body.get("stream"):
                raise self._link.not_compatible()
            may_stream = False  # With no finish reason, the stream may have broken off anywhere.
            if not reply.answered:
                self._reject("stream")

    def _send(self, body: dict[str, Any], request: Request) -> Generator[str, None, Reply]:
        reply = Reply()
        try:
            with closing(self._link.chat(body)) as packets:
                for packet in packets:
                    try:
                        reply.add(packet)
                    except ValueError:
                        raise self._link.not_compatible() from None
                    if len(reply.text) > _LONGEST_REPLY:
                        raise self._link.not_compatible()
                    if body.get("stream") and not reply.finish:
                        yield self._answer_in(reply, request)
        finally:  # A reply costs tokens even if it broke off or was not heard out.
            if reply.answered:
                request.usage.read += reply.read or _tokens_in(request)
                request.usage.written += reply.written or len(reply.text + reply.thoughts) // _CHARACTERS_PER_TOKEN
        return reply

    def _learn_from(self, reply: Reply, request: Request) -> None:
        if not self._settled:  # By now the server is up, and has loaded the model.
            known, self._settled = learn_profile(self._link, self._model, self._level)[0], True
            hushed_by = known.hushed_by or self.profile.hushed_by
            self._learn(parameters=known.parameters)
            self._learn(level=known.level, context=known.context, prefill=known.prefill, hushed_by=hushed_by)
        # An id that is a bare UUID marks `transformers serve`.
        if _UUID.fullmatch(reply.id):
            self._learn(greedy=True)
        # A smaller count than any context is some other count, such as that of the tokens that were not cached.
        cut = reply.read >= _SMALLEST_CONTEXT and reply.read + reply.cached < 0.7 * _tokens_in(request)
        if cut and reply.read < self.profile.context:
            self._learn(context=reply.read)
            self._notify(
                f"{self._link.address} read only {reply.read:,} tokens of the prompt, so it will get less of the "
                "story. Raise the server's context size to give it all."
            )

    def _shrink_after_refusal(self, stated: int | None, request: Request) -> None:
        """To the limit that the server names, or by half if that was known and the prompt seemed to fit it."""
        context, size = self.profile.context, _tokens_in(request) + request.max_tokens
        half = max(min(context, size) // 2, _SMALLEST_CONTEXT)
        self._learn(context=min(context, stated if stated and stated < max(context, size) else half))
        self._settled = True

    def _learn_reasoning(self, reasoning: Reasoning) -> None:
        self._learn(reasoning=reasoning, hushed_by=self.profile.hushed_by or EVERY_SWITCH)

    def _reject(self, part: str) -> None:
        with self._learning:
            self._learn(rejects=self.profile.rejects | {part})

    def _learn(self, **facts: Any) -> None:
        with self._learning:
            self.profile = replace(self.profile, **facts)


def _less_headroom(complaint: Complaint, request: Request, headroom: int) -> int:
    """Servers count the allowance for reasoning against the context, a limit on replies, or the credit that is left."""
    if affordable := complaint.says("can only afford ([0-9]{1,9})"):
        spare = int(affordable[1]) - request.max_tokens
        return spare if spare >= 0 else headroom
    too_much = complaint.status in (400, 413, 422) and complaint.says("context|too large|at most|less than|<=")
    return _FEWER_REASONING_TOKENS if too_much else headroom


def _reasoned(reply: Reply) -> bool:
    return reply.reasoned or shows_reasoning(reply.text)


def _tokens_in(request: Request) -> int:
    return sum(len(message["content"]) for message in request.messages) // _CHARACTERS_PER_TOKEN


def _result_of(steps: Generator[str, None, Reply]) -> Reply:
    while True:
        try:
            next(steps)
        except StopIteration as done:
            reply: Reply = done.value
            return reply
