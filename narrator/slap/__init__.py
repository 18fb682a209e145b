"""The narrator's part in Wizard Slap Fight: insults in each wizard's voice, and a jury."""

from .comic import Comic
from .jury import Entry, Jury
from .script import Occasion, Script
from .tastes import harmony

__all__ = ["Comic", "Entry", "Jury", "Occasion", "Script", "harmony"]
