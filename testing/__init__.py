"""For the authors of games: a check that a game keeps the promises of the `Game` interface."""

from .checks import GameCheckError, check_game

__all__ = ["GameCheckError", "check_game"]
