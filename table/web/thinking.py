"""An AI working out one move on a thread of its own, so that people's moves never wait for it."""

import logging
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass

from ...core.errors import WizardkitError
from ...games.interface import Decision, Move
from ...narrator.background import in_background
from ..table import Thought

Wake = Callable[[], None]
"""Asks the table, from any thread, to look at what has changed."""


class _AbandonedError(Exception):
    """Stops a model in the middle of a line that nobody wants any more."""


@dataclass(eq=False)
class Thinking:
    decision: Decision
    ticket: str
    text: str = ""
    """The line so far."""
    move: Move = None
    failure: str = ""
    finished: bool = False
    abandoned: bool = False

    def start(self, thought: Thought, turn: AbstractContextManager[object], changed: Wake) -> None:
        """`changed` is called from the new thread, as the line grows and when it is finished."""

        def show(text: str) -> None:
            if self.abandoned:
                raise _AbandonedError
            self.text = text
            changed()

        def work() -> None:
            try:
                with turn:
                    if not self.abandoned:
                        self.move = thought(show)
            except _AbandonedError:
                pass
            except WizardkitError as error:
                self.failure = str(error)
            except Exception:
                self.fail()
            self.finished = True
            changed()

        in_background(work)

    def fail(self) -> None:
        """Called while an unexpected exception is being handled."""
        logging.getLogger(__name__).exception("An AI failed")
        self.failure = "The server's terminal says why."
