"""The local judges: rulings on spells, votes on insults and the screen. Importing this does not load torch."""

from .local import LocalJudges
from .ruling import KINDS, Ruling, Vote, make_ruling
from .word_screen import screen_text

__all__ = ["KINDS", "LocalJudges", "Ruling", "Vote", "make_ruling", "screen_text"]
