"""The rules, cards and views of each game, with no torch and no printing."""

from .catalog import new_game
from .interface import Decision, Game, Setup

__all__ = ["Decision", "Game", "Setup", "new_game"]
