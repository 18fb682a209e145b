"""The narrator's part in Wizard Slap Fight: insults in each wizard's voice, and a jury."""

from .frames import Frames, Occasion
from .insult_writer import InsultWriter
from .jury import Entry, Jury
from .tastes import harmony
from .transcript import transcript

__all__ = ["Entry", "Frames", "InsultWriter", "Jury", "Occasion", "harmony", "transcript"]
