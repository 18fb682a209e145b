"""The rules, cards and views of each game, with no torch and no printing."""

from .catalog import new_game
from .interface import Decision, Game, Setup, standing
from .options import RulesOptions, option
from .spec import GameSpec

__all__ = ["Decision", "Game", "GameSpec", "RulesOptions", "Setup", "new_game", "option", "standing"]
