"""Wizard Slap Fight: duels of insults before a jury, until one wizard is left."""

from .cards import Item, Prompt, Wizard
from .game import SlapGame
from .view import View

__all__ = ["Item", "Prompt", "SlapGame", "View", "Wizard"]
