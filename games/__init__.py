"""The rules, cards and views of each game, with no torch and no printing."""

from .catalog import new_game
from .interface import Decision, Game, Setup, standing

__all__ = ["Decision", "Game", "Setup", "new_game", "standing"]
