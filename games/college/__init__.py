"""Wizard Community College: cooperative storytelling, in which a disc decides how each spell goes."""

from .cards import Card
from .game import CollegeGame
from .view import View

__all__ = ["Card", "CollegeGame", "View"]
