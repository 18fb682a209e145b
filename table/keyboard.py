"""Reading a typed line, from a terminal with editing and history, or from a pipe."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import cached_property
from math import ceil
from time import monotonic
from typing import TYPE_CHECKING

from rich.console import Console

from ..core.errors import WizardkitError
from ..core.files import decode_text
from ..core.text import one_line

if TYPE_CHECKING:
    from prompt_toolkit import PromptSession


_LISTENING_SECONDS = 0.2
_MOST_PIPED_BYTES = 100_000


class TimeIsUpError(Exception):
    def __init__(self, typed: str) -> None:
        super().__init__(typed)
        self.typed = typed


class Keyboard:
    def __init__(self, console: Console) -> None:
        self._console = console

    @property
    def interactive(self) -> bool:
        able = self._console.is_terminal and not self._console.is_dumb_terminal
        return sys.stdin is not None and sys.stdin.isatty() and able

    def read(self, prompt: str = "> ", prefilled: str = "") -> str:
        """Raises `EOFError` when there is no more input. A terminal starts the line with `prefilled`."""
        if sys.stdin is None:
            raise EOFError
        if self.interactive:
            return self._prompt(prompt, prefilled)
        self._console.print(prompt, end="")
        typed = sys.stdin.buffer.readline(_MOST_PIPED_BYTES + 1)
        if len(typed) > _MOST_PIPED_BYTES:  # It may never end, so there is no asking again.
            raise WizardkitError(f"A line of input is over {_MOST_PIPED_BYTES:,} bytes. Pipe in one move a line.")
        line = one_line(decode_text(typed))
        if not sys.stdin.isatty():
            self._console.print(line)
        if not typed:
            raise EOFError
        return line

    def read_by(self, deadline: float, prompt: str = "> ", prefilled: str = "") -> str:
        """As `read`, with a countdown to a time on the monotonic clock. A pipe's late line counts for nothing."""
        if not self.interactive:
            line = self.read(prompt, prefilled)
            if monotonic() > deadline and line.lower() not in ("quit", "exit"):
                raise TimeIsUpError("")
            return line
        import asyncio

        session = self._session

        async def ring() -> None:
            while (left := deadline - monotonic()) > 0:
                await asyncio.sleep(min(left, _LISTENING_SECONDS))
                session.app.invalidate()
            if not session.app.is_done:
                session.app.exit(exception=TimeIsUpError(one_line(session.default_buffer.text)))

        def start() -> None:
            session.app.create_background_task(ring())

        def countdown() -> str:
            return f"{max(ceil(deadline - monotonic()), 0):2}s {prompt}"

        return self._prompt(countdown, prefilled, start)

    def _prompt(self, prompt: str | Callable[[], str], prefilled: str, start: Callable[[], None] | None = None) -> str:
        """A notice from another thread, such as a download's, goes above the line being typed."""
        from prompt_toolkit.patch_stdout import patch_stdout

        # It sends them to standard output, which is kept for JSON when the game is on standard error.
        with nullcontext() if self._console.stderr else patch_stdout():
            return one_line(self._session.prompt(prompt, default=prefilled, pre_run=start))

    @contextmanager
    def listening(self, on_enter: Callable[[], None]) -> Iterator[None]:
        """While the block runs, a line typed at the terminal calls `on_enter`, from another thread."""
        from prompt_toolkit.input import create_input

        keys, done = create_input(), threading.Event()

        def listen() -> None:
            while not done.wait(_LISTENING_SECONDS):
                if keys.read_keys():
                    on_enter()

        listener = threading.Thread(target=listen, daemon=True)
        listener.start()
        try:
            yield
        finally:
            done.set()
            listener.join()

    def forget(self) -> None:
        """Drop the history, so that the next person cannot bring back a secret move."""
        self.__dict__.pop("_session", None)

    @cached_property
    def _session(self) -> "PromptSession[str]":
        from prompt_toolkit import PromptSession
        from prompt_toolkit.output import create_output

        return PromptSession(output=create_output(sys.stderr if self._console.stderr else sys.stdout))
