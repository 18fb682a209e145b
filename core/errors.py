"""Errors meant for users: one line that names the cause and the cure."""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from functools import cache

from pydantic import ValidationError

from .text import one_line


class WizardkitError(ValueError):
    """A mistake that the user can put right. The command line prints it and exits with 2."""


class IllegalMoveError(WizardkitError):
    """A move that the rules refuse. The game is left as it was."""


class UnknownBotError(WizardkitError):
    """A name that means no bot at all, rather than a bot that cannot be loaded."""


class BrokenGameError(WizardkitError):
    """A game's package is at fault, and not its user."""

    def __init__(self, game: str, problem: str) -> None:
        super().__init__(game, problem)

    def __str__(self) -> str:
        game, problem = self.args
        return f"The game {game!r} cannot be used: {problem.rstrip('.')}. Fix or uninstall the package that adds it."


def unknown_name(what: str, name: str, known: Iterable[str]) -> WizardkitError:
    """The error for a name that is not one of `known`, with the nearest spelling if there is one."""
    choices = list(known)
    near = get_close_matches(name.lower(), choices, n=1)
    guess = f" Did you mean {near[0]!r}?" if near else ""
    return WizardkitError(f"Unknown {what} {name[:80]!r}.{guess} Choose from: {', '.join(choices)}.")


@cache
def warn_once(message: str) -> None:
    """For something that the user should know, but that does not stop the work. It goes to standard error."""
    logging.getLogger("wizardkit").warning("%s", one_line(message))


def first_problem(error: ValidationError) -> str:
    """One line for a pydantic error, such as "players: Input should be a valid integer"."""
    problem = error.errors()[0]
    place = ".".join(str(part) for part in problem["loc"])
    message = problem["msg"].removeprefix("Value error, ")
    return f"{place}: {message}" if place else message


@contextmanager
def explain_invalid(error_for: Callable[[str], Exception]) -> Iterator[None]:
    """Turn a pydantic error into the one that `error_for` makes of its first problem."""
    try:
        yield
    except ValidationError as error:
        raise error_for(first_problem(error)) from None
