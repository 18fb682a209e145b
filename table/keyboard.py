"""Reading a typed line, from a terminal with editing and history, or from a pipe."""

import sys
from functools import cached_property
from typing import TYPE_CHECKING

from rich.console import Console

from ..core.files import decode_text
from ..core.text import one_line

if TYPE_CHECKING:
    from prompt_toolkit import PromptSession


class Keyboard:
    def __init__(self, console: Console) -> None:
        self._console = console

    @property
    def interactive(self) -> bool:
        return sys.stdin is not None and sys.stdin.isatty() and self._console.is_terminal

    def read(self, prompt: str = "> ", prefilled: str = "") -> str:
        """Raises `EOFError` when there is no more input. A terminal starts the line with `prefilled`."""
        if sys.stdin is None:
            raise EOFError
        if self.interactive:
            return one_line(self._session.prompt(prompt, default=prefilled))
        self._console.print(prompt, end="")
        typed = sys.stdin.buffer.readline()
        line = one_line(decode_text(typed))
        if not sys.stdin.isatty():
            self._console.print(line)
        if not typed:
            raise EOFError
        return line

    def forget(self) -> None:
        """Drop the history, so that the next person cannot bring back a secret move."""
        self.__dict__.pop("_session", None)

    @cached_property
    def _session(self) -> "PromptSession[str]":
        from prompt_toolkit import PromptSession
        from prompt_toolkit.output import create_output

        return PromptSession(output=create_output(sys.stderr if self._console.stderr else sys.stdout))
