"""An AI working out one move on a thread of its own, so that people's moves never wait for it."""

import logging
from collections.abc import Callable
from contextlib import AbstractContextManager

from ...core.errors import WizardkitError
from ...narrator.background import in_background
from ..loop import Thinking
from ..table import Thought

Wake = Callable[[], None]
"""Asks the table, from any thread, to look at what has changed."""


class _AbandonedError(Exception):
    """Stops a model in the middle of a line that nobody wants any more."""


def start_thinking(thinking: Thinking, thought: Thought, turn: AbstractContextManager[object], changed: Wake) -> None:
    """`changed` is called from the new thread, as the line grows and when it is finished."""

    def show(text: str) -> None:
        if thinking.abandoned:
            raise _AbandonedError
        thinking.text = text
        changed()

    def work() -> None:
        try:
            with turn:
                if not thinking.abandoned:
                    thinking.move = thought(show)
        except _AbandonedError:
            pass
        except WizardkitError as error:
            thinking.failure = str(error)
        except Exception:
            if not thinking.abandoned:  # A search cannot go on once the server is stopping.
                log_failure(thinking)
        thinking.finished = True
        changed()

    in_background(work)


def log_failure(thinking: Thinking) -> None:
    """Called while an unexpected exception is being handled."""
    logging.getLogger(__name__).exception("An AI failed")
    thinking.failure = "The server's terminal says why."
