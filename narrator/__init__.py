"""The storyteller, judge and jury. Importing this loads no model, and neither torch, transformers nor openai."""

from .backends import ModelError, Usage
from .inputs import DISCS
from .insult import insult_job
from .job import SCRIPTED, Blank, Draft, Job, Line
from .judges import Ruling
from .narrator import Narrator, sample_jobs
from .resolve import resolve_job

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
    "insult_job",
    "resolve_job",
    "sample_jobs",
]
