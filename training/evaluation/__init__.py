"""Measuring the narrator: on shipped cases, on public data, and side by side, blind."""

from .blind import make_sheets, score_sheets
from .case_files import JOBS, load_cases, load_hatecheck, load_two_word_test
from .runs import run_job

__all__ = ["JOBS", "load_cases", "load_hatecheck", "load_two_word_test", "make_sheets", "run_job", "score_sheets"]
