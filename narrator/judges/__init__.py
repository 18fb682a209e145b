"""The local judges: rulings on spells, votes on insults and the screen. Importing this does not load torch."""

from .local import LocalJudges
from .player_names import without_names
from .word_screen import screen_text

__all__ = ["LocalJudges", "screen_text", "without_names"]
