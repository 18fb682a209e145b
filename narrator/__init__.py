"""The storyteller, judge and jury. Importing this loads no model, and neither torch, transformers nor openai."""

from .backends import ModelError, Usage
from .inputs import DISCS
from .job import SCRIPTED, Blank, Draft, Job, Line
from .judges.ruling import Ruling
from .narrator import Narrator, sample_jobs

__all__ = [
    "DISCS",
    "SCRIPTED",
    "Blank",
    "Draft",
    "Job",
    "Line",
    "ModelError",
    "Narrator",
    "Ruling",
    "Usage",
    "sample_jobs",
]
