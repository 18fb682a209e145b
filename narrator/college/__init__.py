"""The College's lines: for each, a writing job for a model and a scripted line for when there is none."""

from .memory import choice_job, sample_job
from .piece import Piece
from .results import result
from .spells import Plan, idea, spell
from .talk import aftermath, detail, epilogue, introduction
from .transcript import transcript
from .writeups import map_changes, note

__all__ = [
    "Piece",
    "Plan",
    "aftermath",
    "choice_job",
    "detail",
    "epilogue",
    "idea",
    "introduction",
    "map_changes",
    "note",
    "result",
    "sample_job",
    "spell",
    "transcript",
]
