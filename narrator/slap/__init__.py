"""The narrator's part in Wizard Slap Fight: insults in each wizard's voice, and a jury."""

from .comic import Comic
from .frames import Frames, Occasion
from .jury import Entry, Jury
from .tastes import harmony
from .transcript import transcript

__all__ = ["Comic", "Entry", "Frames", "Jury", "Occasion", "harmony", "transcript"]
