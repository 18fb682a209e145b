"""The College's lines: for each, a writing job for a model and a scripted line for when there is none."""

from .memory import sample_job
from .results import result
from .script import Piece, Script
from .spells import Plan, idea, spell
from .talk import aftermath, detail, epilogue, introduction
from .writeups import map_changes, note

__all__ = [
    "Piece",
    "Plan",
    "Script",
    "aftermath",
    "detail",
    "epilogue",
    "idea",
    "introduction",
    "map_changes",
    "note",
    "result",
    "sample_job",
    "spell",
]
