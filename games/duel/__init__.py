"""Word Duel: two wizards build spells from ten words each."""

from .batch import DuelEngine
from .game import DuelGame

__all__ = ["DuelEngine", "DuelGame"]
