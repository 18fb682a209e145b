"""A Python callable as the model: it is given a prompt as one text, and returns the reply."""

import inspect
import threading
from collections.abc import Callable, Generator, Sequence
from functools import partial

from ...core.text import one_line
from ...prompts import Message, as_one_text
from ..transcript import tokens_in
from .base import ModelError, Request
from .choices import option_in, reminder_of
from .profile import Level, Profile
from .reasoning import without_reasoning

TextFunction = Callable[[str], str]


def name_of(function: TextFunction) -> str:
    named = function.func if isinstance(function, partial) else function
    return f"python:{getattr(named, '__name__', type(named).__name__)}"


class FunctionModel:
    def __init__(self, function: TextFunction, level: Level) -> None:
        self.name, self.profile = name_of(function), Profile(level, remote=True)
        self._function = function
        self._calling = threading.Lock()  # A table asks from several threads, which users' code may not expect.

    def prepare(self, messages: Sequence[Message]) -> None:
        """Nothing: any cache is the function's own."""

    def write(self, request: Request) -> Generator[str, None, None]:
        yield self._answer(request)

    def choose(self, request: Request, options: Sequence[str]) -> str | None:
        return option_in(self._answer(request), options) or option_in(
            self._answer(request, reminder_of(options)), options
        )

    def _answer(self, request: Request, reminder: str = "") -> str:
        prompt = as_one_text(request.messages) + reminder
        try:
            with self._calling:
                reply: object = self._function(prompt)
        except Exception as error:
            problem = one_line(f"{type(error).__name__}: {error}")[:300].rstrip(".: ")
            raise ModelError(f"The model {self.name} was called with a prompt, and raised {problem}.") from error
        if inspect.iscoroutine(reply):
            reply.close()
            raise ModelError(f"The model {self.name} is async. Wrap it in a function that waits for it.", lasting=True)
        if not isinstance(reply, str):
            returned = "None" if reply is None else f"a {type(reply).__name__}, {one_line(repr(reply))[:60]}"
            raise ModelError(f"The model {self.name} returned {returned}. Return the reply as a str.", lasting=True)
        request.usage.read += tokens_in(prompt)
        request.usage.written += tokens_in(one_line(reply))
        return without_reasoning(reply)
